#include "judge/audit/audit.h"

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "judge/class/project_candidates.h"
#include "judge/cli/console.h"
#include "judge/cli/tasks.h"
#include "judge/grading/due_verdict.h"
#include "judge/suite/yaml/write.h"

#define USUAL_BUDGET_US (120 * SECOND_US)
enum { USUAL_INPUTS = 600, INPUTS_WITH_A_BUDGET = 6000 };

static bool has_audit(const struct report_format *format)
{
    return format->write == report_text || format->write == report_json ||
           format->write == report_html;
}

static bool check_options(const struct task *task, const struct options *options,
                          struct error *error)
{
    const struct suite *suite = task->suite;
    bool is_shown = has_audit(options->format);
    for (size_t i = 0; i < options->output_paths.count; i++)
        is_shown &= has_audit(options_format_of(options->output_paths.items[i]));
    if (!is_shown)
        return error_input(error, "an audit is written as text, json or html");
    if (options->saves && (suite->folder || suite->tests))
        return error_input(error, "--save adds to the cases of a YAML file, and %s has none",
                           suite->path);
    return task->case_count ||
           error_input(error, "%s has no cases; add some, or \"random\"", suite->path);
}

/* Mutants are made in memory. A lone file's header comes too, for tests that include it. */
static bool read_files(struct task *task, struct submission *submission, struct error *error)
{
    struct arena *arena = &task->arena;
    const char *path = submission->path;
    SCOPED_BUFFER(text);
    if (!submission->is_on_disk)
        return true;
    if (!suite_language_of(task->suite, path))
        return error_input(error, "the reference %s is not a source file", path);
    if (!file_read(path, SOURCE_MOST_BYTES, &text))
        return error_input_errno(error, "cannot read the reference %s", path);
    encoding_normalise(&text);
    named_files_add(arena, &submission->files,
                    (struct named_file){path_name(path), arena_bytes(arena, buffer_bytes(&text))});
    const char *header = arena_printf(arena, "%.*s.h", (int)(strrchr(path, '.') - path), path);
    buffer_truncate(&text, 0);
    if (task->suite->tests && file_read(header, SOURCE_MOST_BYTES, &text))
        named_files_add(
            arena, &submission->files,
            (struct named_file){path_name(header), arena_bytes(arena, buffer_bytes(&text))});
    submission->is_on_disk = false;
    return true;
}

/* It puts the reference first, and then the suite's wrong solutions. */
static bool find_candidates(struct task *task, const struct options *options, struct error *error)
{
    const struct suite *suite = task->suite;
    if (!project_candidates_read_reference(task, error) ||
        ((suite->solutions || suite->jury_count) &&
         !tasks_find_candidates(task, &(struct words){0}, options, error)))
        return false;
    const struct candidates own = task->candidates;
    struct candidate reference = {.submission = task->reference.submission};
    for (size_t i = 0; !reference.submission.path && i < own.count; i++)
        if (own.items[i].jury && !own.items[i].submission.refusal &&
            jury_solution_is_accepted(own.items[i].jury))
            reference.submission = own.items[i].submission;
    if (!reference.submission.path)
        return error_input(error,
                           "%s has no reference, the right solution in which audit makes mistakes; "
                           "add \"reference: FILE\" to it, or give --reference FILE",
                           suite->path);
    reference.submission.name = path_name(reference.submission.path);
    if (!read_files(task, &reference.submission, error))
        return false;
    task->candidates = (struct candidates){0};
    candidates_add(&task->arena, &task->candidates, &reference);
    for (size_t i = 0; i < own.count; i++) {
        enum verdict due = due_verdict_of(&task->arena, suite, &own.items[i]);
        if (verdict_is_failure(due) && due != VERDICT_CE)
            candidates_add(&task->arena, &task->candidates, &own.items[i]);
    }
    return true;
}

static bool check_reference(const struct suite_result *record, struct error *error)
{
    const struct candidate_result *reference = record->candidates;
    const struct summary summary = summary_of(record, reference);
    bool is_of_case = summary.deciding_case < record->case_count;
    return summary.verdict == VERDICT_AC ||
           (summary.verdict == VERDICT_JE ? error_machine : error_input)(
               error, "the reference %s has to pass, but gets %s%s%s: %s", reference->path,
               verdict_code(summary.verdict), is_of_case ? " on " : "",
               is_of_case ? record->cases[summary.deciding_case].name : "",
               is_of_case ? case_message(&reference->cases[summary.deciding_case])
                          : reference->build_message);
}

