/* Running loaded tasks, from the choice of cases to the reports. */
#include <fnmatch.h>

#include "harness/base/interrupt.h"
#include "judge/cli/console.h"
#include "judge/cli/task.h"
#include "judge/grading/grading.h"
#include "judge/grading/inputs.h"
#include "judge/grading/oracle.h"
#include "judge/grading/resume.h"
#include "judge/grading/time_limit.h"
#include "judge/results/expectation.h"

static bool is_selected(const struct words *patterns, const char *name, bool *has_matched)
{
    bool has_wishes = false, is_wished = false, is_ruled_out = false;
    for (size_t i = 0; i < patterns->count; i++) {
        bool rules_out = patterns->items[i][0] == '!';
        const char *pattern = patterns->items[i] + rules_out;
        bool matches = same_text(pattern, name) || fnmatch(pattern, name, 0) == 0;
        has_matched[i] |= matches || rules_out;
        has_wishes |= !rules_out;
        *(rules_out ? &is_ruled_out : &is_wished) |= matches;
    }
    return (is_wished || !has_wishes) && !is_ruled_out;
}

/* Each pattern has to match in at least one of the tasks. */
static bool select_cases(struct task *tasks, size_t count, const struct words *patterns,
                         struct error *error)
{
    SCOPED(release_memory) bool *has_matched = must_allocate(patterns->count, sizeof *has_matched);
    size_t total = 0;
    for (struct task *task = tasks; task < tasks + count; task++) {
        struct suite *suite = &task->suite;
        size_t kept = 0;
        task->all_case_count = suite->terms.time_rule.is_derived ? suite->case_count : 0;
        task->all_cases =
            arena_copy(&suite->arena, suite->cases, task->all_case_count, sizeof *suite->cases);
        for (size_t i = 0; i < suite->case_count; i++)
            if (is_selected(patterns, suite->cases[i].name, has_matched))
                suite->cases[kept++] = suite->cases[i];
        suite->case_count = kept;
        total += kept;
    }
    for (size_t i = 0; i < patterns->count; i++)
        if (!has_matched[i])
            return error_input(error, "no case has a name that matches \"%s\"", patterns->items[i]);
    return total || !patterns->count || error_input(error, "--case leaves no case to run");
}

enum exit_status tasks_run(struct task *tasks, size_t count, const struct options *options,
                           task_work *work, struct error *error)
{
    SCOPED(outputs_free) struct outputs outputs;
    if (!outputs_prepare(&outputs, options, error) ||
        !outputs_open_gradebook(&outputs, tasks->suite.name, error) ||
        !select_cases(tasks, count, &options->case_patterns, error))
        return EXIT_BAD_INPUT;
    if (outputs.resuming.earlier.suite_count > count) {
        error_input(error, "cannot resume %s: it has more suites than this run",
                    options->resumed_path);
        return EXIT_BAD_INPUT;
    }
    struct confinement *confinement = confinement_open(options->sandbox, error);
    if (!confinement)
        return EXIT_MACHINE_FAILED;
    confinement_add_layer_names(confinement, &outputs.results.arena, &outputs.results.sandbox);
    if (outputs.resuming.earlier.suite_count)
        results_keep_common_layers(&outputs.results, &outputs.resuming.earlier.sandbox);
    bool has_worked = true;
    for (size_t i = 0; has_worked && i < count && !interrupt_is_pending(); i++)
        has_worked = work(&tasks[i], confinement, &outputs, error);
    console_clear_progress();
    confinement_close(confinement);
    return has_worked && !interrupt_is_pending() ? outputs_finish(&outputs, error)
                                                 : EXIT_MACHINE_FAILED;
}

static void warn_of_unjudged(const struct suite *suite)
{
    const struct test_case *first = NULL;
    size_t count = 0;
    for (size_t i = suite->case_count; i-- > 0;) {
        if (!test_case_is_judged(&suite->cases[i]) && suite->cases[i].place.line) {
            first = &suite->cases[i];
            count++;
        }
    }
    if (count == 1)
        console_warn("%s:%u: the case \"%s\" has no \"expected\", so it is run but not judged",
                     suite->path, first->place.line, first->name);
    else if (first)
        console_warn("%s:%u: %zu cases, from \"%s\" on, have no \"expected\", so they are run but "
                     "not judged",
                     suite->path, first->place.line, count, first->name);
}

/* When the machine cannot give the reference's answers, each candidate still gets its row: a JE. */
static void record_fault(struct suite_result *record, struct outputs *outputs,
                         const struct error *fault)
{
    store_suite(&outputs->store, record);
    for (size_t i = 0; i < record->candidate_count; i++) {
        grading_note_build(&outputs->results.arena, &record->candidates[i],
                           &(struct entrant){.fault = *fault});
        store_build(&outputs->store, record, i);
    }
}

struct runner *task_open_runner(struct task *task, struct confinement *confinement,
                                const struct options *options, struct error *error)
{
    struct runner *runner =
        runner_open(confinement, &task->suite, &task->candidates, &options->run, error);
    if (!runner || !task->suite.terms.time_rule.is_derived || task->cpu_limit_origin ||
        time_limit_derive(runner, &task->suite, task->all_cases, task->all_case_count,
                          &task->cpu_limit_origin, error))
        return runner;
    runner_close(runner);
    return NULL;
}

