/* The languages that candidates may be written in. */
#pragma once

#include "harness/base/arena.h"

struct language {
    const char *name;
    const char *extensions;        /* with their dots, separated by spaces */
    const char *compiler_variable; /* names the compiler, perhaps with flags */
    const char *compilers;         /* otherwise, the first of these that is there */
    const char *package;           /* on Debian */
};

extern const struct language language_c;

/* NULL if the file is not source code that we know. */
const struct language *language_of(const char *path);
