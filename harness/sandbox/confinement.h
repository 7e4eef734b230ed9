/* The layers that work on this machine, and what all of a run's sandboxes share. */
#pragma once

#include <pthread.h>

#include "harness/sandbox/protocol.h"
#include "harness/sandbox/scratch.h"

enum sandbox_mode { SANDBOX_AUTO, SANDBOX_NAMESPACES, SANDBOX_LANDLOCK, SANDBOX_NONE };

struct confinement {
    unsigned layers;
    bool has_referee;
    _Atomic bool cannot_trace; /* as under a debugger, or with Yama at its strictest */
    uint64_t pass;
    bool refused_calls[SANDBOX_CALL_NUMBERS];
    int spawner_fd;
    const char *library_path; /* of the spawner as a library, once a host has needed it */
    struct scratch scratch;
    _Atomic unsigned sandboxes_made;
    pthread_mutex_t lock;
    struct buffer filters[16]; /* for each kind of job, made when first needed */
    struct arena arena;
};

/* Tries the layers by using them, and fails if none that `mode` allows works. Until
 * confinement_close, Ctrl-C and SIGTERM only make jobs fail; they take effect after it. */
struct confinement *confinement_open(enum sandbox_mode mode, struct error *error);
void confinement_close(struct confinement *confinement);

bool confinement_works(enum sandbox_mode mode, struct error *why_not);

/* NULL on failure. */
const char *confinement_spawner_library(struct confinement *confinement);

/* No data on failure. */
struct bytes confinement_filter(struct confinement *confinement, const struct spawner_setup *setup,
                                bool probes_sockets, struct error *error);

/* False, with the reason, if the layers cannot keep a job's processes from signalling others. */
bool confinement_holds_trees(const struct confinement *confinement, struct error *error);

void confinement_add_layer_names(const struct confinement *confinement, struct arena *arena,
                                 struct words *names);
