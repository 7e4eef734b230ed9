/* The small mistakes that people make, at each place in a source where they could be made. */
#pragma once

#include "harness/compile/language.h"

struct mutation {
    size_t offset;
    size_t size;
    const char *replacement;
    const char *change; /* in words */
    uint32_t line;
};

struct mutations {
    struct mutation *items;
    size_t count;
};

/* In the order of the text. No mutation moves a line, or touches a comment or a string alone. */
struct mutations mutations_of(struct arena *arena, struct bytes text,
                              const struct language *language);
