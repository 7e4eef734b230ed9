/* The steps of running a case, for the rest of this folder. */
#pragma once

#include "harness/run/runner.h"

/* The worker's sandboxes for the kit's language, opened on first use. */
struct bay *worker_bay(struct worker *worker, const struct kit *kit);

/* It brings its own `build` or `run` script. */
bool entrant_is_scripted(const struct entrant *entrant);

/* The one that the entrant's cases run in. */
struct sandbox *worker_sandbox(struct worker *worker, const struct entrant *entrant);
struct job worker_job(const struct entrant *entrant, const struct test_case *test,
                      struct arena *arena);

/* Into the worker's observation, which has been forgotten. */
void worker_observe(struct worker *worker, const struct entrant *entrant, const struct job *job,
                    size_t value_count);
void observation_forget(struct observation *seen);

/* Within its limits, with the case's exit status, and with any function's result. */
bool observation_ended_well(const struct observation *seen, const struct test_case *test);
