/* The steps of running a case, for the code that runs a checker or an interactor beside it. */
#pragma once

#include "harness/run/runner.h"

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
