/* The statistics, on fixed numbers. */
#include <criterion/criterion.h>

#include "judge/analysis/baseline.h"
#include "judge/analysis/sizes.h"
#include "judge/results/statistics.h"

/* The limits are those of published tables for the sign test. */
Test(statistics, the_interval_is_the_sign_tests)
{
    static const struct {
        size_t count;
        double risk, median, low, high;
    } rows[] = {{3, 0.05, 2, 1, 3},           {6, 0.05, 3.5, 1, 6},    {9, 0.05, 5, 2, 8},
                {20, 0.05, 10.5, 6, 15},      {20, 0.01, 10.5, 4, 17}, {100, 0.05, 50.5, 40, 61},
                {1000, 0.05, 500.5, 469, 532}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        double samples[1000];
        for (size_t j = 0; j < rows[i].count; j++)
            samples[j] = (double)(rows[i].count - j);
        struct estimate estimate = statistics_estimate(samples, rows[i].count, rows[i].risk);
        cr_expect(estimate.ns == rows[i].median && estimate.low_ns == rows[i].low &&
                      estimate.high_ns == rows[i].high,
                  "%zu samples: %g, %g to %g", rows[i].count, estimate.ns, estimate.low_ns,
                  estimate.high_ns);
    }
}

Test(statistics, ranks_see_through_rounds_that_were_slow_for_all)
{
    static const double machine[] = {1, 1.6, 1, 1, 1.6, 3, 1, 1.6, 1, 1, 1.6, 1};
    enum { ROUNDS = COUNT_OF(machine) };
    double base[ROUNDS], within_band[ROUNDS], slower[ROUNDS], erratic[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        base[i] = 100 * machine[i];
        within_band[i] = 100.5 * machine[i];
        slower[i] = 102 * machine[i];
        erratic[i] = (i % 3 ? 104 : 90) * machine[i];
    }
    base[3] = 900; /* one outlier changes nothing */
    struct series series[] = {
        {.samples = slower}, {.samples = within_band}, {.samples = base}, {.samples = erratic}};
    statistics_rank(series, 3, ROUNDS);
    cr_expect(series[0].rank == 2 && series[1].rank == 1 && series[2].rank == 1);
    cr_expect_float_eq(series[0].ratio, 1.02, 1e-9);
    cr_expect_float_eq(series[2].ratio, 1, 1e-9);
    cr_expect_float_eq(series[1].hidden_gap, 0.005, 1e-9);
    statistics_rank(series + 2, 2, ROUNDS);
    cr_expect_gt(series[2].hidden_gap + series[3].hidden_gap, 0.04);
    cr_expect(series[2].rank == 1 && series[3].rank == 1,
              "an interval that covers the gap is a tie");
    cr_expect(series[3].time.low_ns <= series[3].time.ns &&
              series[3].time.ns <= series[3].time.high_ns);
}

Test(statistics, the_exponent_comes_from_the_larger_sizes)
{
    struct growth_point points[] = {{1, {500, 500, 500}},
                                    {2, {500, 500, 500}},
                                    {10, {100, 100, 100}},
                                    {100, {1e4, 1e4, 1e4}},
                                    {1000, {1e6, 1e6, 1e6}}};
    struct growth growth = {.points = points, .point_count = COUNT_OF(points)};
    statistics_fit(&growth);
    cr_expect(growth.exponent == 2 && growth.low_exponent == 2 && growth.fitted_from == 10);
    points[3].time =
        (struct estimate){2e4, 2e4, 2e4}; /* the standard error is log10(2) / sqrt(3) */
    statistics_fit(&growth);
    cr_expect_float_eq(growth.high_exponent - growth.exponent, 12.706 * 0.30103 / 1.73205, 0.002);
    growth.point_count = 2;
    statistics_fit(&growth);
    cr_expect(!growth.has_exponent);
}

Test(statistics, sizes_may_be_left_to_follow)
{
    uint64_t sizes[GROWTH_MOST_SIZES];
    cr_expect(sizes_parse("8,16,…,1024", sizes) == 8 && sizes[5] == 256);
    cr_expect(sizes_parse("10, 20, ..., 50, 1e3", sizes) == 6 && sizes[3] == 40 &&
              sizes[5] == 1000);
    static const char *const wrong[] = {
        "", "8,4", "0,1", "8,...,64", "8,16,...", "8,16,...,100", "1,2,...,99", "1.5", "x"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        cr_expect_eq(sizes_parse(wrong[i], sizes), 0, "%s", wrong[i]);
}

static bool is_regression(struct timing before, struct timing after)
{
    struct case_info test = {.name = "1", .is_judged = true};
    struct case_result passed = {.verdict = VERDICT_AC, .has_run = true};
    struct candidate_result candidates[] = {
        {"a", "a", VERDICT_AC, "", .cases = &passed, .timing = &before},
        {"a", "a", VERDICT_AC, "", .cases = &passed, .timing = &after}};
    struct results runs[2] = {0};
    for (size_t i = 0; i < 2; i++)
        *results_add_suite(&runs[i]) = (struct suite_result){"s",
                                                             "s",
                                                             .cases = &test,
                                                             .case_count = 1,
                                                             .candidates = &candidates[i],
                                                             .candidate_count = 1};
    baseline_compare(&runs[1], &runs[0], "old");
    bool is = runs[1].changes.has_regression;
    results_free(&runs[0]);
    results_free(&runs[1]);
    return is;
}

Test(statistics, only_a_significant_slow_down_is_a_regression)
{
    const struct timing before = {{100, 98, 102}, .loop_ns = 2};
    cr_expect(is_regression(before, (struct timing){{130, 128, 132}, .loop_ns = 2}));
    cr_expect(!is_regression(before, (struct timing){{106, 105, 107}, .loop_ns = 2}));
    cr_expect(!is_regression(before, (struct timing){{130, 101, 160}, .loop_ns = 2}));
    cr_expect(!is_regression(before, (struct timing){{130, 128, 132}, .loop_ns = 2.6}),
              "the whole machine was slower");
    cr_expect(!is_regression(before, (struct timing){{50, 49, 51}, .loop_ns = 2}));
}
