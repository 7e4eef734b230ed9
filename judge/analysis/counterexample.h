/* A failing input as the record keeps it. */
#pragma once

#include "judge/analysis/stress.h"

void counterexample_describe(struct stress_result *result, struct arena *arena,
                             const struct task *task, const struct stress_target *target);
