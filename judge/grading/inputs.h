/* A package's input validators, over its own cases. */
#pragma once

#include "harness/run/runner.h"

/* Adds to `faults` each input that a validator rejects, and each of data/invalid_input that none
 * does. A validator that cannot run here gets a warning. */
void inputs_validate(const struct runner *runner, struct error *faults);
