/* A handout's tests that are code. A file goes whole or not at all. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/value/lexemes.h"
#include "judge/handout/handout.h"
#include "judge/suite/code/files.h"

static const struct test_case *first_of(const struct suite *suite, const struct test_file *file,
                                        bool is_hidden)
{
    for (size_t i = 0; i < suite->case_count; i++)
        if (suite->cases[i].listed->file == file && suite->cases[i].is_hidden == is_hidden)
            return &suite->cases[i];
    return NULL;
}

bool handout_check_tests(const struct suite *suite, struct error *error)
{
    const struct test_code *code = suite->tests;
    for (const struct test_file *file = code->files; file < code->files + code->file_count;
         file++) {
        const struct test_case *hidden = first_of(suite, file, true),
                               *visible = first_of(suite, file, false);
        const struct bytes stem = path_without_extension(file->name);
        if (hidden && visible)
            error_input(
                error,
                "%s:%u: the hidden test \"%s\" shares this file with visible ones, such as \"%s\". "
                "Split it: move the hidden tests to a file of their own, such as %.*s_hidden%s, "
                "and list both files under \"tests\"",
                file->path, (unsigned)larger(hidden->listed->first_line, 1), hidden->name,
                visible->name, (int)stem.size, stem.data, path_extension(file->name));
    }
    return !error->count;
}

/* A header that lies beside the tests is often part of the teacher's own solution. */
static bool defines_functions(struct bytes header)
{
    SCOPED_ARENA(arena);
    for (const struct lexeme *each = lexemes_of(&arena, header, SYNTAX_OF_C); each->kind; each++)
        if (lexeme_is(each, "{") && lexeme_is(each - 1, ") const noexcept override") &&
            each->partner > each + 1)
            return true;
    return false;
}

static void leave_out_solutions(struct handout *handout)
{
    struct test_code *code = handout->visible_tests.tests;
    const struct named_files all = code->spares;
    code->spares = (struct named_files){0};
    for (size_t i = 0; i < all.count; i++) {
        if (!defines_functions(all.items[i].content))
            named_files_add(&handout->arena, &code->spares, all.items[i]);
        else
            handout->task->options->warn(
                "%s is left out, as it defines functions and may be a solution; if students are to "
                "have it, name it in \"headers\"",
                all.items[i].name);
    }
}

/* Their helpers are found afresh, so that those which only hidden tests use stay behind. */
static bool gather_visible(struct handout *handout)
{
    const struct suite *suite = handout->task->suite;
    const struct test_code *code = suite->tests;
    struct suite *visible = &handout->visible_tests;
    suite_init(visible, suite->path);
    visible->entry = suite->entry;
    visible->headers = suite->headers;
    for (size_t i = 0; i < code->stated_count; i++)
        named_files_add(&visible->arena, &visible->sources, suite->sources.items[i]);
    for (const struct test_file *file = code->files; file < code->files + code->file_count;
         file++) {
        SCOPED_BUFFER(saved);
        bool is_on_disk =
            file_is_regular(file->path) && file_read(file->path, SOURCE_MOST_BYTES, &saved);
        if (first_of(suite, file, false) &&
            !test_files_add(
                visible,
                (struct named_file){file->name, is_on_disk ? buffer_bytes(&saved) : file->text},
                is_on_disk ? file->path : NULL, handout->error))
            return false;
    }
    leave_out_solutions(handout);
    return true;
}

/* Tests of one name get their file's name as a prefix. It is dropped if the other test is hidden.
 */
const char *handout_case_name(const struct task *task, const struct test_case *test)
{
    for (size_t i = 0;
         test->listed && !same_text(test->name, test->listed->name) && i < task->case_count; i++)
        if (&task->cases[i] != test && same_text(task->cases[i].listed->name, test->listed->name))
            return test->name;
    return test->listed ? test->listed->name : test->name;
}

static void write_patterns(struct handout *handout, struct buffer *out)
{
    const struct task *task = handout->task;
    for (size_t i = 0, count = 0; i < task->case_count; i++) {
        const struct test_case *test = &task->cases[i];
        if (!test->group && test->points == 1 && !test->hint && !test->files.count)
            continue;
        buffer_add_text(out, count++ ? "" : "cases:\n");
        struct case_writer writer = yaml_start_case(
            out, task->suite, &(struct test_case){.group = test->group}, CASE_AS_ITEM, 2);
        yaml_write_key(&writer, "test");
        yaml_write_text(out, bytes_of(handout_case_name(task, test)));
        handout_write_standing(handout, &writer, test);
        buffer_add_char(out, '\n');
    }
}

bool handout_write_tests(struct handout *handout, struct buffer *out)
{
    if (!gather_visible(handout))
        return false;
    const struct suite *visible = &handout->visible_tests;
    const struct test_code *code = visible->tests;
    struct words paths = {0};
    for (size_t i = 0; i < code->file_count; i++) {
        words_add(&handout->arena, &paths,
                  path_join(&handout->arena, "tests", code->files[i].name));
        handout_add(handout, paths.items[i], code->files[i].text);
    }
    for (size_t i = code->stated_count; i < visible->sources.count; i++)
        handout_add_all(handout, "tests", (struct named_files){&visible->sources.items[i], 1});
    handout_add_all(handout, "tests", code->spares);
    buffer_add_text(out, "tests: ");
    yaml_write_words(out, &paths);
    buffer_add_char(out, '\n');
    write_patterns(handout, out);
    return true;
}
