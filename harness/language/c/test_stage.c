#include "harness/language/c/test_stage.h"

#include <strings.h>

#include "harness/base/embed.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/survey.h"
#include "harness/language/c/runner/missing.h"

EMBED(assert_h, RUNNER_FOLDER "assert.h")
EMBED(criterion_c, RUNNER_FOLDER "criterion.c")
EMBED(gates_c, RUNNER_FOLDER "gates.c")
EMBED(missing_h, RUNNER_FOLDER "missing.h")
EMBED(plain_c, RUNNER_FOLDER "plain.c")
EMBED(runner_c, RUNNER_FOLDER "runner.c")
EMBED(runner_h, RUNNER_FOLDER "runner.h")
EMBED(unity_c, RUNNER_FOLDER "unity.c")
EMBED(unity_hooks_h, RUNNER_FOLDER "unity_hooks.h")
EMBED(wire_format_h, "harness/value/wire_format.h")

/* The likeliest to be meant, as Windows would find it; or NULL. */
static const struct named_file *file_called(struct named_files files, const char *name)
{
    const struct named_file *best = NULL;
    for (const struct named_file *file = files.items; file < files.items + files.count; file++) {
        if (strcasecmp(path_name(file->name), path_name(name)) != 0)
            continue;
        int order = best ? survey_is_aside(file->name) - survey_is_aside(best->name) : -1;
        if (order < 0 || (!order && survey_compare_names(file->name, best->name) < 0))
            best = file;
    }
    return best;
}

static bool has_code(struct bytes header)
{
    SCOPED_ARENA(arena);
    const struct c_tokens tokens = c_tokens_of(&arena, header);
    for (const struct c_token *token = tokens.items; token->kind != C_END; token++)
        if (c_token_is_any(token, ") const noexcept") && c_token_is(token + 1, "{"))
            return true;
    return false;
}

static void lead_include(struct compilation *compilation, const char *name)
{
    const struct named_file *meant = file_called(compilation->files, name);
    SCOPED_BUFFER(text);
    if (!meant || named_files_find(compilation->files, name))
        return;
    buffer_add_text(&text, "#include \"");
    buffer_repeat(&text, "../", text_count(bytes_of(name), '/'));
    buffer_printf(&text, "%s\"\n", meant->name);
    named_files_add(
        compilation->arena, &compilation->files,
        (struct named_file){name, arena_bytes(compilation->arena, buffer_bytes(&text))});
}

/* Unity's assertions on doubles fail unless they are asked for, which a Makefile would do. */
static void hook_into_unity(struct compilation *compilation)
{
    struct named_file *files = (struct named_file *)compilation->files.items;
    for (struct named_file *file = files; file < files + compilation->given_count; file++)
        if (same_text(path_name(file->name), "unity.h"))
            file->content = bytes_of(arena_printf(
                compilation->arena,
                "#ifndef UNITY_INCLUDE_DOUBLE\n#define UNITY_INCLUDE_DOUBLE 1\n#endif\n#line 1\n"
                "%.*s\n#include \"" RUNNER_FOLDER "unity_hooks.h\"\n",
                (int)file->content.size, file->content.data));
}

const char *c_test_stage(struct c_project *project)
{
    struct compilation *compilation = project->compilation;
    const struct test_code *code = compilation->spec->tests;
    const char *with_code = NULL;
    size_t own_end = compilation->files.count;
    const struct named_file own[] = {
        {OWN_INCLUDES "assert.h", assert_h()},
        {OWN_INCLUDES RUNNER_FOLDER "missing.h", missing_h()},
        {OWN_INCLUDES RUNNER_FOLDER "runner.h", runner_h()},
        {OWN_INCLUDES RUNNER_FOLDER "unity_hooks.h", unity_hooks_h()},
        {OWN_INCLUDES "harness/value/wire_format.h", wire_format_h()},
    };
    hook_into_unity(compilation);
    for (const struct named_file *spare = code->spares.items;
         spare < code->spares.items + code->spares.count; spare++) {
        if (file_called(compilation->files, spare->name))
            continue;
        named_files_add(compilation->arena, &compilation->files, *spare);
        with_code = has_code(spare->content) ? spare->name : with_code;
    }
    for (size_t i = compilation->given_count; i < own_end; i++)
        project->has_code_in_headers |= path_is_header(compilation->files.items[i].name) &&
                                        has_code(compilation->files.items[i].content);
    for (size_t i = 0; i < code->includes.count; i++)
        lead_include(compilation, code->includes.items[i]);
    for (size_t i = 0; i < code->spares.count; i++)
        lead_include(compilation, path_name(code->spares.items[i].name));
    for (size_t i = 0; i < COUNT_OF(own); i++)
        named_files_add(compilation->arena, &compilation->files, own[i]);
    words_add(compilation->arena, &project->flags, "-I" STAGE_FROM_WORK OWN_INCLUDES);
    return with_code;
}

