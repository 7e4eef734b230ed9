#include "judge/analysis/baseline.h"

#include "harness/base/map.h"
#include "harness/base/units.h"
#include "judge/results/same_student.h"
#include "judge/results/summary.h"

#define ABSENT SIZE_MAX

/* One suite in both runs; either side may be missing. */
struct pairing {
    struct results *results;
    const struct suite_result *before, *after;
    size_t *earlier_case; /* for each case of `after`: its position in `before` */
    bool *is_kept;        /* for each case of `before`: whether `after` has it too */
};

static void add(struct results *results, struct change change)
{
    struct changes *changes = &results->changes;
    if (change.kind == CHANGE_GONE) { /* its names are the baseline's, which does not last */
        change.suite = arena_text(&results->arena, bytes_of(change.suite));
        change.candidate = arena_text(&results->arena, bytes_of(change.candidate));
        change.test = arena_text(&results->arena, bytes_of(change.test));
    }
    changes->items = must_grow(changes->items, changes->count, sizeof change);
    changes->items[changes->count++] = change;
}

static void compare_present(const struct pairing *pairing, const struct candidate_result *before,
                            const struct candidate_result *after)
{
    const struct suite_result *suite = pairing->after;
    bool was_fine = before && summary_of(pairing->before, before).is_as_it_should_be;
    struct summary now = summary_of(suite, after);
    bool is_fine = now.is_as_it_should_be || !verdict_is_known(now.verdict);
    bool is_meant_to_fail = verdict_is_failure(after->expected);
    bool *has_regression = &pairing->results->changes.has_regression;
    *has_regression |= was_fine && !is_fine;
    for (size_t i = 0; i < suite->case_count; i++) {
        size_t earlier = before ? pairing->earlier_case[i] : ABSENT;
        struct change change = {CHANGE_NEW,
                                suite->name,
                                after->name,
                                suite->cases[i].name,
                                VERDICT_SKIP,
                                candidate_verdict_at(after, i),
                                case_message(&after->cases[i])};
        if (earlier != ABSENT) {
            change.before = candidate_verdict_at(before, earlier);
            if (change.before == change.after || !verdict_is_known(change.before) ||
                !verdict_is_known(change.after))
                continue;
            change.kind = change.before == VERDICT_AC  ? CHANGE_BROKE
                          : change.after == VERDICT_AC ? CHANGE_MENDED
                                                       : CHANGE_ALTERED;
        }
        *has_regression |= change.kind == CHANGE_BROKE && !is_meant_to_fail;
        add(pairing->results, change);
    }
}

/* Two runs differ more than two rounds do, so the intervals have to be well apart; and they have to
 * stay so when each is measured against its own run's empty loop. */
static bool is_slower(const struct timing *slow, const struct timing *fast)
{
    const double band = 1.10, least_gap_ns = 1;
    double machine =
        slow->loop_ns > fast->loop_ns && fast->loop_ns > 0 ? slow->loop_ns / fast->loop_ns : 1;
    return slow->time.low_ns > fast->time.high_ns * band * machine + least_gap_ns;
}

/* A time is an average over the cases, so it compares only with one over the same cases. */
static void compare_timings(const struct pairing *pairing, const struct candidate_result *before,
                            const struct candidate_result *after)
{
    bool is_comparable = before && before->timing && after->timing &&
                         pairing->before->case_count == pairing->after->case_count;
    for (size_t i = 0; is_comparable && i < pairing->after->case_count; i++)
        is_comparable = pairing->earlier_case[i] != ABSENT;
    if (!is_comparable)
        return;
    const struct timing *was = before->timing, *now = after->timing;
    bool has_slowed = is_slower(now, was);
    if (!has_slowed && !is_slower(was, now))
        return;
    pairing->results->changes.has_regression |= has_slowed;
    add(pairing->results,
        (struct change){has_slowed ? CHANGE_SLOWER : CHANGE_FASTER, pairing->after->name,
                        after->name, "", VERDICT_AC, VERDICT_AC,
                        arena_printf(&pairing->results->arena, "was %s, now %s",
                                     units_nanoseconds(was->time.ns).text,
                                     units_nanoseconds(now->time.ns).text)});
}

/* A score on some of the cases says nothing of one on others. */
static void compare_scores(const struct pairing *pairing, const struct candidate_result *before,
                           const struct candidate_result *after)
{
    if (!before || !pairing->after->is_class ||
        ((pairing->before->is_selection || pairing->after->is_selection) &&
         !results_have_same_cases(pairing->before, pairing->after)))
        return;
    const struct summary was = summary_of(pairing->before, before),
                         now = summary_of(pairing->after, after);
    struct changes *changes = &pairing->results->changes;
    if (!was.has_score || !now.has_score || was.score == now.score)
        return;
    changes->scores = arena_grow(&pairing->results->arena, changes->scores, changes->score_count,
                                 sizeof *changes->scores);
    changes->scores[changes->score_count++] =
        (struct score_change){after->name, was.score, now.score, now.max_score};
}

