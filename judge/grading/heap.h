/* The rules `leaks` and `failing_malloc`, on a case that has been run. */
#pragma once

#include "judge/grading/task.h"

/* Runs the case into the worker's case_run, with the `failing_turn` that is there. */
typedef void case_runner(struct task *task, struct worker *worker,
                         const struct candidate *candidate, const struct test_case *test);

/* Leaves the worker's case_run as it was, but for its `heap_fault` or a fault of the machine. */
void heap_check(struct task *task, struct worker *worker, struct candidate *candidate,
                const struct test_case *test, case_runner *run);
