/* A legacy package's own grader, which turns the results in a group into the group's. */
#pragma once

#include "judge/grading/grading.h"

/* Once all the cases have run. If the grader fails, the candidate is JE. */
void graders_run(struct task *task, struct suite_result *record, const struct recording *recording);
