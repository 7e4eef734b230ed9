#include "judge/results/summary.h"

/* A fault anywhere leaves the grade unknown, so it outranks an earlier failure. */
static bool decides(enum verdict verdict, enum verdict so_far)
{
    return verdict_is_failure(verdict) &&
           (!verdict_is_failure(so_far) || (verdict == VERDICT_JE && so_far != VERDICT_JE));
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
    summary.score = (double)summary.passed;
    summary.max_score = (double)summary.judged;
    return summary;
}
