/* The statistics of compare. Timings have outliers and more than one mode, so all of it rests on
 * order alone: medians, and intervals from the sign test. */
#pragma once

#include "judge/results/results.h"

/* The fewest rounds whose range is a 95% interval for the median. */
enum { FEWEST_ROUNDS = 6 };

/* These two sort the samples. */
double statistics_median(double *samples, size_t count);

/* The interval holds the true median but for a chance of at most `risk`; with too few samples for
 * that, it is their whole range. */
struct estimate statistics_estimate(double *samples, size_t count, double risk);

/* One candidate's time in each round. */
struct series {
    const double *samples;
    struct estimate time; /* these are results */
    double ratio;
    unsigned rank;
    double hidden_gap; /* the most that its tie may hide, as a share of the time */
};

/* Candidates are compared round by round, which cancels whatever slowed a whole round. */
void statistics_rank(struct series *series, size_t count, size_t rounds);

/* Fits time = c * size^exponent to the larger half of the sizes, where the constant costs have
 * faded. */
void statistics_fit(struct growth *growth);
