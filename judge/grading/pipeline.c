#include "judge/grading/pipeline.h"

#include "harness/base/interrupt.h"
#include "judge/grading/crashes.h"
#include "judge/grading/doubts.h"
#include "judge/grading/graders.h"
#include "judge/grading/record.h"
#include "judge/grading/reference.h"
#include "judge/grading/resume.h"
#include "judge/grading/rewriting.h"
#include "judge/grading/time_limit.h"
#include "judge/grading/trial_outputs.h"
#include "judge/grading/validators.h"

/* When the machine cannot give the reference's answers, each candidate still gets its row: a JE. */
static void record_fault(struct suite_result *record, const struct suite *suite,
                         const struct recording *recording, const struct error *fault)
{
    store_suite(recording->store, record);
    for (size_t i = 0; i < record->candidate_count; i++) {
        record_build(&recording->results->arena, &record->candidates[i], suite,
                     &(struct candidate){.build.fault = *fault});
        store_build(recording->store, record, i);
    }
}

static struct suite_result *begin(const struct pipeline *pipeline, const struct task *task)
{
    struct results *results = pipeline->recording.results;
    struct suite_result *record =
        record_begin(results, task, task->cases, task->case_count, task->candidates);
    record->stops_at_failure = task->options->stops_at_failure;
    record->is_shard = task->options->shard.count > 0;
    record->is_selection = task->options->case_patterns.count > 0;
    if (task->cpu_limit_origin)
        record->cpu_limit_origin = visible_line(&results->arena, task->cpu_limit_origin);
    if (pipeline->is_stored)
        resume_fingerprint(&results->arena, record, task);
    return record;
}

static bool resume(const struct pipeline *pipeline, struct suite_result *record,
                   const struct suite_result *earlier, struct error *error)
{
    const char *path = pipeline->resumed->path;
    if (!resume_carry_over(record, earlier, path, pipeline->pool->options.warn, error)) {
        if (pipeline->recording.store
                ->files) /* an earlier suite of this run has added to the file */
            resume_file_cut_back(pipeline->resumed);
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < record->candidate_count; i++) {
        for (size_t test = 0; test < record->case_count; test++)
            kept += record->candidates[i].cases[test].has_run;
        results_note_visit(record);
    }
    pipeline->note("%s: going on from %zu result%s in %s", record->name, kept, text_plural(kept),
                   path);
    return true;
}

struct suite_result *pipeline_grade(const struct pipeline *pipeline, struct task *task,
                                    struct error *error)
{
    struct recording recording = pipeline->recording;
    const struct results *stored = &pipeline->resumed->earlier;
    size_t position = recording.results->suite_count;
    const struct suite_result *earlier =
        position < stored->suite_count ? stored->suites[position] : NULL;
    if (earlier && earlier->cpu_limit_origin && task->derives_cpu_limit) {
        task->limits.cpu_us = earlier->cpu_limit_us;
        task->cpu_limit_origin = earlier->cpu_limit_origin;
    }
    if (!task_open(task, pipeline->pool, error))
        return NULL;
    bool checks_margins = task->options->verifies && task->suite->jury_count;
    recording.keeps_builds |= checks_margins;
    if (task_checks_suite(task)) {
        validators_check(task, pipeline->suite_faults);
        trial_outputs_check(task, pipeline->suite_faults);
    }
    for (size_t i = 0; !task->options->verifies && i < task->suite->unread_validators.count; i++)
        task->options->warn("%s", task->suite->unread_validators.items[i]);
    SCOPED_ERROR(of_reference);
    bool is_complete =
        rewriting_complete(task, &of_reference) && reference_complete(task, &of_reference);
    if (of_reference.kind == ERROR_INPUT || interrupt_is_pending() || (!is_complete && earlier)) {
        error_move(error, &of_reference);
        return NULL;
    }
    struct suite_result *record = begin(pipeline, task);
    if ((earlier && !resume(pipeline, record, earlier, error)) ||
        (pipeline->on_start && !pipeline->on_start(pipeline->context, record, error)))
        return NULL;
    if (!is_complete) {
        record_fault(record, task->suite, &recording, &of_reference);
        return record;
    }
    doubts_about_cases(task);
    if (!grading_run(task, record, &recording, error))
        return NULL;
    graders_run(task, record, &recording);
    if (pipeline->locates_crashes && record->is_class)
        crashes_locate(task, record, &recording);
    if (task->options->verifies)
        doubts_about_solutions(task, record, pipeline->suite_faults);
    if (checks_margins && !record->is_shard && !interrupt_is_pending())
        time_limit_check_margins(task, record);
    return record;
}
