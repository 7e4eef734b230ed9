/* Reading a teacher's test files, with what they need from beside them. */
#pragma once

#include "judge/suite/suite.h"

/* After the suite's `headers` and `sources`. `path` is NULL for a file that the suite spells out.
 */
bool test_files_add(struct suite *suite, struct named_file file, const char *path,
                    struct error *error);

/* A suite of that one file, with no settings. */
bool test_files_read_suite(struct suite *suite, struct error *error);
