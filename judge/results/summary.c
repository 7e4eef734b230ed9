#include "judge/results/summary.h"

#include "judge/results/expectation.h"
#include "judge/results/marks.h"

/* A fault anywhere leaves the grade unknown, so it outranks an earlier failure. */
static bool decides(enum verdict verdict, enum verdict so_far)
{
    return verdict_is_failure(verdict) &&
           (!verdict_is_failure(so_far) || (verdict == VERDICT_JE && so_far != VERDICT_JE));
}

static bool is_as_it_should_be(const struct suite_result *suite,
                               const struct candidate_result *candidate,
                               const struct summary *summary, struct buffer *why)
{
    if (candidate->expected != VERDICT_SKIP && suite->is_shard && !summary->has_score)
        return true; /* as far as one shard can tell */
    if (candidate->expected == VERDICT_SKIP || candidate_is_excused(candidate))
        return !verdict_is_failure(summary->verdict);
    if (candidate->expectations.count)
        return expectations_are_met(suite, candidate, summary, why);
    buffer_printf(why, "its folder says %s", verdict_code(candidate->expected));
    return summary->verdict == candidate->expected;
}

void summary_add_objection(struct buffer *out, const struct suite_result *suite,
                           const struct candidate_result *candidate, const struct summary *summary)
{
    if (!summary->is_as_it_should_be)
        is_as_it_should_be(suite, candidate, summary, out);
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
        summary.has_checkers_score |= result->explanation && result->explanation->has_score;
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
                       (suite->stops_at_failure && summary.failed && !suite->is_shard);
    SCOPED(release_memory) struct group_score *whole = scoring_by_group(suite, candidate);
    if (summary.verdict == VERDICT_AC && candidate->grades && verdict_is_failure(whole->verdict))
        summary.verdict = whole->verdict;
    summary.overall_verdict = suite->aggregations ? whole->verdict : summary.verdict;
    summary.has_raw_score = is_finished && summary.verdict != VERDICT_JE &&
                            (!whole->lacks_grade || candidate->build != VERDICT_AC);
    summary.has_score =
        summary.has_raw_score || (candidate->adjustment && candidate->adjustment->has_score);
    summary.raw_score = whole->score;
    summary.score = marks_of(suite, candidate, whole->score, whole->max_score).final;
    summary.max_score = whole->max_score;
    results_note_visit(suite);
    SCOPED_BUFFER(why);
    summary.is_as_it_should_be = is_as_it_should_be(suite, candidate, &summary, &why);
    return summary;
}
