/* The job queue: builds entrants and runs each on the same cases, on all of a runner's workers. */
#pragma once

#include "harness/run/runner.h"

/* The hooks are called from several threads at once; any but `ran` may be NULL. */
struct batch {
    struct entrant *entrants;
    size_t entrant_count;
    const struct test_case *cases;
    size_t case_count;
    void *context;

    /* Before any of its cases. If it was not built, it has none. */
    void (*built)(void *context, size_t entrant);

    /* Returning false starts none of the entrant's later cases. All earlier ones are run. */
    bool (*ran)(void *context, size_t entrant, size_t test, const struct observation *seen);

    /* After its last case. */
    void (*finished)(void *context, size_t entrant);

    /* Has to be quick. An entrant none of whose cases is wanted is not even built. */
    bool (*wants)(void *context, size_t entrant, size_t test);
};

/* Returns early after an interrupt, with no hook called for what that cut short. */
void batch_run(struct runner *runner, const struct batch *batch);
