/* A comparison's candidates in order, for the formats that list them. */
#pragma once

#include "judge/results/results.h"

/* Those that were timed, fastest first. The array ends with NULL, and is the caller's to free. */
const struct candidate_result **ranking_of(const struct suite_result *suite);

/* Such as "41.2 to 41.9 ns". */
const char *ranking_interval(struct arena *arena, struct estimate time);

/* What a reader should know of how it was timed; "" if nothing. */
const char *ranking_caveat(const struct timing *timing);

/* Its exponent, and where it dropped out. */
const char *ranking_growth(struct arena *arena, const struct growth *growth);
