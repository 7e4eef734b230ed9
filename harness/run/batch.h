/* The job queue: builds some programs and gives each the same runs, on a pool's workers. */
#pragma once

#include "harness/run/pool.h"

/* The hooks are called from several threads at once. The last two may be NULL. */
struct batch {
    size_t program_count;
    size_t run_count;
    struct pool_width width;
    void *context;

    /* Returning false gives the program no runs. */
    bool (*build)(void *context, struct worker *worker, size_t program);

    /* Returning false starts none of the program's later runs. All earlier ones are made. */
    bool (*run)(void *context, struct worker *worker, size_t program, size_t run);

    /* After its last run. */
    void (*finished)(void *context, size_t program);

    /* Has to be quick. A program none of whose runs is wanted is not even built. */
    bool (*wants)(void *context, size_t program, size_t run);
};

/* Returns early after an interrupt. */
void batch_run(struct pool *pool, const struct batch *batch);
