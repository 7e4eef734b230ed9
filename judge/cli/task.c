#include "judge/cli/task.h"

#include <fnmatch.h>

#include "harness/base/interrupt.h"
#include "harness/build/language.h"
#include "judge/check/grading.h"
#include "judge/cli/console.h"
#include "judge/cli/outputs.h"

bool task_load(struct task *task, const char *suite_path, const struct words *candidate_paths,
               const struct options *options, struct error *error)
{
    struct suite *suite = &task->suite;
    if (language_of(suite_path))
        return error_input(error, "%s is source code; the suite, a YAML file, comes first",
                           suite_path);
    if (!suite_load(suite, suite_path, error))
        return false;
    for (size_t i = 0; i < options->limits.count; i += 2)
        limits_set(&suite->limits, options->limits.items[i], options->limits.items[i + 1]);
    if (candidate_paths->count)
        return candidates_find(&suite->arena, candidate_paths, &task->candidates, error);
    if (!suite->solutions)
        return error_input(
            error, "there is nothing to grade: %s has no \"solutions\", and no candidate was named",
            suite_path);
    SCOPED_ERROR(why);
    return candidates_find(&suite->arena, &(struct words){&suite->solutions, 1}, &task->candidates,
                           &why) ||
           suite_mistake(suite, suite->solutions_place, error_text(&why), error);
}

void task_free(struct task *task)
{
    suite_free(&task->suite);
}

static bool is_selected(const struct words *patterns, const char *name, bool *has_matched)
{
    bool selected = patterns->count == 0;
    for (size_t i = 0; i < patterns->count; i++)
        if (same_text(patterns->items[i], name) || fnmatch(patterns->items[i], name, 0) == 0)
            selected = has_matched[i] = true;
    return selected;
}

bool tasks_select_cases(struct task *tasks, size_t count, const struct options *options,
                        struct error *error)
{
    const struct words *patterns = &options->case_patterns;
    SCOPED(release_memory) bool *has_matched = must_allocate(patterns->count, sizeof *has_matched);
    for (struct task *task = tasks; task < tasks + count; task++) {
        struct suite *suite = &task->suite;
        size_t kept = 0;
        for (size_t i = 0; i < suite->case_count; i++)
            if (is_selected(patterns, suite->cases[i].name, has_matched))
                suite->cases[kept++] = suite->cases[i];
        suite->case_count = kept;
    }
    for (size_t i = 0; i < patterns->count; i++)
        if (!has_matched[i])
            return error_input(error, "no case has a name that matches \"%s\"", patterns->items[i]);
    return true;
}

static void warn_of_unjudged(const struct suite *suite)
{
    const struct test_case *first = NULL;
    size_t count = 0;
    for (size_t i = suite->case_count; i-- > 0;) {
        if (!test_case_is_judged(&suite->cases[i])) {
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

static bool grade_task(struct task *task, struct confinement *confinement,
                       const struct options *options, struct results *results, struct error *error)
{
    if (task->suite.case_count == 0)
        return true;
    struct runner *runner =
        runner_open(confinement, &task->suite, &task->candidates, &options->run, error);
    if (!runner)
        return false;
    warn_of_unjudged(&task->suite);
    const struct grading_options grading = {options->stops_at_failure, console_progress};
    struct suite_result *record = grading_begin(results, &task->suite, &task->candidates);
    bool graded = grading_run(results, record, runner, &task->candidates, &grading, error);
    runner_close(runner);
    return graded;
}

enum exit_status tasks_grade(struct task *tasks, size_t count, const struct options *options,
                             struct error *error)
{
    uint64_t started_us = monotonic_us();
    if (!tasks_select_cases(tasks, count, options, error) || !outputs_check(options, error))
        return EXIT_BAD_INPUT;
    struct confinement *confinement = confinement_open(options->sandbox, error);
    if (!confinement)
        return EXIT_MACHINE_FAILED;
    SCOPED(results_free) struct results results = {0};
    confinement_add_layer_names(confinement, &results.arena, &results.sandbox);
    bool graded = true;
    for (size_t i = 0; graded && i < count && !interrupt_is_pending(); i++)
        graded = grade_task(&tasks[i], confinement, options, &results, error);
    console_clear_progress();
    confinement_close(confinement);
    results.elapsed_us = monotonic_us() - started_us;
    if (graded)
        outputs_write(options, &results, error);
    return outputs_status(&results);
}
