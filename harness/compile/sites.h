/* The lines of a build's allocations. Finding one starts addr2line, so each is remembered. */
#pragma once

#include "harness/compile/recipe.h"

/* A zeroed one is empty. Threads may share it. */
struct sites {
    pthread_mutex_t lock;
    struct site *items;
    size_t count;
};

/* For each address, gives its place as authorship_own_place does. `arena` holds all that `sites`
 * remembers, and is used only under its lock. */
bool sites_find(struct sites *sites, struct arena *arena, const struct artifact *artifact,
                struct sandbox_set *sandboxes, const uint64_t *addresses, size_t count,
                const char **places, struct error *error);
