/* Running a candidate on a case: the candidate itself, and then whatever checks it. */
#pragma once

#include "judge/check/judgement.h"
#include "judge/grading/task.h"

/* The result lasts until the worker's next case. The first time that a solution runs out of time,
 * the case is run again with nothing beside it. */
const struct case_run *case_run(struct task *task, struct worker *worker,
                                struct candidate *candidate, const struct test_case *test);

/* Is called one at a time, in any order. Returning false starts none of the later cases. */
typedef bool case_ran(void *context, size_t index, const struct case_run *seen);

/* On all the task's workers. The candidate has been built. */
void case_run_all(struct task *task, struct candidate *candidate, const struct test_case *cases,
                  size_t count, case_ran *ran, void *context);

/* The artifact and the limits of any run of this candidate, which has been built. */
struct run_spec case_spec(const struct task *task, const struct candidate *candidate,
                          const struct artifact *artifact);

/* The worker's own, emptied. */
struct case_run *case_run_start(struct task *task, const struct worker *worker);
void case_run_free(struct case_run *seen);

/* At either of its limits. */
bool case_ran_out_of_time(const struct case_run *seen);
