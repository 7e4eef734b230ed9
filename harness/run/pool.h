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
    unsigned job_count;     /* as was asked for */
    unsigned worker_count;  /* those beyond that work only while others wait for a sleeper */
    pthread_rwlock_t quiet; /* shared by all work, and held alone for a second opinion on a time */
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

/* Warns if that is less than was asked for, and fails if the user's own limits are too low. */
bool pool_fit(const struct pool *pool, const struct pool_needs *needs, struct pool_width *width,
              struct error *error);

/* Binds the calling thread to the core that it is on, and starts the worker's jobs there too.
 * Or frees them again. Returns false if the system does not allow it. */
bool worker_pin(struct worker *worker, bool pins);
