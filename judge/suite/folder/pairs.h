/* Cases that are files: an input with its answer, named in any of the ways that halves.c knows. */
#pragma once

#include "judge/suite/suite.h"

/* Adds a copy of `model` for each input at any depth, in natural order, with `prefix` before its
 * name. A file that no case uses gets a warning. A folder of NAME.run files is read as runs.h says.
 */
bool pairs_add_cases(struct suite *suite, const char *folder, const char *prefix,
                     const struct test_case *model, struct error *error);

bool pairs_read_suite(struct suite *suite, const char *folder, struct error *error);

/* The subfolder that holds such a suite's own solutions; or NULL. */
const char *pairs_solutions(struct arena *arena, const char *folder);
