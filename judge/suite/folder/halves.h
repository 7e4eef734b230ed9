/* What a file's name says: whether it is a case's input or its answer, and whose partner it is. */
#pragma once

#include "harness/base/arena.h"

struct half {
    const char *path; /* below the folder */
    const char *name; /* of the case, if this is its input */
    const char *key;  /* what its partner's is too */
    bool is_input;
    bool is_plain_sign; /* such a name is a test's even with no partner */
    bool is_paired;
};

/* False if it can be neither. */
bool half_of(struct arena *arena, const char *path, struct half *half);
