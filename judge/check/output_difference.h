/* Showing where a program's output first differs from the expected text. */
#pragma once

#include "judge/check/judgement.h"

struct offsets {
    uint64_t expected;
    uint64_t got;
};

struct output_difference {
    struct offsets start; /* of the two words */
    struct offsets at;
};

void output_difference_explain(struct judgement *judgement, const struct text_rules *rules,
                               struct content expected, struct content got,
                               struct output_difference difference);
