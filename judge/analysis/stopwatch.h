/* One timing of one candidate over some cases, with every answer checked. */
#pragma once

#include "harness/base/map.h"
#include "judge/grading/case.h"
#include "judge/results/results.h"

/* From the best way to time a function to the one that any right solution can bear. */
enum stopwatch_way {
    WAY_POOLED,    /* arguments are restored between passes */
    WAY_ALLOCATED, /* they are made anew, for a solution that frees them */
    WAY_EACH_CALL, /* and each result is read at once, for one that returns a static buffer */
    WAY_FRESH,     /* one case in each process */
    WAY_PROGRAM,
};

struct stopwatch {
    struct task *task;
    struct worker *worker;
    struct candidate *candidate;
    const struct test_case *cases;
    size_t case_count;

    enum stopwatch_way way;
    size_t cases_per_process;
    uint32_t passes;
    struct map approved; /* the inputs and answers that the suite's checker has accepted */
    struct arena arena;

    /* Of the latest reading. */
    double ns;      /* for one call */
    double loop_ns; /* the empty loop's time, already subtracted from `ns` */
    bool clocks_disagree;
    struct judgement failure;
    size_t failed_case;
};

/* Finds the best way that gives right answers, and how many passes fill a process's share of time.
 * False if there is none; `failure` then says what went wrong in the last. */
bool stopwatch_prepare(struct stopwatch *stopwatch);

/* False if it failed in the way that was chosen. */
bool stopwatch_read(struct stopwatch *stopwatch, uint64_t seed);

/* After such a failure: prepares the next way. False if there is none. */
bool stopwatch_fall_back(struct stopwatch *stopwatch);
void stopwatch_free(struct stopwatch *stopwatch);

enum timing_method stopwatch_method(const struct stopwatch *stopwatch);
