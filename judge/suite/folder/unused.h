/* Tells of the files in a test folder that no case uses. */
#pragma once

#include "judge/suite/suite.h"

/* One warning for all of `names`, which are below `folder`. It leaves out what is plainly no test:
 * documents, solutions and the suite's own files. */
void unused_warn(struct suite *suite, const char *folder, const struct words *names);
