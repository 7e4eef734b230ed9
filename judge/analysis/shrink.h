/* Makes a failing input smaller and plainer, until no single step leaves it failing. */
#pragma once

#include "judge/suite/suite.h"

struct shrinker {
    const struct suite *suite;

    /* Is offered only inputs that keep the suite's rules. The last one that it accepts is the
     * result. */
    bool (*still_fails)(void *context, struct bytes input);
    void *context;
    uint64_t deadline_us; /* 0 for none */

    /* The shrinker's own. */
    struct arena arena;
    struct value calls;
    size_t steps;
    bool ran_out_of_time;
};

/* `input` is the encoded calls of a function or design suite. */
void shrink(struct shrinker *shrinker, struct bytes input);

/* For shrink_nodes.c. Each keeps the change only if the input still fails. */
bool shrink_try(struct shrinker *shrinker, struct value *place, struct value simpler);
/* The same for something that was made in a scratch arena. */
bool shrink_try_and_keep(struct shrinker *shrinker, struct value *place, struct value simpler);
void shrink_by_removing(struct shrinker *shrinker, struct value *sequence, size_t first_removable);
void shrink_number(struct shrinker *shrinker, struct value *number,
                   const struct constraint *constraint);
void shrink_nodes(struct shrinker *shrinker, struct value *nodes, enum leaf leaf,
                  const struct constraint *constraint);
