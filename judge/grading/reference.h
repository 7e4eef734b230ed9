/* Answers from the suite's reference. A failure of it is a mistake in the suite. */
#pragma once

#include "judge/grading/task.h"

/* Gives the reference's answer to each case that has none, and checks the others against it. With
 * `deadline_us`, cases from some point on may be left without. */
bool reference_answer(struct task *task, struct test_case *cases, size_t count,
                      uint64_t deadline_us, struct arena *arena, struct error *error);

/* Draws and answers all of a task's cases. The answers are cached, like a build. */
bool reference_complete(struct task *task, struct error *error);
