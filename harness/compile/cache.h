/* Products kept between runs. The cache only ever saves time: an entry that is missing, damaged,
 * half written or out of date is a miss, so runs need no locks to share it. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/digest.h"
#include "harness/compile/product.h"

struct cache {
    const char *folder; /* NULL: nothing is kept */
    uint64_t most_bytes;
    const char *unreadable_size; /* $ROOKJUDGE_CACHE_SIZE, if that is not a size */
    _Atomic unsigned written_shards;
    _Atomic int write_errno; /* of the last write that failed */
};

/* Under $XDG_CACHE_HOME, with the size that $ROOKJUDGE_CACHE_SIZE gives. */
void cache_open(struct cache *cache, struct arena *arena);

/* A miss too if one of the entry's dependencies has changed since it was stored. */
bool cache_get(const struct cache *cache, const struct digest *key, struct product *product);
void cache_put(struct cache *cache, const struct digest *key, const struct product *product);

/* Drops the entries that were used longest ago, until the rest fit. */
void cache_trim(struct cache *cache);
