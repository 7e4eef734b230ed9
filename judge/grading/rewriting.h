/* Answers that a test's own preparation writes afresh, such as this system's wording of an error.
 * That runs confined and apart from every candidate, so none can see or change what it writes. */
#pragma once

#include "judge/grading/task.h"

/* A command that fails leaves the stored answer. The task is open. */
bool rewriting_complete(struct task *task, struct error *error);
