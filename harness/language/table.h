/* The languages that a submission may be in. Each is a folder here, and a row in table.c. */
#pragma once

#include "harness/compile/language.h"

/* Ends in NULL. Stored results' fingerprints follow this order, so a new one goes last. */
extern const struct language *const languages[];
extern const size_t language_count;

/* Not in `languages`: a folder with a "build" script, a "run" script, or both. */
extern const struct language language_scripts;

/* Not in `languages`: any folder, built by a build_spec's command and started by a run_spec's. */
extern const struct language language_project;

/* A language that a suite defines, for whole programs. `compile` may be empty. The strings are
 * borrowed. */
const struct language *language_define(struct arena *arena, const char *key, const char *extensions,
                                       const char *compile, const char *run);

/* NULL if the file is not source code that we know. */
const struct language *language_of(const char *path);

struct words language_keys(struct arena *arena);
