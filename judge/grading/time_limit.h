/* A package's time limit follows from its own solutions. */
#pragma once

#include "harness/run/runner.h"
#include "judge/results/results.h"

/* Sets the limit in `suite`, which is the runner's, and says in `origin` where it comes from.
 * `cases` are all the package's, whichever are to be graded. The limit is cached, like a build. */
bool time_limit_derive(struct runner *runner, struct suite *suite, const struct test_case *cases,
                       size_t count, const char **origin, struct error *error);

/* Warns of each solution that comes closer to the limit than the package allows. That depends on
 * the machine, so it is no failure. */
void time_limit_check_margins(struct runner *runner, const struct suite_result *record,
                              struct entrant *entrants);
