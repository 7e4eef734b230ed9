/* Seeded random numbers (SplitMix64). Integers only, so they are the same on every machine. */
#pragma once

#include "harness/base/basics.h"

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* From 0 to `most`, both included. */
static inline uint64_t random_up_to(struct random *random, uint64_t most)
{
    uint64_t bits = random_next(random);
    return most == UINT64_MAX ? bits : bits % (most + 1);
}

static inline bool random_chance(struct random *random, unsigned percent)
{
    return random_up_to(random, 99) < percent;
}

/* From 0 to `most`, with each number of digits about as likely as any other. */
static inline uint64_t random_of_any_scale(struct random *random, uint64_t most)
{
    unsigned width = most ? 64 - (unsigned)__builtin_clzll(most) : 1;
    uint64_t ceiling = UINT64_MAX >> (63 - random_up_to(random, width - 1));
    return random_up_to(random, smaller(most, ceiling));
}
