/* Starts a spawner, from which every confined process is forked. */
#pragma once

#include <sys/types.h>

#include "harness/base/error.h"

struct launch {
    int program_fd;
    const char *const *host; /* a command in place of that program; or NULL */
    int control_fd;
    bool new_namespaces;
    uint64_t stack_bytes;
    const char *const *environment;
};

/* The new process leads a session of its own. Returns -1 on failure. */
pid_t launch_spawner(const struct launch *launch, struct error *error);
