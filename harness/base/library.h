/* Shared libraries that are loaded on first use: with what they depend on, each would add
 * milliseconds to the start of every run. */
#pragma once

#include "harness/base/error.h"

struct library_function {
    const char *name;
    size_t offset; /* of its pointer in the caller's table */
};

struct library {
    const char *need;       /* such as "reading archives needs libarchive" */
    const char *sonames[3]; /* tried in this order, up to a NULL */
    const struct library_function *functions;
    size_t function_count;
};

bool library_load(const struct library *library, void *table, struct error *error);
