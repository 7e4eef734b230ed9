/* Multi-pass problems: the validator may leave an input for one more run of the solution. */
#pragma once

#include "judge/check/case_run.h"

/* Whether there is one more. A validator that breaks the rules leaves a fault in `seen`. */
bool passes_plan_next(const struct suite *suite, const struct test_case *test,
                      struct case_run *seen, struct round *round);
