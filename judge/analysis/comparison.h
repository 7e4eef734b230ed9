/* Adds timings, and growth with size, to a graded suite's record. */
#pragma once

#include "judge/analysis/race.h"
#include "judge/grading/task.h"

struct comparison {
    struct task *task;
    struct arena *arena; /* the record's */
    struct suite_result *record;

    uint64_t started_us;
    uint64_t budget_us;
};

/* Times the candidates that passed. One that fails when timed gets that failure as its verdict. */
bool comparison_time(struct comparison *comparison, uint64_t deadline_us);

/* Times the same candidates on inputs of each size, until the budget ends. */
bool comparison_grow(struct comparison *comparison, const uint64_t *sizes, size_t size_count,
                     struct error *error);

/* Shared by the two above. The race has a benchmark for each candidate that `enters`, in order, and
 * room for one more. */
struct race comparison_race(struct comparison *comparison, const bool *enters,
                            const struct test_case *cases, size_t case_count, uint64_t deadline_us);
void comparison_advise(struct comparison *comparison, const char *format, ...) PRINTF_LIKE(2);
