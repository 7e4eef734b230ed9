/* Cases of a language that is executed and not loaded. What its runtime takes to start is measured
 * once, added to the limits, and taken off what a case is said to have used. */
#pragma once

#include "harness/run/runner.h"

/* `job` has the case's own arguments and limits; the row's command goes before those arguments. */
bool runtime_run(struct kit *kit, struct bay *bay, const struct job *job, size_t only,
                 struct outcome *outcome, struct error *error);