/* What the resumed file has of the suite that comes next; or NULL. */
static const struct suite_result *earlier_record(const struct outputs *outputs)
{
    const struct results *earlier = &outputs->resuming.earlier;
    size_t position = outputs->results.suite_count;
    return position < earlier->suite_count ? earlier->suites[position] : NULL;
}

static struct suite_result *begin_record(const struct task *task, struct outputs *outputs)
{
    const struct options *options = outputs->options;
    struct suite_result *record = grading_begin(&outputs->results, &task->suite, &task->candidates);
    record->stops_at_failure = options->stops_at_failure;
    record->is_shard = options->shard.count > 0;
    record->is_selection = options->case_patterns.count > 0;
    if (task->cpu_limit_origin)
        record->cpu_limit_origin =
            visible_text(&outputs->results.arena, bytes_of(task->cpu_limit_origin), TEXT_ONE_LINE);
    for (size_t i = 0; task->expected && i < record->candidate_count; i++) {
        const struct jury_solution *solution = task_jury_solution(task, i);
        record->candidates[i].expected = task->expected[i];
        if (solution)
            record->candidates[i].expectations =
                results_expectations(&outputs->results.arena, solution->expectations);
    }
    return record;
}

static bool resume(struct suite_result *record, const struct suite_result *earlier,
                   struct outputs *outputs, struct error *error)
{
    const char *path = outputs->options->resumed_path;
    if (!resume_carry_over(record, earlier, path, console_warn, error)) {
        if (outputs->store.files) /* an earlier suite of this run has added to the file */
            resuming_cut_back(&outputs->resuming);
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < record->candidate_count; i++) {
        for (size_t test = 0; test < record->case_count; test++)
            kept += record->candidates[i].cases[test].has_run;
        results_note_visit(record);
    }
    console_note("%s: going on from %zu result%s in %s", record->name, kept, text_plural(kept),
                 path);
    return true;
}

struct suite_result *task_grade(struct task *task, struct oracle *oracle, struct outputs *outputs,
                                struct error *error)
{
    const struct options *options = outputs->options;
    const struct suite_result *earlier = earlier_record(outputs);
    SCOPED_ERROR(of_oracle);
    bool is_complete = oracle_complete(oracle, &task->suite, &of_oracle);
    if (of_oracle.kind == ERROR_INPUT || interrupt_is_pending() || (!is_complete && earlier)) {
        error_move(error, &of_oracle);
        return NULL;
    }
    struct suite_result *record = begin_record(task, outputs);
    if (outputs->stores_as_it_goes && outputs_are_stored(outputs))
        resume_fingerprint(&outputs->results.arena, record, oracle->runner, &task->candidates);
    if ((earlier && !resume(record, earlier, outputs, error)) ||
        (outputs->stores_as_it_goes && !outputs_start_storing(outputs, error)))
        return NULL;
    if (!is_complete) {
        record_fault(record, outputs, &of_oracle);
        return record;
    }
    warn_of_unjudged(&task->suite);
    const struct grading_options grading = {options->shard, console_progress, task->entrants,
                                            &outputs->store};
    return grading_run(&outputs->results, record, oracle->runner, &task->candidates, &grading,
                       error)
               ? record
               : NULL;
}

static bool grade_task(struct task *task, struct confinement *confinement, struct outputs *outputs,
                       struct error *error)
{
    if (task->suite.case_count == 0)
        return outputs->options->case_patterns.count ||
               error_input(error, "%s has no cases; add some, or \"random\"", task->suite.path);
    const struct suite_result *earlier = earlier_record(outputs);
    if (earlier && earlier->cpu_limit_origin && task->suite.terms.time_rule.is_derived) {
        task->suite.limits.cpu_us = earlier->cpu_limit_us;
        task->cpu_limit_origin = earlier->cpu_limit_origin;
    }
    struct runner *runner = task_open_runner(task, confinement, outputs->options, error);
    if (!runner)
        return false;
    struct oracle oracle;
    oracle_init(&oracle, runner, confinement);
    outputs->stores_as_it_goes = true;
    bool checks_package = task->expected && task->suite.is_package;
    if (checks_package) {
        if (outputs->options->shard.number <= 1)
            inputs_validate(runner, &outputs->suite_faults);
        task->entrants =
            arena_allocate(&task->suite.arena, task->candidates.count, sizeof *task->entrants);
    }
    const struct suite_result *record = task_grade(task, &oracle, outputs, error);
    if (checks_package && record && !record->is_shard)
        time_limit_check_margins(runner, record, task->entrants);
    for (size_t i = 0; checks_package && i < task->candidates.count; i++)
        entrant_free(&task->entrants[i]);
    oracle_free(&oracle);
    runner_close(runner);
    return record;
}

enum exit_status tasks_grade(struct task *tasks, size_t count, const struct options *options,
                             struct error *error)
{
    return tasks_run(tasks, count, options, grade_task, error);
}