/* It follows the test file, so that it reaches static functions too. */
static void write_table(struct buffer *out, const struct test_file *file)
{
    bool is_unity = file->framework == FRAMEWORK_UNITY;
    for (size_t i = 0; is_unity && i < file->test_count; i++)
        buffer_printf(out,
                      "static void rookjudge_test_%zu(void)\n"
                      "{ UnityBegin(\"%s\"); rookjudge_unity_run(%s, \"%s\", %u); }\n",
                      i, file->name, file->tests[i].function, file->tests[i].name,
                      file->tests[i].first_line);
    buffer_add_text(out, "const struct rookjudge_test rookjudge_tests[] = {\n");
    for (size_t i = 0; i < file->test_count; i++)
        if (is_unity)
            buffer_printf(out, "{\"%s\", rookjudge_test_%zu},\n", file->tests[i].name, i);
        else
            buffer_printf(out, "{\"%s\", %s},\n", file->tests[i].name,
                          file->tests[i].function ? file->tests[i].function : "0");
    buffer_add_text(out, "{0, 0}};\n");
}

void c_test_write_unit(struct buffer *out, const struct test_code *code, const char *name,
                       const struct test_file *file, struct bytes changed)
{
    buffer_printf(out,
                  "#define ROOKJUDGE_IN_TESTS\n%s#include \"" RUNNER_FOLDER "runner.h\"\n"
                  "#ifdef assert\n#include <assert.h>\n#endif\n",
                  code->runs_ignored ? "#define ROOKJUDGE_RUN_IGNORED\n" : "");
    if (changed.data)
        buffer_printf(out, "#line 1 \"" STAGE_FROM_WORK "%s\"\n%.*s\n", name, (int)changed.size,
                      changed.data);
    else
        buffer_printf(out, "#include \"%s\"\n", name);
    if (!file || file->framework == FRAMEWORK_CRITERION ||
        (file->keeps_main && !c_test_has_gates(file)))
        return;
    buffer_add_text(out, "#line 1 \"" GENERATED_PREFIX "table\"\n");
    write_table(out, file);
}

void c_test_write_runner(struct buffer *out, const struct test_file *file)
{
    buffer_add_text(out, "#define _GNU_SOURCE 1\n");
    buffer_add_bytes(out, runner_c());
    if (file->framework == FRAMEWORK_UNITY) {
        buffer_add_text(out, "#define ROOKJUDGE_UNITY\n");
        buffer_add_bytes(out, unity_c());
    }
    if (c_test_has_gates(file))
        buffer_add_bytes(out, gates_c());
    if (!file->keeps_main)
        buffer_add_bytes(out, file->framework == FRAMEWORK_CRITERION ? criterion_c() : plain_c());
}

void c_test_write_missing(struct buffer *out, const struct words *names)
{
    buffer_add_text(out, "const char *const rookjudge_missing_names[] = {");
    for (size_t i = 0; i < names->count; i++)
        buffer_printf(out, "\"%s\", ", names->items[i]);
    buffer_add_text(out, "0};\n__asm__(\".pushsection .bss\\n.balign 16\\n\"\n");
    for (size_t i = 0; i <= names->count; i++) {
        const char *name = i ? names->items[i - 1] : "rookjudge_missing";
        buffer_printf(out, "\".globl %s\\n.hidden %s\\n%s: .zero %d\\n\"\n", name, name, name,
                      MISSING_STRIDE);
    }
    buffer_printf(out, "\".zero %d\\n.popsection\");\n", MISSING_STRIDE);
}
