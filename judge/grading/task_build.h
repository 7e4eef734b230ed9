/* The steps of building that opening a task takes. The others are in task.h. */
#pragma once

#include "judge/grading/task.h"

void task_enlist_helpers(struct task *task);
bool task_build_helpers(struct task *task, struct error *error);

/* All that those of them that are fitted to the pool would build on opening. */
void tasks_build_together(struct task *tasks, size_t count);
