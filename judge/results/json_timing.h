/* A comparison's part of the record as JSON, and back. */
#pragma once

#include <jansson.h>

#include "judge/results/results.h"

/* The members `timing` and `growth`, where the candidate has them. */
void json_set_timings(json_t *object, const struct candidate_result *candidate);
bool json_get_timings(json_t *object, struct arena *arena, struct candidate_result *candidate);

json_t *json_of_comparison(const struct suite_result *suite);

/* `object` may be NULL. */
void json_get_comparison(json_t *object, struct arena *arena, struct suite_result *suite);
