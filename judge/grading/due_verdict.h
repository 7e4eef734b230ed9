/* The verdict that one of a suite's own solutions should get. */
#pragma once

#include "judge/grading/candidate.h"

/* By a package's rules, or else by its folder. SKIP if nothing names one. */
enum verdict due_verdict_of(struct arena *arena, const struct suite *suite,
                            const struct candidate *candidate);
