/* Trying a package's checker on the outputs that the package calls valid and invalid. */
#pragma once

#include "judge/grading/task.h"

void trial_outputs_check(struct task *task, struct error *faults);
