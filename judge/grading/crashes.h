/* Where C and C++ crashed. An ordinary build cannot tell, so the case is run again under the
 * sanitizers. That run gives only a line: the verdict and its message stay. */
#pragma once

#include "judge/grading/grading.h"

void crashes_locate(const struct task *task, struct suite_result *record,
                    const struct recording *recording);
