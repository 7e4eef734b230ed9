/* A whole program: it gets arguments and standard input, and its standard output is its answer. */
#include "harness/value/value_json.h"
#include "judge/check/draw.h"
#include "judge/check/judgement.h"
#include "judge/kinds/kinds.h"
#include "judge/suite/comparing.h"
#include "judge/suite/yaml/cases.h"
#include "judge/suite/yaml/write.h"

enum { MOST_ARGUMENT_BYTES = 1024 * 1024 };

static bool read_interface(struct suite_reader *reader, const struct suite_keys *keys)
{
    const struct node *const refused[] = {keys->sizes, keys->result, keys->node, keys->constraints};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (refused[i])
            return yaml_mistake(reader->file, refused[i][-1].place,
                                "\"%s\" is about a function, and this suite has no \"function\"",
                                refused[i][-1].text);
    return true;
}

static bool read_case_file(struct case_reader *reader, enum case_key key, enum case_key rival,
                           const char **path)
{
    const struct node *node = reader->found[key];
    SCOPED_ERROR(why);
    if (node && reader->found[rival])
        return yaml_mistake(reader->file, node[-1].place, "a case has \"%s\" or \"%s\", not both",
                            case_keys[rival], case_keys[key]);
    return !node || (yaml_read_path(reader->whole, node, "a file", path) &&
                     (suite_name_file(reader->whole->suite, *path, &why) ||
                      yaml_mistake(reader->file, node->place, "%s", error_text(&why))));
}

static bool read_exit(struct yaml_file *file, const struct node *node, int *status)
{
    struct bytes text = node->shape == NODE_SCALAR ? text_trim(node_text(node)) : bytes_of("");
    long double number = 0;
    if (text_is_one_of(text, "nonzero any"))
        *status = text_is_one_of(text, "any") ? EXIT_ANY : EXIT_NONZERO;
    else if (text_as_number(text, &number) && number >= 0 && number <= 255 && number == (int)number)
        *status = (int)number;
    else
        return yaml_wrong_kind(file, node, "\"exit\"",
                               "a whole number from 0 to 255, nonzero or any");
    return true;
}

static bool read_case(struct case_reader *reader, const struct node *node, struct test_case *test)
{
    struct yaml_file *file = reader->file;
    struct arena *arena = reader->arena;
    const struct node **found = reader->found;
    uint64_t argument_bytes = 0;
    if (!yaml_sort_case_keys(reader, node, "a case", &(struct words){0}) ||
        !yaml_read_common_keys(reader, test) ||
        !yaml_read_text(file, found[INPUT], "\"input\"", &test->input) ||
        !yaml_read_text(file, found[EXPECTED], "\"expected\"", &test->expected) ||
        !yaml_read_words(file, found[ARGS], "\"args\"", arena, &test->arguments) ||
        (found[EXIT] && !read_exit(file, found[EXIT], &test->exit_status)))
        return false;
    for (size_t i = 0; i < test->arguments.count; i++)
        argument_bytes += strlen(test->arguments.items[i]) + 1 + sizeof(char *);
    if (found[ARGS] && argument_bytes > MOST_ARGUMENT_BYTES)
        return yaml_mistake(file, found[ARGS]->place, "\"args\" is larger than the limit of 1 MiB");
    test->input = arena_bytes(arena, test->input);
    test->expected = arena_bytes(arena, test->expected);
    test->has_exit_status = found[EXIT];
    return yaml_read_demands(reader, test) &&
           read_case_file(reader, INPUT_FILE, INPUT, &test->input_path) &&
           read_case_file(reader, EXPECTED_FILE, EXPECTED, &test->expected_path);
}

static void write_case(struct case_writer *writer, const struct test_case *test)
{
    yaml_write_stream(writer, "input", test->input);
    if (test->has_expected)
        yaml_write_stream(writer, "expected", test->expected);
}

static bool read_generated(const struct suite *suite, const char *origin, struct bytes text,
                           struct arena *arena, struct test_case *test, struct error *error)
{
    (void)suite, (void)origin, (void)error;
    test->input = arena_bytes(arena, text);
    return true;
}

static struct bytes answer_of(struct arena *arena, const struct case_run *seen)
{
    return arena_bytes(arena, buffer_bytes(&seen->run.outcome.output.head));
}

static void judge(struct judgement *judgement, const struct suite *suite,
                  const struct test_case *test, const struct case_run *seen)
{
    const struct text_rules rules = comparing_rules(suite, test);
    judge_output(judgement, &rules, case_run_expected(seen, test),
                 spool_content(&seen->run.outcome.output));
}

static bool find_loose_integer(const struct suite *suite, const struct test_case *test,
                               struct buffer *found)
{
    const struct text_rules rules = comparing_rules(suite, test);
    SCOPED(spool_free) struct spool file = {0};
    if (!rules.has_tolerance || rules.check == CHECK_EXACT || check_searches(rules.check) ||
        (test->expected_path && !spool_open(&file, test->expected_path, false, NULL)))
        return false;
    return output_find_loose_integer(
        &rules, test->expected_path ? spool_content(&file) : content_of(test->expected), found);
}

