/* The runs that a package does not need, since their results are known or cannot matter. */
#pragma once

#include "judge/grading/task.h"
#include "judge/results/results.h"

/* Packages link one test into several groups. For each case, this gives the nearest earlier one
 * with the very same files and arguments, or else the case's own position. NULL for a suite that
 * is no package. */
size_t *shortcuts_find_twins(struct arena *arena, const struct suite *suite,
                             const struct test_case *cases, size_t count);

/* The result that a case has without being run; or NULL. */
const struct case_result *shortcuts_result(const struct task *task,
                                           const struct suite_result *record, const size_t *twins,
                                           size_t candidate, size_t test);

/* Whether verify leaves this case out, since the one at `failed` ran out of time. */
bool shortcuts_leave_out(const struct task *task, const struct candidate_result *candidate,
                         size_t failed, size_t test);
