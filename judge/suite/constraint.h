/* What a problem promises about one argument. */
#pragma once

#include "harness/value/type.h"
#include "harness/value/value.h"

/* Both ends are included. A long double holds every 64-bit integer. */
struct span {
    bool has_least, has_most;
    long double least, most;
};

/* How often one character or number occurs in the whole argument. */
struct tally {
    long double of; /* a character's code, or a number */
    struct span times;
};

struct constraint {
    struct span lengths[MOST_ARRAY_LEVELS + 1]; /* outermost first; a string or tree is a level */
    struct span values;
    const char *alphabet; /* NULL for any; of a board, the first is the blank square */
    const struct tally *tallies;
    size_t tally_count;
    bool distinct; /* these two are about the outermost items */
    bool sorted;
};

struct breach {
    size_t path[MOST_ARRAY_LEVELS + 2]; /* positions, outermost first */
    size_t depth;
    struct buffer cause;
};

/* `breach` may be NULL. */
bool constraint_holds(const struct constraint *constraint, struct type type,
                      const struct value *value, struct breach *breach);
void breach_free(struct breach *breach);

/* Levels that have a length: those of its arrays, and one for a string or a linked structure. */
static inline unsigned constraint_levels(struct type type)
{
    return type.depth + (type.leaf == LEAF_STRING || type.leaf >= LEAF_FIRST_NODE);
}

static inline bool span_holds(struct span span, long double number)
{
    return (!span.has_least || number >= span.least) && (!span.has_most || number <= span.most);
}

long double value_as_number(const struct value *value);

/* Drops any fraction. The number is within the range of some 64-bit type. */
struct value value_of_number(long double number);
