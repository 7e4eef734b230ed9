/* Tables of suites and C files, kept in judge/tests/data/NAME.txt so that they read as they would
 * be typed. A line "@@ KIND TITLE: WORDS" starts each sample, and the words may be left out. */
#pragma once

#include "judge/tests/support.h"

struct sample {
    const char *kind;
    const char *title;
    const char *words;
    const char *text;
    const char *place; /* of its heading, for a failure to cite */
};

/* The last one has no kind. */
const struct sample *samples_read(const char *name);

/* A sample of the kind "suite" is followed by candidates. The kind of each is the verdict that it
 * has to get, for a reason that holds its words. `compiler` may be NULL for the usual one. */
void samples_expect_verdicts(const char *name, const char *compiler, const char *options);

/* The same, for the candidates whose title starts with this extension and a space. */
void samples_expect_verdicts_in(const char *name, const char *extension, const char *options);

/* Skips the test if the toolchain for such files is not installed. */
void samples_need_language(const char *extension);

/* Skips the test if clang is not installed. */
void samples_need_clang(void);
