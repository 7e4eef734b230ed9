/* Two programs that talk to each other: a solution and an interactor. */
#pragma once

#include "harness/run/run.h"

#define INTERACTION_MOST_BYTES (64 * MIB)

enum stall {
    STALL_NONE,
    STALL_DEADLOCK, /* each side was reading from the other */
    STALL_OF_SOLUTION,
    STALL_OF_INTERACTOR,
    STALL_FLOOD, /* the solution wrote more than INTERACTION_MOST_BYTES */
};

struct party {
    const struct run_spec *spec;
    struct sandbox *sandbox; /* from run_stage */
    struct run_result *result;
    /* Whether it ended in a way that gives the other side reason to go on. */
    bool (*ended_well)(const struct run_result *result, const void *context);
    const void *context;
};

struct interaction_result {
    enum stall stall;
    bool interactor_ended_first; /* on what the solution wrote, and not for the lack of more */
};

struct interaction_result interaction_run(struct worker *worker, const struct party *solution,
                                          const struct party *interactor);
