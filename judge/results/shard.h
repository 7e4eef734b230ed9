/* One of several parts of a run. */
#pragma once

#include "harness/base/basics.h"

enum { MOST_SHARDS = 1000 * 1000 };

/* A zeroed one is the whole run. */
struct shard {
    size_t number; /* from 1 */
    size_t count;
};

/* Runs are dealt out like cards, so no shard has two more than another, and slow ones spread. With
 * many candidates, most are dealt whole, so that each is compiled only once. */
static inline bool shard_has(struct shard shard, size_t candidate, size_t candidate_count,
                             size_t test, size_t case_count)
{
    if (shard.count == 0)
        return true;
    size_t whole =
        candidate_count >= 4 * shard.count ? candidate_count - candidate_count % shard.count : 0;
    size_t card = candidate < whole ? candidate : (candidate - whole) * case_count + test;
    return card % shard.count == shard.number - 1;
}