static const char *unused_name(struct task *task, unsigned *number)
{
    for (;;) {
        const char *name = arena_printf(&task->arena, "audit %u", ++*number);
        size_t i = 0;
        while (i < task->case_count && !same_text(task->cases[i].name, name))
            i++;
        if (i == task->case_count)
            return name;
    }
}

static void save(struct audit *audit, struct results *results, struct error *error)
{
    struct audit_result *record = results->audit;
    SCOPED(release_memory) size_t *chosen = must_allocate(audit->suspect_count, sizeof *chosen);
    size_t count = audit_choose_cases(audit, chosen);
    unsigned number = 0;
    for (size_t i = 0; i < count; i++) {
        struct test_case test = audit->suspects[chosen[i]].failing;
        test.is_random = false;
        test.name = unused_name(audit->task, &number);
        if (interrupt_is_pending() || audit->fault.count ||
            !yaml_append_case(audit->task->suite, &test, error))
            return;
        words_add(&results->arena, &record->saved_cases,
                  arena_text(&results->arena, bytes_of(test.name)));
    }
    record->is_closed = true;
    for (size_t i = 0; i < record->survivor_count; i++)
        record->is_closed &= !record->survivors[i].is_hole || record->survivors[i].counterexample;
}

static bool audit_task(struct task *task, struct pipeline *pipeline, struct outputs *outputs,
                       struct error *error)
{
    const struct options *options = outputs->options;
    const struct candidates all = task->candidates;
    uint64_t budget_us = options->budget_us ? options->budget_us : USUAL_BUDGET_US;
    bool can_search = !audit_obstacle_to_search(task);
    /* The search is left a part of the time, or no survivor could be called a hole. */
    SCOPED(audit_free)
    struct audit audit = {task,
                          options->has_seed ? options->seed : 1,
                          outputs->started_us + budget_us * (can_search ? 6 : 10) / 10,
                          options->budget_us ? INPUTS_WITH_A_BUDGET : USUAL_INPUTS,
                          .reference = all.items,
                          .lock = PTHREAD_MUTEX_INITIALIZER};
    task->candidates.count = 1;
    pipeline->recording.keeps_builds = true;
    const struct suite_result *record = pipeline_grade(pipeline, task, error);
    if (!record || interrupt_is_pending() || !check_reference(record, error) ||
        !audit_add_mutants(&audit, error))
        return false;
    for (size_t i = 1; i < all.count; i++)
        audit_add_wrong_solution(&audit, &all.items[i]);
    task->specs[ROLE_SOLUTION].is_one_of_many = true;
    task->reuses_processes = true;
    audit_try_cases(&audit, record->candidates->cases);
    audit.deadline_us = outputs->started_us + budget_us;
    if (can_search && !audit_search(&audit, error))
        return false;
    outputs->results.audit = audit_record(&audit, &outputs->results.arena);
    if (outputs->results.audit->untried)
        console_warn("the audit is unfinished, so there may be more holes; give a larger --budget");
    if (options->saves && !audit.fault.count)
        save(&audit, &outputs->results, error);
    return !audit.fault.count || error_move(error, &audit.fault);
}

static enum exit_status run(const struct options *options, struct error *error)
{
    SCOPED(task_free) struct task task = {0};
    if (!task_load(&task, options->operands.items[0], &options->task, error) ||
        !check_options(&task, options, error) || !find_candidates(&task, options, error))
        return EXIT_BAD_INPUT;
    return tasks_run(&task, 1, options, audit_task, error);
}

const struct command command_audit = {
    .name = "audit",
    .operands = "SUITE",
    .fewest_operands = 1,
    .most_operands = 1,
    .option_groups = OPTIONS_REPORTING | OPTIONS_RUNNING | OPTIONS_BUDGET | OPTIONS_STRESS,
    .summary = "which small mistakes would this suite miss?",
    .description =
        "Makes small mistakes in the suite's reference, and runs the suite on each. For\n"
        "one that passes, it looks for an input that shows it up: that is a hole. --save\n"
        "adds a few cases that close the holes. The seed is 1, and the budget 2 min.\n",
    .examples = "  rookjudge audit cases/rook.yaml\n"
                "  rookjudge audit lab.yaml --reference mine.py --save -o audit.html\n",
    .run = run,
};
