/* The workers of a whole run. Each keeps its sandboxes for whatever needs the same ones next. */
#pragma once

#include "harness/compile/build.h"

struct pool_options {
    unsigned jobs; /* 0: one for each core */
    bool no_cache;
    enum sandbox_mode sandbox;
    void (*warn)(const char *format, ...) PRINTF_LIKE(1);
};

struct worker {
    struct pool *pool;
    size_t position;
    struct sandbox_set sandboxes;
};

struct pool {
    struct pool_options options;
    struct confinement *confinement;
    struct builder builder;
    struct worker *workers;
    unsigned job_count;    /* the number of workers that was asked for */
    unsigned worker_count; /* any beyond `job_count` are spares, for when a run only sleeps */
    /* All work holds this for reading. A run that is timed again holds it alone. */
    pthread_rwlock_t quiet;
};

/* NULL if no sandbox works. */
struct pool *pool_open(const struct pool_options *options, struct error *error);
void pool_close(struct pool *pool);

/* The most that one worker will need. */
struct pool_needs {
    struct job_limits limits;
    uint64_t resident_bytes; /* with a runtime's or a sanitizer's own */
    struct tool_limits compiling;
    bool is_sanitized;
    bool has_helpers;
};

/* How much may go on at one time. */
struct pool_width {
    unsigned workers;
    unsigned builds;
    unsigned with_sleepers;
};

/* Sets `width`, and warns if it is less than was asked for. Fails if the user's own limits (ulimit)
 * are too low. */
bool pool_fit(const struct pool *pool, const struct pool_needs *needs, struct pool_width *width,
              struct error *error);

/* With `pins`, binds the calling thread and the worker's jobs to the thread's present core;
 * without, frees them. Returns false if the system does not allow it. */
bool worker_pin(struct worker *worker, bool pins);
