/* Reads a suite from wherever it is kept. */
#pragma once

#include "judge/suite/suite.h"

/* From a YAML file, a folder of pairs or a problem package; the last two may be in an archive.
 * Reports every mistaken case, up to ten. Free the suite even after a failure. */
bool suite_load(struct suite *suite, const char *path, struct words shared_folders,
                struct error *error);
bool suite_load_text(struct suite *suite, const char *path, struct bytes text, struct error *error);
