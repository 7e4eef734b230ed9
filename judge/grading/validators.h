/* A package's input validators, over its own cases. */
#pragma once

#include "judge/grading/task.h"

/* Adds to `faults` each input that a validator rejects, and each of data/invalid_input that none
 * does. A validator that cannot run here gets a warning. */
void validators_check(struct task *task, struct error *faults);
