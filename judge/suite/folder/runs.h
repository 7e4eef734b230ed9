/* Cases that are commands: NAME.run, with NAME.out, NAME.err and NAME.rc for its answers. */
#pragma once

#include "judge/suite/suite.h"

/* Whether some NAME.run among a folder's `files` has an answer beside it. */
bool runs_are_among(const struct words *files);

/* As pairs_add_cases, for those `files` of the folder. A suite with no `build` or `run`
 * becomes a project that is built in the usual way. */
bool runs_add_cases(struct suite *suite, const char *folder, const struct words *files,
                    const char *prefix, const struct test_case *model, struct error *error);
