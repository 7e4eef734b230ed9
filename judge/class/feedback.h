/* What a student is told, with nothing in it of any hidden case or of any other student. */
#pragma once

#include "judge/results/results.h"

const char *feedback_page(struct arena *arena, const struct suite_result *suite,
                          const struct candidate_result *candidate);
