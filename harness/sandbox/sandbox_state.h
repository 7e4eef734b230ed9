/* What the files behind sandbox.h share. */
#pragma once

#include "harness/sandbox/exchange.h"
#include "harness/sandbox/sandbox.h"

struct sandbox {
    struct confinement *confinement;
    struct sandbox_plan plan;
    uint64_t stage_mark;
    struct arena arena;
    const char *folder;
    const char *stage;
    const char *work;
    bool has_folders;
    bool work_is_used;
    bool work_is_new; /* to the spawner */
    pid_t spawner;
    int control_fd;
    bool is_hosted;
    bool host_has_failed;
    const struct sleep_listener *listener;
    struct staying_job staying;
    struct buffer staying_command;
};

bool sandbox_make_folders(struct sandbox *sandbox, struct error *error);

/* Kills the spawner's process group, which holds its jobs. The next job starts a new spawner. */
void sandbox_stop_spawner(struct sandbox *sandbox);
