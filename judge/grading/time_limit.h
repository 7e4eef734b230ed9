/* A package's time limit follows from its own solutions. */
#pragma once

#include "judge/grading/task.h"
#include "judge/results/results.h"

/* From all the package's cases, whichever are to be graded. The limit is cached, like a build. */
bool time_limit_derive(struct task *task, struct error *error);

/* Warns of each solution that comes closer to the limit than the package allows. That depends on
 * the machine, so it is no failure. The candidates still have their builds. */
void time_limit_check_margins(struct task *task, const struct suite_result *record);
