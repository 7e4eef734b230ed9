#include "harness/language/python/test_build.h"

#include "harness/base/embed.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/command.h"
#include "harness/language/commands/recipe.h"

#define RUNNER_FILE GENERATED_PREFIX "tests.py"
#define GIVEN_FILE GENERATED_PREFIX "given"

EMBED(runner_text, "harness/language/python/test_runner.py")

/* The runner tells the teacher's assertions from the submission's by the list of given files. */
static void add_runner(struct compilation *compilation)
{
    SCOPED_BUFFER(given);
    if (named_files_find(compilation->files, RUNNER_FILE))
        return;
    for (size_t i = 0; i < compilation->given_count; i++)
        buffer_printf(&given, "%s\n", path_name(compilation->files.items[i].name));
    named_files_add(compilation->arena, &compilation->files,
                    (struct named_file){RUNNER_FILE, runner_text()});
    named_files_add(
        compilation->arena, &compilation->files,
        (struct named_file){GIVEN_FILE, arena_bytes(compilation->arena, buffer_bytes(&given))});
}

/* Guesses which imported module is the submission: first one that lies beside the tests, and then
 * one that the test file is named for. */
static void note_module(struct test_code *code, const struct test_file *file, const char *module,
                        struct arena *arena)
{
    const char *name = arena_printf(arena, "%s.py", module);
    if (!code->entry || (!words_contain(&code->includes, code->entry) &&
                         (words_contain(&code->includes, name) || strstr(file->name, module))))
        code->entry = name;
}

/* Each line is KIND LINE IS_DISABLED TEXT. */
static bool read_list(struct bytes list, struct test_code *code, struct test_file *file,
                      struct arena *arena, struct error *error)
{
    for (struct bytes line, kind, number, flag;
         text_next_line(&list, &line) && text_next_word(&line, &kind) &&
         text_next_word(&line, &number) && text_next_word(&line, &flag);) {
        const char *text = arena_text(arena, text_trim(line));
        uint32_t at = (uint32_t)strtoul(number.data, NULL, 10);
        if (bytes_are(kind, "refusal"))
            return error_at(error, file->path, file->text, (struct place){at, 1}, text);
        if (bytes_are(kind, "module")) {
            note_module(code, file, text, arena);
            continue;
        }
        struct listed_test *test = test_file_add(arena, file, text);
        test->first_line = test->last_line = at;
        test->is_disabled = bytes_are(flag, "1");
        test->request = arena_printf(arena, "%s\n%s", file->name, text);
    }
    return true;
}

bool python_test_list(struct compilation *compilation, struct test_code *code,
                      struct test_file *file, struct arena *arena)
{
    struct arena *scratch = compilation->arena;
    struct command_parts parts = {0};
    words_add(scratch, &parts.sources, file->name);
    struct words command =
        command_fill(compilation->kit, scratch,
                     "{compiler} -IB {stage}" RUNNER_FILE " {sources} {libraries}", &parts);
    for (size_t i = 0; i < code->includes.count; i++)
        words_add(scratch, &command,
                  arena_text(scratch, path_without_extension(code->includes.items[i])));
    SCOPED_PRODUCT(list);
    add_runner(compilation);
    if (!compilation_stage(compilation) ||
        compilation_run(compilation, &command, &list) == TOOL_FAULT)
        return false;
    return list.is_built
               ? read_list(buffer_bytes(&list.content), code, file, arena, compilation->error)
               : error_input(compilation->error, "%s: its tests cannot be listed: %.2000s",
                             file->path, buffer_text(&list.messages));
}

enum attempt python_test_build(struct compilation *compilation, const struct source *entry,
                               size_t part, struct artifact *artifact)
{
    (void)part;
    const struct source test_file = {.name = compilation->spec->tests->files->name};
    add_runner(compilation);
    return commands_build(compilation, entry ? entry : &test_file, ALL_FUNCTIONS, artifact);
}
