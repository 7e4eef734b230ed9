/* The blocks that the candidate has allocated and nobody has freed. Any thread may use it. */
#pragma once

#include "harness/base/basics.h"
#include "harness/value/heap_format.h"

struct block {
    char *start;
    size_t size;
    unsigned site; /* where it was allocated; 0 if the block is not in the ledger */
    bool is_kept;  /* it belongs to a result */
};

/* NULL until the first allocation. */
extern struct ledger *_Atomic ledger;

/* The number of the call that returns to this address: from 1, and below HEAP_MOST_SITES. It is 0
 * if there is no room for another. */
unsigned ledger_site(const void *address, bool *is_new);
const void *ledger_site_address(unsigned site);

/* Does nothing with a block that has no start or no site. */
void ledger_put(struct block block);

/* The same for a new block, whose start it returns. This and ledger_drop are the hot path. */
void *ledger_add(void *start, size_t size, unsigned site);

/* These take any pointer. */
struct block ledger_get(void *start);
struct block ledger_take(void *start);
void ledger_drop(void *start);

void ledger_visit(void (*visit)(void *context, struct block block), void *context);
