#include "harness/base/basics.h"

#include <stdio.h>
#include <time.h>

void *must_have(void *allocation)
{
    if (!allocation) {
        fputs("rookjudge: out of memory\n", stderr);
        _exit(3);
    }
    return allocation;
}

void *must_allocate(size_t count, size_t size)
{
    return must_have(calloc(larger(count, 1), larger(size, 1)));
}

void *must_resize(void *memory, size_t count, size_t size)
{
    return must_have(reallocarray(memory, larger(count, 1), size));
}

void *must_grow(void *items, size_t count, size_t size)
{
    bool full = (count & (count - 1)) == 0;
    return full || !items ? must_resize(items, 2 * count, size) : items;
}

uint64_t monotonic_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * SECOND_US + (uint64_t)now.tv_nsec / 1000;
}
