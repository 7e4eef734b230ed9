/* What a file's name says: whether it is a case's input or its answer, and whose partner it is. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/map.h"

struct half {
    const char *path; /* below the folder */
    const char *name; /* of the case, if this is its input */
    const char *key;  /* of a plain sign: what its partner's is too */
    bool is_input;
    bool is_plain_sign; /* such a name is a test's even with no partner */
    bool is_paired;
    const struct half *answer; /* of an input; or NULL */
};

/* False if it can be neither. */
bool half_of(struct arena *arena, const char *path, struct half *half);

/* The unpaired half whose path is the input's with an answer's word for an input's, as out/2.ans is
 * for in/2.in; or NULL. `paths` gives each half's position. */
struct half *half_find_answer(const char *input, struct half *halves, const struct map *paths);
