#include "judge/results/class_overview.h"

#include <math.h>

#include "judge/results/statistics.h"

const char *class_band_name(size_t band)
{
    static const char *const names[CLASS_BANDS] = {"0-9%",   "10-19%", "20-29%", "30-39%",
                                                   "40-49%", "50-59%", "60-69%", "70-79%",
                                                   "80-89%", "90-99%", "100%"};
    return names[band];
}

static size_t band_of(const struct summary *summary)
{
    if (summary->max_score <= 0 || summary->score <= 0)
        return 0;
    if (summary->score >= summary->max_score)
        return CLASS_BANDS - 1;
    /* 0.3 of 1 is a little less than three tenths in binary. */
    return smaller((uint64_t)(10 * summary->score / summary->max_score + 1e-9), CLASS_BANDS - 2);
}

static void add_scores(struct class_overview *overview, const struct suite_result *suite)
{
    SCOPED(release_memory) double *scores = must_allocate(suite->candidate_count, sizeof *scores);
    size_t count = 0;
    double total = 0;
    for (size_t i = 0; i < suite->candidate_count; i++) {
        struct summary summary = summary_of(suite, &suite->candidates[i]);
        overview->max_score = summary.max_score;
        if (!summary.has_score)
            continue;
        overview->not_built += suite->candidates[i].build == VERDICT_CE;
        size_t in_band = ++overview->bands[band_of(&summary)];
        overview->fullest_band = larger(overview->fullest_band, in_band);
        total += scores[count++] = summary.score;
    }
    overview->scored = count;
    if (!count)
        return;
    overview->mean = total / (double)count;
    if (overview->bands[CLASS_BANDS - 1] == count) /* whatever the sum lost on the way */
        overview->mean = fmax(overview->mean, overview->max_score);
    overview->median = statistics_median(scores, count);
}

struct verdict_counts {
    size_t of[VERDICT_COUNT];
};

static void count_result(struct hard_case *tally, struct verdict_counts *failures,
                         enum verdict verdict)
{
    if (!verdict_is_known(verdict))
        return;
    tally->tried++;
    if (verdict == VERDICT_AC)
        return;
    tally->failed++;
    if (++failures->of[verdict] > failures->of[tally->verdict])
        tally->verdict = verdict;
}

/* Ties stay in suite order. */
static void rank_case(struct class_overview *overview, struct hard_case tally)
{
    size_t place = overview->hard_count;
    while (place && overview->hard[place - 1].failed < tally.failed)
        place--;
    if (!tally.failed || place == CLASS_MOST_HARD_CASES)
        return;
    overview->hard_count = smaller(overview->hard_count + 1, CLASS_MOST_HARD_CASES);
    for (size_t i = overview->hard_count - 1; i > place; i--)
        overview->hard[i] = overview->hard[i - 1];
    overview->hard[place] = tally;
}

struct class_overview class_overview_of(const struct suite_result *suite)
{
    struct class_overview overview = {0};
    add_scores(&overview, suite);
    SCOPED(release_memory)
    struct hard_case *tallies = must_allocate(suite->case_count, sizeof *tallies);
    SCOPED(release_memory)
    struct verdict_counts *failures = must_allocate(suite->case_count, sizeof *failures);
    for (size_t student = 0; student < suite->candidate_count; student++) {
        for (size_t i = 0; i < suite->case_count; i++)
            count_result(&tallies[i], &failures[i], suite->candidates[student].cases[i].verdict);
        results_note_visit(suite);
    }
    for (size_t i = 0; i < suite->case_count; i++) {
        tallies[i].index = i;
        rank_case(&overview, tallies[i]);
    }
    return overview;
}
