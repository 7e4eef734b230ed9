#include "judge/grading/doubts.h"

#include <math.h>

#include "judge/results/summary.h"
#include "judge/suite/kind.h"

static void warn_of_unjudged(const struct task *task)
{
    const struct test_case *first = NULL;
    size_t count = 0;
    for (size_t i = task->case_count; i-- > 0;) {
        if (!test_case_is_judged(&task->cases[i]) && task->cases[i].place.line) {
            first = &task->cases[i];
            count++;
        }
    }
    if (count == 1)
        task->options->warn(
            "%s:%u: the case \"%s\" has no \"expected\", so it is run but not judged",
            task->suite->path, first->place.line, first->name);
    else if (first)
        task->options->warn(
            "%s:%u: %zu cases, from \"%s\" on, have no \"expected\", so they are run but "
            "not judged",
            task->suite->path, first->place.line, count, first->name);
}

static void warn_of_loose_integer(const struct task *task)
{
    const struct suite *suite = task->suite;
    SCOPED_BUFFER(integer);
    if (!suite->kind->find_loose_integer || suite_is_checked(suite) ||
        suite->rules.relative_tolerance >= 1) /* which has a warning of its own */
        return;
    for (size_t i = 0; i < task->case_count; i++) {
        const struct test_case *test = &task->cases[i];
        /* A package's flags are not for those who only grade with it to change. */
        if ((test->settings && !task->options->verifies) ||
            !suite->kind->find_loose_integer(suite, test, &integer))
            continue;
        task->options->warn("%s: the tolerance applies to integers too, so in the case \"%s\" a "
                            "wrong integer can pass for %.40s; a checker can tell them apart",
                            suite->path, test->name, buffer_text(&integer));
        return;
    }
}

void doubts_about_cases(const struct task *task)
{
    warn_of_unjudged(task);
    warn_of_loose_integer(task);
}

static void warn_unless_best(const struct task *task, const struct suite_result *record,
                             const struct candidate_result *candidate)
{
    const struct suite *suite = task->suite;
    struct summary summary = summary_of(record, candidate);
    if (!summary.is_as_it_should_be || summary.run < record->case_count || record->is_selection)
        return;
    if (suite->has_best_score && fabs(summary.score - suite->best_score) > 1e-6)
        task->options->warn("%s: %s scores %.10g, and not the full score of %.10g", suite->path,
                            candidate->name, summary.score, suite->best_score);
    else if (!suite->has_best_score && summary.failed)
        task->options->warn("%s: %s fails %zu case%s, so its %.10g may not be the full score",
                            suite->path, candidate->name, summary.failed,
                            text_plural(summary.failed), summary.score);
}

static void check_ranges(const struct task *task, const struct suite_result *record,
                         const struct candidate_result *candidate, struct error *faults)
{
    SCOPED(release_memory) struct group_score *scores = scoring_by_group(record, candidate);
    for (size_t i = 0; record->aggregations && i <= record->group_count; i++) {
        if (record->aggregations[i].has_max_score && scores[i].score > scores[i].max_score + 1e-6) {
            error_input(faults, "%s: %s scores %.10g%s%s, where the most is %.10g",
                        task->suite->path, candidate->name, scores[i].score, i ? " on " : "",
                        i ? record->groups[i - 1].name : "", scores[i].max_score);
            return;
        }
    }
}

void doubts_about_solutions(const struct task *task, const struct suite_result *record,
                            struct error *faults)
{
    size_t excused = 0, accepted = 0, excused_accepted = 0;
    for (size_t i = 0; i < record->candidate_count; i++) {
        const struct jury_solution *jury = task->candidates.items[i].jury;
        excused += candidate_is_excused(&record->candidates[i]);
        bool is_accepted = task->candidates.items[i].expected == VERDICT_AC;
        accepted += is_accepted;
        excused_accepted += is_accepted && candidate_is_excused(&record->candidates[i]);
        if (jury)
            check_ranges(task, record, &record->candidates[i], faults);
        if (jury && jury->should_score_best)
            warn_unless_best(task, record, &record->candidates[i]);
    }
    if (excused == record->candidate_count)
        error_input(faults, "%s is not verified: none of its solutions can be graded here",
                    task->suite->path);
    else if (accepted && excused_accepted == accepted)
        error_input(faults, "%s is not verified: none of its accepted solutions can be graded here",
                    task->suite->path);
}
