#include "judge/results/summary.h"

#include <math.h>

/* A fault anywhere leaves the grade unknown, so it outranks an earlier failure. */
static bool decides(enum verdict verdict, enum verdict so_far)
{
    return verdict_is_failure(verdict) &&
           (!verdict_is_failure(so_far) || (verdict == VERDICT_JE && so_far != VERDICT_JE));
}

/* So that seven sevenths of 60 are 60. */
static double tidied(double points)
{
    return round(points * 1e6) / 1e6;
}

void summary_by_group(const struct suite_result *suite, const struct candidate_result *candidate,
                      struct group_score *scores)
{
    memset(scores, 0, (suite->group_count + 1) * sizeof *scores);
    for (size_t i = 0; i < suite->case_count; i++) {
        const struct case_info *info = &suite->cases[i];
        struct group_score *group = &scores[info->group];
        bool has_passed = candidate->cases[i].verdict == VERDICT_AC;
        group->judged += info->is_judged;
        group->passed += has_passed;
        group->max_score += info->is_judged ? info->points : 0;
        group->score += has_passed ? info->points : 0;
    }
    for (size_t i = 0; i <= suite->group_count; i++) {
        bool gets_nothing =
            i && suite->groups[i - 1].is_all_or_nothing && scores[i].passed < scores[i].judged;
        scores[i].score = gets_nothing ? 0 : tidied(scores[i].score);
        scores[i].max_score = tidied(scores[i].max_score);
    }
}

static void add_up_score(struct summary *summary, const struct suite_result *suite,
                         const struct candidate_result *candidate)
{
    SCOPED(release_memory)
    struct group_score *scores = must_allocate(suite->group_count + 1, sizeof *scores);
    summary_by_group(suite, candidate, scores);
    for (size_t i = 0; i <= suite->group_count; i++) {
        summary->score = tidied(summary->score + scores[i].score);
        summary->max_score = tidied(summary->max_score + scores[i].max_score);
    }
}

struct summary summary_of(const struct suite_result *suite,
                          const struct candidate_result *candidate)
{
    struct summary summary = {.deciding_case = suite->case_count};
    for (size_t i = 0; i < suite->case_count; i++) {
        const struct case_result *result = &candidate->cases[i];
        summary.judged += suite->cases[i].is_judged;
        summary.run += result->has_run;
        summary.passed += result->verdict == VERDICT_AC;
        summary.failed += verdict_is_failure(result->verdict);
        summary.slowest_cpu_us = larger(summary.slowest_cpu_us, result->cpu_us);
        summary.total_cpu_us += result->cpu_us;
        summary.peak_memory_kib = larger(summary.peak_memory_kib, result->memory_kib);
        if (decides(result->verdict, summary.verdict)) {
            summary.verdict = result->verdict;
            summary.deciding_case = i;
        }
    }
    if (candidate->build != VERDICT_AC)
        summary.verdict = candidate->build;
    else if (summary.passed && summary.passed == summary.judged && !summary.failed)
        summary.verdict = VERDICT_AC;
    bool is_finished = summary.run == suite->case_count || candidate->build == VERDICT_CE ||
                       (suite->stops_at_failure && summary.failed);
    summary.has_score = is_finished && summary.verdict != VERDICT_JE;
    summary.is_as_it_should_be = candidate->expected != VERDICT_SKIP
                                     ? summary.verdict == candidate->expected
                                     : !verdict_is_failure(summary.verdict);
    add_up_score(&summary, suite, candidate);
    return summary;
}
