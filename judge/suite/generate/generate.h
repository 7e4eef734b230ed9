/* Random inputs that keep a suite's constraints. A seed gives the same input on every machine. */
#pragma once

#include "harness/base/random.h"
#include "judge/suite/kind.h"

struct generation {
    uint64_t seed;
    size_t longest;     /* keeps every length to this where the constraints allow; 0 for no bound */
    bool is_at_longest; /* every length is the greatest that the constraints allow */
    size_t size;        /* unless 0, every row count, column count and length is this */
};

/* A call of one of the suite's functions. Fails, as a mistake in the suite, if the constraints seem
 * to allow none. */
bool generate_call(const struct suite *suite, size_t index, struct random *random,
                   struct generation generation, struct arena *arena, struct value *call,
                   struct error *error);

/* The constraint with its lengths overridden as `size` asks. */
struct constraint generate_resized(struct constraint constraint, struct type type, size_t size);

/* In atoms.c. Fills numbers, truths and characters, each of which is a VALUE_INTEGER (or a
 * number of the type's kind) on return. Each call picks its own density and range. */
void generate_atoms(struct random *random, const struct constraint *constraint, struct type type,
                    bool distinct, struct value *atoms, size_t count, size_t row_length);

/* How many different atoms there are, at most UINT32_MAX. */
uint64_t generate_variety(const struct constraint *constraint, struct type type);

/* In nodes.c. A linked structure with this many nodes, whose values are all 0. */
struct value generate_nodes(struct random *random, struct arena *arena, enum leaf leaf,
                            size_t count);
