/* What the driver tells the grader of a candidate's allocations. These frames may come anywhere in
 * a reply, even after its last values. An address is that of a call, in the candidate's file. */
#pragma once

#include <stdint.h>

enum {
    FRAME_HEAP_FAILURE = 'f', /* a uint64_t: the address of the allocation that was made to fail */
    FRAME_HEAP_TURNS = 't',   /* a uint64_t: how many allocations had a turn to fail */
    FRAME_HEAP_LEAK = 'l',    /* struct heap_leak */
};

/* The first allocations each have a turn. After those, only the first at each place has one. */
enum { HEAP_FIRST_TURNS = 100, HEAP_MOST_TURNS = 200, HEAP_MOST_SITES = 4096 };

struct heap_leak {
    uint64_t address;
    uint64_t bytes;
    uint64_t blocks;
};
