/* A digest of code that comments, layout and names do not change. Code is cut into pieces, each a
 * function or a declaration, so that given pieces can be left out and the rest come in any order.
 */
#pragma once

#include "harness/base/map.h"
#include "judge/suite/suite.h"

/* The pieces that every student was handed. A zeroed one is empty. */
struct given_code {
    struct arena arena;
    struct map pieces;
};

void given_code_add(struct given_code *given, struct named_files files);
void given_code_free(struct given_code *given);

/* NULL for so little code that anyone would write the same. */
const char *likeness_of(struct arena *arena, const struct given_code *given,
                        struct named_files files);