static bool lacks_final_newline(struct content input)
{
    SCOPED_BUFFER(last);
    return input.size && content_read(input, input.size - 1, 1, &last) && last.data[0] != '\n';
}

/* The verdicts that a program may get if it reads past the end in search of a line feed. */
static bool may_have_overrun(enum verdict verdict)
{
    return verdict == VERDICT_TLE || verdict == VERDICT_RE || verdict == VERDICT_MLE ||
           verdict == VERDICT_OLE;
}

static void add_likely_cause(struct judgement *judgement, const struct case_run *seen)
{
    const struct outcome *outcome = &seen->run.outcome;
    const struct bytes file = {outcome->usage.left_file,
                               strnlen(outcome->usage.left_file, sizeof outcome->usage.left_file)};
    if (may_have_overrun(judgement->verdict) && !seen->heap_fault &&
        lacks_final_newline(seen->standard_input))
        buffer_add_text(&judgement->message, "; note that the input has no final newline");
    if (judgement->verdict == VERDICT_WA && !text_trim(buffer_bytes(&outcome->output.head)).size &&
        file.size && !seen->interactor.program && !judgement->where.size) {
        buffer_add_text(&judgement->message, "; it wrote the file ");
        text_add_visible(&judgement->message, file, TEXT_QUOTED);
        buffer_add_text(&judgement->message, ", but nothing to standard output");
    }
}

static void explain(struct judgement *judgement, const struct suite *suite,
                    const struct case_run *seen)
{
    if (suite->most_passes && judgement->verdict != VERDICT_AC)
        buffer_printf(&judgement->where, "pass %u: ", seen->round.pass + 1);
    add_likely_cause(judgement, seen);
    judgement->shows_output =
        judgement->got.size && !judgement->is_about_more &&
        !bytes_contain(text_trim_end(buffer_bytes(&seen->run.outcome.output.head)), "\n");
}

static void show_input(struct arena *arena, struct fields *fields, const struct suite *suite,
                       const struct test_case *test)
{
    SCOPED_BUFFER(text);
    const char *command = suite_command_for(suite, test),
               *input_name = suite_stdio_for(suite, test).input;
    if (command) {
        draw_text(&text, bytes_of(command));
        fields_add(arena, fields, "run", buffer_bytes(&text));
        buffer_truncate(&text, 0);
    }
    for (size_t i = 0; i < test->arguments.count && text.size < DRAW_LINE_LENGTH; i++) {
        if (i > 0)
            buffer_add_text(&text, " ");
        text_add_clipped(&text, bytes_of(test->arguments.items[i]), TEXT_QUOTED, DRAW_LINE_LENGTH);
    }
    if (text.size)
        fields_add(arena, fields, "args", buffer_bytes(&text));
    if (test_case_has_steps(test))
        return; /* the dialogue shows what was typed */
    buffer_truncate(&text, 0);
    SCOPED(spool_free) struct spool file = {0};
    struct content input = content_of(test->input);
    if (test->input_path &&
        spool_peek(&file, test->input_path, comparing_repairs_text(suite, test)))
        input = spool_content(&file);
    draw_content(&text, input);
    fields_add(arena, fields, input_name ? arena_printf(arena, "file %s", input_name) : "input",
               input.size ? buffer_bytes(&text) : bytes_of("(empty)"));
}

static void show_answer(struct buffer *out, const struct case_run *seen)
{
    buffer_add_text(out, "printed ");
    text_add_clipped(out, buffer_bytes(&seen->run.outcome.output.head), TEXT_QUOTED,
                     DRAW_LINE_LENGTH);
}

static json_t *json_of_input(const struct suite *suite, struct bytes input)
{
    (void)suite;
    return json_of_bytes(input);
}

const struct suite_kind kind_program = {
    .number = 0,
    .noun = "a program",
    .check_names = {"tokens", "lines", "exact", "contains", "regex"},
    .checks = {CHECK_TOKENS, CHECK_LINES, CHECK_EXACT, CHECK_CONTAINS, CHECK_REGEX},
    .case_keys = 1 << INPUT | 1 << ARGS | 1 << EXIT | 1 << INPUT_FILE | 1 << EXPECTED_FILE |
                 1 << RUN | 1 << STDERR | 1 << OUTPUT_FILES | 1 << STEPS | 1 << STDIO |
                 1 << IGNORE_CASE,
    .answers_in_text = true,
    .takes_commands = true,
    .takes_interactor = true,
    .takes_folders = true,
    .read_interface = read_interface,
    .read_case = read_case,
    .write_case = write_case,
    .read_generated = read_generated,
    .answer_of = answer_of,
    .judge = judge,
    .find_loose_integer = find_loose_integer,
    .explain = explain,
    .show_input = show_input,
    .show_answer = show_answer,
    .json_of_input = json_of_input,
    .json_of_answer = json_of_bytes,
};
