/* Products that many builds of one run need. The first thread to want one makes it, and the others
 * wait for that. It stands before the cache, and works without one. */
#pragma once

#include <pthread.h>

#include "harness/compile/cache.h"

/* Set the first three, and leave the rest zeroed. */
struct memo {
    struct cache *cache;
    pthread_mutex_t lock;
    pthread_cond_t fulfilled;
    struct memo_entry {
        struct digest key;
        bool is_claimed;
        uint64_t last_use;
        struct product product;
    } entries[32];
    uint64_t uses;
};

/* False with a copy of the product. True if the caller is to make it, and call memo_fulfil. */
bool memo_claim(struct memo *memo, const struct digest *key, struct product *product);

/* A product that is not built is not kept. */
void memo_fulfil(struct memo *memo, const struct digest *key, const struct product *product);
void memo_free(struct memo *memo);
