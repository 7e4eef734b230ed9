/* A handout's `cases`. Each states its own points and rules, which it may have had from a group. */
#include "harness/base/path.h"
#include "judge/handout/handout.h"
#include "judge/suite/comparing.h"

void handout_write_rules(struct case_writer *writer, const struct text_rules *rules,
                         const struct text_rules *inherited)
{
    const struct suite_kind *kind = writer->suite->kind;
    const struct text_rules usual = {.check = kind->checks[0],
                                     .has_tolerance = kind->has_tolerance,
                                     .absolute_tolerance = SUITE_USUAL_TOLERANCE};
    inherited = inherited ? inherited : &usual;
    for (size_t i = 0; rules->check != inherited->check && i < MOST_CHECKS && kind->check_names[i];
         i++) {
        if (kind->checks[i] == rules->check) {
            yaml_write_key(writer, "check");
            buffer_add_text(writer->out, kind->check_names[i]);
        }
    }
    bool may_tolerate =
        !check_searches(rules->check) && (kind->has_tolerance || rules->check != CHECK_EXACT);
    if (may_tolerate && rules->has_tolerance &&
        (!inherited->has_tolerance || rules->absolute_tolerance != inherited->absolute_tolerance)) {
        yaml_write_key(writer, "tolerance");
        buffer_printf(writer->out, "%.15g", rules->absolute_tolerance);
    }
    if (rules->ignores_case != inherited->ignores_case) {
        yaml_write_key(writer, "ignore_case");
        buffer_add_text(writer->out, rules->ignores_case ? "true" : "false");
    }
}

void handout_write_stdio(struct buffer *out, struct stdio_files stdio)
{
    buffer_add_text(out, stdio.input ? "{input: " : "{");
    if (stdio.input)
        yaml_write_text(out, bytes_of(stdio.input));
    buffer_add_text(out, !stdio.output ? "" : stdio.input ? ", output: " : "output: ");
    if (stdio.output)
        yaml_write_text(out, bytes_of(stdio.output));
    buffer_add_char(out, '}');
}

static void write_copy(struct handout *handout, struct case_writer *writer, const char *key,
                       const char *name, const char *source)
{
    handout_add_copy(handout, name, source);
    yaml_write_key(writer, key);
    buffer_add_text(writer->out, name);
}

static void write_output_files(struct handout *handout, struct case_writer *writer,
                               const struct case_demands *demands, const char *stem)
{
    struct buffer *out = writer->out;
    yaml_write_key(writer, "output_files");
    for (size_t i = 0; i < demands->output_file_count; i++) {
        const struct output_file *file = &demands->output_files[i];
        buffer_add_text(out, i ? ", " : "{");
        yaml_write_quoted(out, bytes_of(file->name));
        buffer_add_text(out, ": ");
        if (file->path) {
            const char *name = arena_printf(&handout->arena, "%s.file%zu", stem, i + 1);
            handout_add_copy(handout, name, file->path);
            buffer_printf(out, "{file: %s}", name);
        } else {
            yaml_write_quoted(out, file->content);
        }
    }
    buffer_add_char(out, '}');
}

static void write_steps(struct case_writer *writer, const struct case_demands *demands)
{
    static const char *const keys[] = {
        [STEP_TYPE] = "type", [STEP_EXPECT] = "expect", [STEP_WAITS] = "waits"};
    yaml_write_key(writer, "steps");
    buffer_truncate(writer->out, writer->out->size - strlen(" "));
    for (const struct step *step = demands->steps; step < demands->steps + demands->step_count;
         step++) {
        buffer_printf(writer->out, "\n%*s- %s: ", (int)writer->indent + 2, "", keys[step->kind]);
        if (step->kind == STEP_WAITS)
            buffer_add_text(writer->out, "true");
        else
            yaml_write_quoted(writer->out, step->text);
    }
}

static void write_demands(struct handout *handout, struct case_writer *writer,
                          const struct case_demands *demands, const char *stem)
{
    if (demands->run)
        yaml_write_stream(writer, "run", bytes_of(demands->run));
    if (demands->has_errors)
        yaml_write_stream(writer, "stderr", demands->errors);
    if (demands->output_file_count)
        write_output_files(handout, writer, demands, stem);
    if (demands->step_count)
        write_steps(writer, demands);
    if (demands->stdio.input || demands->stdio.output) {
        yaml_write_key(writer, "stdio");
        handout_write_stdio(writer->out, demands->stdio);
    }
}

static void write_program_case(struct handout *handout, struct case_writer *writer,
                               const struct test_case *test, const char *stem)
{
    struct arena *arena = &handout->arena;
    if (test->arguments.count) {
        yaml_write_key(writer, "args");
        yaml_write_words(writer->out, &test->arguments);
    }
    if (test->input_path)
        write_copy(handout, writer, "input_file", arena_printf(arena, "%s.in", stem),
                   test->input_path);
    else if (test->input.size)
        yaml_write_stream(writer, "input", test->input);
    if (test->expected_path)
        write_copy(handout, writer, "expected_file", arena_printf(arena, "%s.ans", stem),
                   test->expected_path);
    else if (test->has_expected)
        yaml_write_stream(writer, "expected", test->expected);
    if (test->has_exit_status) {
        yaml_write_key(writer, "exit");
        if (test->exit_status < 0)
            buffer_add_text(writer->out, test->exit_status == EXIT_ANY ? "any" : "nonzero");
        else
            buffer_printf(writer->out, "%d", test->exit_status);
    }
    if (test->demands)
        write_demands(handout, writer, test->demands, stem);
}

void handout_write_standing(struct handout *handout, struct case_writer *writer,
                            const struct test_case *test)
{
    if (test->points != 1) {
        yaml_write_key(writer, "points");
        buffer_printf(writer->out, "%.15g", test->points);
    }
    if (test->hint) {
        yaml_write_key(writer, "hint");
        yaml_write_text(writer->out, bytes_of(test->hint));
    }
    if (test->files.count) {
        yaml_write_key(writer, "files");
        handout_write_files(
            handout, writer->out,
            arena_printf(&handout->arena, "cases/%td", test - handout->task->cases + 1),
            test->files);
    }
}

void handout_write_cases(struct handout *handout, struct buffer *out)
{
    const struct task *task = handout->task;
    const struct suite *suite = task->suite;
    buffer_add_text(out, "cases:\n");
    for (size_t i = 0; i < task->case_count; i++) {
        const struct test_case *test = &task->cases[i];
        const struct text_rules rules = comparing_rules(suite, test);
        struct case_writer writer = yaml_start_case(out, suite, test, CASE_AS_ITEM, 2);
        writer.has_more_keys = true;
        if (suite->kind->answers_in_text)
            write_program_case(handout, &writer, test,
                               arena_printf(&handout->arena, "cases/%zu", i + 1));
        else
            suite->kind->write_case(&writer, test);
        if (!suite_is_checked(suite) || test->demands)
            handout_write_rules(&writer, &rules, suite_is_checked(suite) ? NULL : &suite->rules);
        handout_write_standing(handout, &writer, test);
        buffer_add_char(out, '\n');
    }
}
