/* Running a task's candidates on its cases, into the results record. */
#pragma once

#include "judge/grading/task.h"
#include "judge/results/store.h"

/* Where a run's results go. */
struct recording {
    struct results *results;
    struct store *store; /* gets each result as it comes */
    bool keeps_builds;   /* the candidates will be run again */
};

/* Runs the shard's cases that the record has no result for. Fails only for a mistake in the suite
 * that shows when compiling. Faults are JE verdicts. */
bool grading_run(struct task *task, struct suite_result *record, const struct recording *recording,
                 struct error *error);
