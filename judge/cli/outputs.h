/* Where results go: standard output, and the files of -o. */
#pragma once

#include "judge/cli/command.h"

/* Before the work, so that none is lost to a mistyped folder. */
bool outputs_check(const struct options *options, struct error *error);

/* Writes all that it can, even after a failure. */
bool outputs_write(const struct options *options, const struct results *results,
                   struct error *error);

/* What the results come to. */
enum exit_status outputs_status(const struct results *results);
