/* Putting what the pipeline learns into the results record. */
#pragma once

#include "judge/check/judgement.h"
#include "judge/grading/task.h"
#include "judge/results/results.h"

/* Adds the task's suite to the record, with these cases and candidates, and nothing run yet. */
struct suite_result *record_begin(struct results *results, const struct task *task,
                                  const struct test_case *cases, size_t count,
                                  struct candidates candidates);

/* A judgement as the record keeps it. For a pass, `arena` may be NULL. */
struct case_result record_of_case(struct arena *arena, const struct suite *suite,
                                  struct judgement *judgement, const struct case_run *seen);

/* Notes whether, and why not, the candidate was built. */
void record_build(struct arena *arena, struct candidate_result *record, const struct suite *suite,
                  const struct candidate *candidate);
