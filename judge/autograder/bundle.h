/* Gradescope's autograder zip: its two scripts, rookjudge's source, and a suite with its files. */
#pragma once

#include "harness/archive/zip.h"
#include "harness/base/arena.h"
#include "harness/base/error.h"

/* Each submission will be graded with these options. The working folder changes meanwhile. */
bool bundle_make(struct zip *zip, const char *suite_path, const struct words *options,
                 struct error *error);
