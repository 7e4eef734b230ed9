/* What the driver tells the grader of a candidate's allocations. These frames may come anywhere in
 * a reply, even after its last values. An address is that of a call, in the candidate's file. */
#pragma once

#include <stdint.h>

enum {
    FRAME_HEAP_FAILURE = 'f', /* a uint64_t: the address of the allocation that was made to fail */
    FRAME_HEAP_TURNS = 't',   /* a uint64_t: how many allocations had a turn to fail */
    FRAME_HEAP_CRASH = 'c', /* a uint64_t: the signal that then ended one of a project's programs */
    FRAME_HEAP_LEAK = 'l',  /* struct heap_leak */
};

/* A turn is a run in which one allocation is made to fail. Each of the first allocations gets a
 * turn; after those, only the first at each call site does. */
enum { HEAP_FIRST_TURNS = 100, HEAP_MOST_TURNS = 200, HEAP_MOST_SITES = 4096 };

struct heap_leak {
    uint64_t address;
    uint64_t bytes;
    uint64_t blocks;
};

/* A project may have several programs. The top of an address says which, by its file's name. */
#define HEAP_MARK_BITS (UINT64_MAX << 40)

static inline uint64_t heap_mark_of(const char *path)
{
    uint64_t mark = 1;
    for (; *path; path++)
        mark = *path == '/' ? 1 : (mark + (unsigned char)*path) * 0x9e3779b97f4a7c15;
    return mark & HEAP_MARK_BITS;
}
