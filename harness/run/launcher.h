/* The ways to start an artifact. */
#pragma once

#include "harness/run/run.h"

struct launcher {
    /* Adds what the artifact's own files lack. May be NULL. */
    bool (*stage)(struct sandbox *sandbox, const struct kit *kit, struct error *error);

    /* Completes the job and runs it. False after a fault. */
    bool (*run)(struct sandbox *sandbox, const struct run_spec *spec, struct job *job,
                struct run_result *result);
    bool works_in_copy; /* the artifact is put in the working folder, and not on the stage */
};

/* By enum launcher_kind. */
extern const struct launcher launchers[];
