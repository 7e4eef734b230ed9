/* A problem package's rules in stored results. */
#pragma once

#include "judge/results/json_values.h"

/* These give NULL where there are none. */
json_t *json_of_aggregations(const struct suite_result *suite);
json_t *json_of_expectations(struct expectations expectations);

/* Each takes what the above gave, or NULL. False if it is damaged. */
bool json_get_aggregations(json_t *list, struct arena *arena, struct suite_result *suite);
bool json_get_expectations(json_t *list, struct arena *arena, struct expectations *expectations);
json_t *json_of_grades(const struct suite_result *suite, const struct grade *grades);
bool json_get_grades(json_t *list, struct arena *arena, const struct suite_result *suite,
                     const struct grade **grades);
