/* Adds timings, and growth with size, to a graded suite's record. */
#pragma once

#include "judge/analysis/race.h"
#include "judge/grading/oracle.h"

struct comparison {
    struct oracle *oracle;
    struct arena *arena; /* the record's */
    struct suite_result *record;
    struct entrant *entrants; /* one for each of the record's candidates */
    uint64_t started_us;
    uint64_t budget_us;
    void (*on_progress)(size_t done, size_t total);
};

/* Times the candidates that passed. One that fails when timed gets that failure as its verdict. */
bool comparison_time(struct comparison *comparison, uint64_t deadline_us, struct error *error);

/* Times those again on inputs of each size, until the budget ends. */
bool comparison_grow(struct comparison *comparison, const uint64_t *sizes, size_t size_count,
                     struct error *error);

/* For both: a race with a lane for each candidate that `enters`, in order, and room for one more.
 */
struct race comparison_race(struct comparison *comparison, const bool *enters,
                            const struct test_case *cases, size_t case_count, uint64_t deadline_us);
void comparison_advise(struct comparison *comparison, const char *format, ...) PRINTF_LIKE(2);
