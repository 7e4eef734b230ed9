/* A suite and its candidates, as the command line asks for them. */
#pragma once

#include "judge/cli/command.h"

struct task {
    struct suite suite;
    struct candidates candidates;
};

/* Applies --limit. With no paths, the candidates are the suite's own solutions. */
bool task_load(struct task *task, const char *suite_path, const struct words *candidate_paths,
               const struct options *options, struct error *error);
void task_free(struct task *task);

/* Keeps the cases that --case names. Each pattern has to match in at least one of the tasks. */
bool tasks_select_cases(struct task *tasks, size_t count, const struct options *options,
                        struct error *error);

/* Grades them all, writes the reports, and returns what they come to. */
enum exit_status tasks_grade(struct task *tasks, size_t count, const struct options *options,
                             struct error *error);
