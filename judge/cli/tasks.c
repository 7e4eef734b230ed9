#include "judge/cli/tasks.h"

#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "judge/class/download.h"
#include "judge/class/project_candidates.h"
#include "judge/cli/classwork.h"
#include "judge/cli/console.h"
#include "judge/cli/hints.h"

bool tasks_find_candidates(struct task *task, const struct words *paths,
                           const struct options *options, struct error *error)
{
    const struct words *submissions = &options->submissions;
    struct words places = {0}, all = words_copy(&task->arena, paths);
    words_add_all(&task->arena, &all, submissions);
    if (suite_takes_projects(task->suite))
        return project_candidates_read_reference(task, error) &&
               project_candidates_find(task, &all, error);
    if (task->suite->takes_answers && submissions->count) {
        for (size_t i = 0; i < all.count; i++)
            if (download_is_archive(all.items[i]))
                return error_input(
                    error,
                    "%s is an archive, and answers are read only from files and folders; unpack it",
                    all.items[i]);
        return task_find_candidates(task, &all, error);
    }
    if ((paths->count || !submissions->count) && !task_find_candidates(task, paths, error))
        return false;
    for (size_t i = 0; i < submissions->count; i++) {
        const char *place = path_resolve(&task->arena, submissions->items[i]);
        struct candidate candidate;
        if (place && words_contain(&places, place))
            continue;
        if (!download_read_submission(&task->arena, task->suite, submissions->items[i], &candidate,
                                      error))
            return false;
        words_add(&task->arena, &places, place);
        candidates_add(&task->arena, &task->candidates, &candidate);
    }
    if (submissions->count)
        candidates_name_apart(&task->candidates);
    return true;
}

bool tasks_load_one(struct task *task, const struct options *options, struct error *error)
{
    const struct words *operands = &options->operands;
    const char *download = options->task.download;
    if (download && (operands->count > 1 || options->submissions.count))
        return error_input(error, "--class names the work to grade, so leave out %s",
                           operands->count > 1 ? operands->items[1] : "--submission");
    if (!task_load(task, operands->items[0], &options->task, error))
        return false;
    if (download && task->suite->takes_answers)
        return error_input(
            error, "%s takes answers, which --class does not read; name each student's folder",
            task->suite->path);
    const struct suite *project = suite_takes_projects(task->suite) ? task->suite : NULL;
    for (size_t i = 1; !project && i < operands->count; i++)
        if (download_is_archive(operands->items[i]))
            return error_input(error,
                               "%s is an archive; \"grade --class\" grades the students in one, "
                               "and --submission takes it as one candidate",
                               operands->items[i]);
    if (!download)
        return tasks_find_candidates(
            task, &(struct words){operands->items + 1, operands->count - 1}, options, error);
    struct words warnings = {0};
    bool is_read =
        project_candidates_read_reference(task, error) &&
        download_read(&task->arena, task->suite, download, &task->candidates, &warnings, error);
    for (size_t i = 0; i < warnings.count; i++)
        console_warn("%s", warnings.items[i]);
    return is_read;
}

/* A suite may be JSON, and so have a report's ending. */
static bool spares_suites(const struct task *tasks, size_t count, const struct words *paths,
                          struct error *error)
{
    for (const struct task *task = tasks; task < tasks + count; task++)
        for (size_t i = 0; i < paths->count; i++)
            if (file_is_same(paths->items[i], task->suite->path))
                return error_input(error, "%s is the suite; give -o another name", paths->items[i]);
    return true;
}

enum exit_status tasks_run(struct task *tasks, size_t count, const struct options *options,
                           task_work *work, struct error *error)
{
    SCOPED(outputs_free) struct outputs outputs;
    if (!outputs_prepare(&outputs, options, error) ||
        !spares_suites(tasks, count, &options->output_paths, error) ||
        !tasks_select_cases(tasks, count, error) || !classwork_of_task(&outputs, tasks, error))
        return EXIT_BAD_INPUT;
    if (outputs.resuming.earlier.suite_count > count) {
        error_input(error, "cannot resume %s: it has more suites than this run",
                    options->resumed_path);
        return EXIT_BAD_INPUT;
    }
    struct pipeline pipeline = {.pool = pool_open(&options->pool, error),
                                .recording = {.results = &outputs.results, .store = &outputs.store},
                                .resumed = &outputs.resuming,
                                .suite_faults = &outputs.suite_faults,
                                .note = console_note};
    if (!pipeline.pool)
        return EXIT_MACHINE_FAILED;
    confinement_add_layer_names(pipeline.pool->confinement, &outputs.results.arena,
                                &outputs.results.sandbox);
    if (outputs.resuming.earlier.suite_count)
        results_keep_common_layers(&outputs.results, &outputs.resuming.earlier.sandbox);
    if (count > 1 && !outputs.resuming.earlier.suite_count)
        tasks_build_ahead(tasks, count, pipeline.pool);
    bool has_worked = true;
    for (struct task *task = tasks; has_worked && task < tasks + count && !interrupt_is_pending();
         task++) {
        has_worked = work(task, &pipeline, &outputs, error);
        if (has_worked && !interrupt_is_pending() && task->case_count)
            hints_give(task, outputs.results.suites[outputs.results.suite_count - 1]);
        if (task->pool)
            task_close(task);
    }
    for (struct task *task = tasks; task < tasks + count; task++)
        if (task->pool)
            task_close(task);
    console_clear_progress();
    pool_close(pipeline.pool);
    return has_worked && !interrupt_is_pending() ? outputs_finish(&outputs, error)
                                                 : EXIT_MACHINE_FAILED;
}

static bool start_storing(void *context, struct suite_result *record, struct error *error)
{
    struct outputs *outputs = context;
    if (outputs->roll.positions)
        roll_annotate(&outputs->roll, record);
    return outputs_start_storing(outputs, error);
}

bool tasks_grade_one(struct task *task, struct pipeline *pipeline, struct outputs *outputs,
                     struct error *error)
{
    if (task->case_count == 0)
        return task->options->case_patterns.count ||
               error_input(error, "%s has no cases; add some, or \"random\"", task->suite->path);
    pipeline->is_stored = outputs_are_stored(outputs);
    pipeline->locates_crashes = pipeline->is_stored || outputs_have_format(outputs, report_html);
    pipeline->on_start = start_storing;
    pipeline->context = outputs;
    return pipeline_grade(pipeline, task, error);
}

enum exit_status tasks_grade(struct task *tasks, size_t count, const struct options *options,
                             struct error *error)
{
    return tasks_run(tasks, count, options, tasks_grade_one, error);
}
