/* Making the inputs and answers that a package lacks, by its generators and its main solution. */
#pragma once

#include "judge/grading/task.h"

/* The task's cases then have files, which last as long as the task. */
bool preparing_complete(struct task *task, struct error *error);
