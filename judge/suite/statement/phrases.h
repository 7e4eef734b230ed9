/* What a statement's prose says of how answers are to be compared. */
#pragma once

#include "harness/base/arena.h"

/* Each sentence is NULL if there is none. */
struct phrases {
    const char *any_order;      /* of the answer */
    const char *doubtful_order; /* perhaps of something else, such as the moves */
    const char *several_answers;
    bool has_unordered_rows;
};

struct phrases phrases_of(struct arena *arena, const char *text);
