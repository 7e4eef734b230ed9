/* The options that are about who is in a class: --adjust, --gradebook, --student and --unpack. All
 * is checked before anything is graded or written. */
#pragma once

#include "judge/cli/outputs.h"

/* These leave only the chosen students in the task, or in the stored results. */
bool classwork_of_task(struct outputs *outputs, struct task *task, struct error *error);
bool classwork_of_results(struct outputs *outputs, struct error *error);
