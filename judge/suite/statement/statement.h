/* The examples in a problem statement, as people paste it: English or Chinese, plain, Markdown or
 * the page's HTML. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"
#include "judge/suite/statement/phrases.h"

enum { STATEMENT_MOST_VALUES = 40 };

/* "nums = [1,2], k = 3" is two of these. */
struct stated_value {
    const char *name; /* or NULL */
    const char *yaml;
};

struct stated_values {
    struct stated_value items[STATEMENT_MOST_VALUES];
    size_t count;
    struct place place;
};

struct example {
    struct stated_values input; /* each has no place if it is missing */
    struct stated_values output;
};

struct statement {
    const char *title; /* or NULL */
    struct phrases phrases;
    struct example *examples;
    size_t example_count;
};

/* `text` is UTF-8 with plain line ends. It fails only by a fault of the machine. */
bool statement_read(struct arena *arena, struct bytes text, struct statement *statement,
                    struct error *error);
