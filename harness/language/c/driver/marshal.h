/* Between the wire and the memory that a C function takes and returns. */
#pragma once

#include "harness/language/c/driver/channel.h"
#include "harness/language/c/driver/entry.h"

/* Under a sanitizer an array ends where its data ends. Otherwise zeroes follow, so that reading
 * one past the end gives the same outcome in every run. */
extern bool marshal_exactly;

void marshal_arguments(struct reader *reader, const struct rookjudge_function *function,
                       void *object, struct rookjudge_slot *slots);
void marshal_answer(struct writer *writer, const struct rookjudge_function *function,
                    struct rookjudge_slot *slots);

/* While this is set, arguments are cut from the zeroed memory there, and it moves on. */
extern char *marshal_pool;

void *marshal_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

static inline void *marshal_array(size_t count, size_t size)
{
    return marshal_allocate(count + !marshal_exactly, size);
}

/* Integers of 1, 2, 4 or 8 bytes. Both of our architectures put the low bytes first. */
static inline void store_integer(void *place, size_t size, int64_t integer)
{
    memcpy(place, &integer, size);
}

static inline int64_t extend_integer(uint64_t bits, size_t size, bool is_signed)
{
    unsigned spare = 64 - 8 * (unsigned)size;
    return is_signed ? (int64_t)(bits << spare) >> spare : (int64_t)(bits << spare >> spare);
}

static inline int64_t load_integer(const void *place, size_t size, bool is_signed)
{
    uint64_t bits = 0;
    memcpy(&bits, place, size);
    return extend_integer(bits, size, is_signed);
}

/* Of one item of an array that has `levels` levels, itself included. */
static inline size_t item_size(const struct rookjudge_shape *shape, unsigned levels)
{
    return levels == 1 && shape->leaf <= LEAF_CHAR ? shape->size : sizeof(void *);
}
