/* What changed since an earlier run. */
#pragma once

#include "judge/results/results.h"

/* Sets results->changes. Suites, candidates and cases are matched by name. */
void baseline_compare(struct results *results, const struct results *baseline, const char *path);
