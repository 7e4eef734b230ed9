#include "judge/analysis/comparison.h"
#include "judge/cli/console.h"
#include "judge/cli/tasks.h"

#define USUAL_BUDGET_US (4 * SECOND_US)
#define USUAL_BUDGET_PER_SIZE_US SECOND_US

static bool check_sizes(const struct suite *suite, const struct options *options,
                        struct error *error)
{
    if (options->size_count == 0 || suite->generator)
        return options->size_count == 0 || suite->reference ||
               error_input(error,
                           "%s has no \"reference\", which --sizes needs to check the answers",
                           suite->path);
    if (!suite->reference || !suite->kind->generate)
        return error_input(error, "%s has no \"%s\", which --sizes needs", suite->path,
                           suite->reference ? "generator" : "reference");
    return !suite->kind->check_size ||
           suite->kind->check_size(suite, options->sizes[options->size_count - 1], error);
}

static bool measure(struct comparison *comparison, const struct options *options,
                    struct error *error)
{
    /* Grading comes out of the budget, but leaves the timing at least half of its share. */
    uint64_t share_us = options->size_count ? comparison->budget_us / 3 : comparison->budget_us;
    uint64_t deadline_us = larger(comparison->started_us + share_us, monotonic_us() + share_us / 2);
    return comparison_time(comparison, deadline_us) &&
           (!options->size_count ||
            comparison_grow(comparison, options->sizes, options->size_count, error));
}

static bool compare_task(struct task *task, struct pipeline *pipeline, struct outputs *outputs,
                         struct error *error)
{
    const struct options *options = outputs->options;
    pipeline->recording.keeps_builds = true;
    /* Calls will share a process when they are timed. A program is timed as a whole process. */
    task->reuses_processes = task->suite->kind->times_calls;
    struct comparison comparison = {
        .task = task,
        .arena = &outputs->results.arena,
        .record = pipeline_grade(pipeline, task, error),
        .started_us = outputs->started_us,
        .budget_us = options->budget_us
                         ? options->budget_us
                         : USUAL_BUDGET_US + options->size_count * USUAL_BUDGET_PER_SIZE_US,
    };
    bool compared = comparison.record && measure(&comparison, options, error);
    for (size_t i = 0;
         compared && options->format->write != report_text && i < comparison.record->advice.count;
         i++)
        console_warn("%s", comparison.record->advice.items[i]);
    return compared;
}

static enum exit_status run(const struct options *given, struct error *error)
{
    struct options options = *given;
    options.task.forgoes_sanitizers = true; /* their time says nothing of a solution's */
    options.task.stops_at_failure = true; /* one failure is enough to leave a candidate unranked */
    SCOPED(task_free) struct task task = {0};
    if (options.task.sanitize)
        error_input(error, "compare has no option --sanitize: it would time the sanitizer; use it "
                           "with grade or stress");
    if (error->count || !tasks_load_one(&task, &options, error) ||
        !check_sizes(task.suite, &options, error))
        return EXIT_BAD_INPUT;
    if (task.case_count == 0)
        error_input(error, "%s has no cases; add some, or \"random\"", task.suite->path);

    return error->count ? EXIT_BAD_INPUT : tasks_run(&task, 1, &options, compare_task, error);
}

const struct command command_compare = {
    .name = "compare",
    .operands = "SUITE [CANDIDATE...]",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_REPORTING | OPTIONS_RUNNING | OPTIONS_CANDIDATES | OPTIONS_SELECTING |
                     OPTIONS_BASELINE | OPTIONS_BUDGET | OPTIONS_COMPARE,
    .summary = "which is faster, and how sure is that?",
    .description =
        "Grades the candidates, then times those that pass, in interleaved rounds on one\n"
        "core. Each gets a median time for one call, a 95% interval and a rank; those\n"
        "that cannot be told apart share a rank. It takes 4 s, and 1 s more for each of\n"
        "--sizes, unless --budget says otherwise.\n",
    .examples =
        "  rookjudge compare cases/rook.yaml solutions/rook/accepted/*.c\n"
        "  rookjudge compare cases/rook.yaml a.c b.c --sizes 8,16,...,1024 -o report.html\n",
    .run = run,
};
