/* Finds a task's candidates where each is a whole project. */
#pragma once

#include "judge/grading/task.h"

/* Each path is one candidate. With no paths, each folder, archive or source in the suite's
 * solutions is one, as are those in a folder there that names a verdict. */
bool project_candidates_find(struct task *task, const struct words *paths, struct error *error);

/* The reference is read as any other project is. */
bool project_candidates_read_reference(struct task *task, struct error *error);
