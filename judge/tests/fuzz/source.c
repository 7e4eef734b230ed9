/* All that reads a submission's text outside the sandbox. The input's first line is a file's name.
 */
#include <assert.h>

#include "harness/base/text.h"
#include "harness/compile/files.h"
#include "harness/compile/survey.h"
#include "harness/language/c/preamble.h"
#include "harness/language/c/source.h"
#include "harness/language/cpp/stub.h"
#include "harness/language/table.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_stubs(struct arena *arena, const struct build_spec *spec, struct bytes text)
{
    const struct c_outline outline = c_outline_of(arena, text);
    SCOPED_BUFFER(code);
    for (int is_cpp = 0; is_cpp < 2; is_cpp++) {
        SCOPED(c_stub_free) struct c_stub stub = {spec, &outline, "own.c", .arena = arena};
        (is_cpp ? cpp_stub_write_call : c_stub_write_call)(&stub, 0, text.size % 2);
        c_stub_wrap_main(&stub);
        c_stub_finish(&stub, "", &code);
    }
    struct c_preamble preamble = {spec,  &c_dialect, &outline,
                                  arena, text,       .headers = C_HEADERS_GUESSED};
    c_preamble_guess(&preamble);
    c_preamble_write(&preamble, &code, &(struct words){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(clean);
    struct bytes text = arena_bytes(&arena, (struct bytes){(const char *)data, size}),
                 name = bytes_of("");
    text_next_line(&text, &name);
    c_source_clean(&clean, text);
    assert(text_count(buffer_bytes(&clean), '\n') >= text_count(text, '\n'));
    c_source_includes(text, "lab.h");

    const struct c_outline wanted =
        c_outline_of(&arena, bytes_of("int f(struct TreeNode *root, int *a, int aSize);"));
    struct signature signature;
    if (!signature_of(&arena, &wanted.functions->prototype, &(struct signature_hints){0},
                      &signature, &(struct signature_problem){0}))
        abort();
    const struct signature *functions[] = {&signature};
    struct build_spec spec = {.interface = {.functions = functions, .count = 1}, .prelude = true};
    write_stubs(&arena, &spec, text);

    const char *staged = staged_name(&arena, arena_text(&arena, name));
    assert(staged[0] != '/' && !bytes_start_with(bytes_of(staged), "../") &&
           !strstr(staged, "/../"));
    for (size_t i = 0; i < language_count; i++) {
        struct kit kit = {.language = languages[i]};
        struct source sources[] = {{.name = "lab.c", .text = text}, {.name = staged, .text = text}};
        spec.interface.count = size % 2;
        survey_sources(&(struct compilation){&spec, &kit, .arena = &arena, .sources = sources,
                                             .source_count = 2});
        if (languages[i]->is_old_dialect)
            languages[i]->is_old_dialect(text);
    }
    return 0;
}
