/* From a command line to tasks, and from their results to the reports. */
#pragma once

#include "judge/cli/outputs.h"
#include "judge/grading/pipeline.h"

/* Those at `paths` and those of --submission; with neither, the suite's own. */
bool tasks_find_candidates(struct task *task, const struct words *paths,
                           const struct options *options, struct error *error);

/* From the operands SUITE [CANDIDATE...]. */
bool tasks_load_one(struct task *task, const struct options *options, struct error *error);

/* Adds to outputs->results. False if there is nothing worth reporting. */
typedef bool task_work(struct task *task, struct pipeline *pipeline, struct outputs *outputs,
                       struct error *error);

task_work tasks_grade_one;

/* Does the work on each task in one pool, writes the reports, and returns what they come to. */
enum exit_status tasks_run(struct task *tasks, size_t count, const struct options *options,
                           task_work *work, struct error *error);
enum exit_status tasks_grade(struct task *tasks, size_t count, const struct options *options,
                             struct error *error);
