/* Timing candidates against each other, in interleaved rounds on one core. */
#pragma once

#include "judge/analysis/stopwatch.h"
#include "judge/results/statistics.h"

enum { MOST_ROUNDS = 1000 };

struct benchmark {
    struct stopwatch stopwatch; /* the caller sets its candidate and cases */
    bool has_dropped_out;       /* the stopwatch's failure says why */
    double samples[MOST_ROUNDS];
    double loop_samples[MOST_ROUNDS];
    size_t disagreements;
};

struct race {
    struct task *task;
    struct benchmark *benchmarks;
    size_t benchmark_count;
    uint64_t deadline_us;
    uint64_t started_us, budget_us; /* of the whole comparison, for showing progress */

    size_t rounds;
    bool was_pinned;
};

/* Runs until the deadline, but never fewer than FEWEST_ROUNDS unless it is interrupted. */
void race_run(struct race *race);
void race_free(struct race *race);

/* Ranks those of the first `count` benchmarks that finished. The other timings are left zeroed. */
void race_rank(struct race *race, size_t count, struct timing *timings);
