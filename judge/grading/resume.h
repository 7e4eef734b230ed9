/* Knowing a run again: to go on with it, or to merge its shards. */
#pragma once

#include "judge/grading/task.h"
#include "judge/results/results.h"

/* Notes in the record all that its results depend on, apart from the machine. */
void resume_fingerprint(struct arena *arena, struct suite_result *record, const struct task *task);

/* Takes over what `earlier`, from the file `path`, knows of the candidates that have not changed.
 * It has to outlast the record. Faults of the grader are not taken over. */
bool resume_carry_over(struct suite_result *record, const struct suite_result *earlier,
                       const char *path, void (*warn)(const char *format, ...) PRINTF_LIKE(1),
                       struct error *error);
