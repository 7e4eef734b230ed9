/* A run's private folder. One that a killed run left behind is removed by the next. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"

struct scratch {
    const char *path;
    int lock_fd;
};

bool scratch_create(struct scratch *scratch, struct arena *arena, struct error *error);
void scratch_remove(struct scratch *scratch);
