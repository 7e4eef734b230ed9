/* The files to be graded. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"

struct candidate {
    const char *name; /* unique in its list */
    const char *path;
};

struct candidates {
    struct candidate *items;
    size_t count;
};

/* Each path is a source file, or a folder in which every source file is one candidate. */
bool candidates_find(struct arena *arena, const struct words *paths, struct candidates *found,
                     struct error *error);
