/* Inputs for random cases: from the constraints, or else from the suite's generator. A failure of
 * that is a mistake in the suite, never a candidate's verdict. */
#pragma once

#include "judge/grading/task.h"
#include "judge/suite/generate/generate.h"

/* Gives the random cases among these their inputs, each from its own seed. */
bool generator_draw(struct task *task, struct test_case *cases, size_t count,
                    struct generation generation, struct arena *arena, struct error *error);