static void list_gone(const struct pairing *pairing, const struct candidate_result *before,
                      bool is_still_graded)
{
    const struct suite_result *suite = pairing->before;
    bool may_be_unselected = pairing->after && pairing->after->is_selection;
    for (size_t i = 0; i < suite->case_count; i++)
        if (pairing->is_kept[i] ? !is_still_graded : !may_be_unselected)
            add(pairing->results,
                (struct change){CHANGE_GONE, suite->name, before->name, suite->cases[i].name,
                                candidate_verdict_at(before, i), VERDICT_SKIP, ""});
}

static void pair_cases(struct pairing *pairing)
{
    SCOPED_MAP(earlier);
    for (size_t i = 0; i < pairing->before->case_count; i++)
        map_set(&earlier, bytes_of(pairing->before->cases[i].name), i);
    for (size_t i = 0; i < pairing->after->case_count; i++) {
        pairing->earlier_case[i] = ABSENT;
        if (map_get(&earlier, bytes_of(pairing->after->cases[i].name), &pairing->earlier_case[i]))
            pairing->is_kept[pairing->earlier_case[i]] = true;
    }
}

/* Candidates are matched by name, or else by path, since a file that is graded alone has another
 * name than it has in its folder. */
static void compare_suite(struct results *results, const struct suite_result *before,
                          const struct suite_result *after)
{
    static const struct suite_result nothing = {0};
    SCOPED_ARENA(arena);
    SCOPED(candidate_index_free) struct candidate_index index = {0};
    SCOPED_MAP(by_path);
    struct pairing pairing = {results, before ? before : &nothing, after ? after : &nothing, NULL,
                              NULL};
    before = pairing.before;
    after = pairing.after;
    pairing.earlier_case = arena_allocate(&arena, after->case_count, sizeof *pairing.earlier_case);
    pairing.is_kept = arena_allocate(&arena, before->case_count, sizeof *pairing.is_kept);
    pair_cases(&pairing);
    bool *is_still_graded =
        arena_allocate(&arena, before->candidate_count, sizeof *is_still_graded);
    candidate_index_fill(&index, before);
    for (size_t i = 0; i < before->candidate_count; i++)
        map_set(&by_path, bytes_of(before->candidates[i].path), i);
    for (size_t i = 0; i < after->candidate_count; i++) {
        const struct candidate_result *candidate = &after->candidates[i];
        size_t earlier = 0;
        bool is_found = candidate_index_find(&index, candidate, &earlier) ||
                        map_get(&by_path, bytes_of(candidate->path), &earlier);
        if (is_found)
            is_still_graded[earlier] = true;
        compare_present(&pairing, is_found ? &before->candidates[earlier] : NULL, candidate);
        compare_timings(&pairing, is_found ? &before->candidates[earlier] : NULL, candidate);
        compare_scores(&pairing, is_found ? &before->candidates[earlier] : NULL, candidate);
    }
    for (size_t i = 0; i < before->candidate_count; i++)
        if (is_still_graded[i] || !after->is_regrade)
            list_gone(&pairing, &before->candidates[i], is_still_graded[i]);
}

static size_t find_suite(const struct results *baseline, const bool *is_taken,
                         const struct suite_result *suite, bool is_only)
{
    /* Best first: both name and path, the name, the path. */
    for (unsigned wanted = 3; wanted > 0; wanted--) {
        for (size_t i = 0; i < baseline->suite_count; i++) {
            const struct suite_result *other = baseline->suites[i];
            unsigned likeness = (same_text(other->name, suite->name) ? 2U : 0U) +
                                same_text(other->path, suite->path);
            if (!is_taken[i] && likeness == wanted)
                return i;
        }
    }
    return is_only && baseline->suite_count == 1 ? 0 : ABSENT;
}

void baseline_compare(struct results *results, const struct results *baseline, const char *path)
{
    SCOPED(release_memory) bool *is_taken = must_allocate(baseline->suite_count, sizeof *is_taken);
    bool is_selection = false;
    results->changes.baseline = visible_line(&results->arena, path);
    for (size_t i = 0; i < results->suite_count; i++) {
        size_t earlier =
            find_suite(baseline, is_taken, results->suites[i], results->suite_count == 1);
        if (earlier != ABSENT)
            is_taken[earlier] = true;
        is_selection |= results->suites[i]->is_selection;
        compare_suite(results, earlier == ABSENT ? NULL : baseline->suites[earlier],
                      results->suites[i]);
    }
    for (size_t i = 0; i < baseline->suite_count; i++)
        if (!is_taken[i] && !is_selection)
            compare_suite(results, baseline->suites[i], NULL);
}
