/* grade --watch. Each round is a child process, so that a newer save can cut it short. */
#pragma once

#include "judge/cli/command.h"

/* Returns only if it cannot go on; otherwise a signal ends it. */
enum exit_status watch_and_grade(const struct options *options, struct error *error);
