/* A package's input validators, over its own cases. */
#pragma once

#include "judge/grading/task.h"

/* Adds to `faults` each input that a validator rejects, and each of data/invalid_input that none
 * does. So it does a validator that is broken. One that needs what this machine lacks gets a
 * warning, if another can run, and so does one in a language that is not supported. */
void validators_check(struct task *task, struct error *faults);
