/* What stored results say of a class alone. */
#pragma once

#include <jansson.h>

#include "judge/results/results.h"

/* Each gives NULL where there is nothing to store. */
json_t *json_of_late_rule(struct late_rule rule);
json_t *json_of_work(const struct student_work *work);
json_t *json_of_adjustment(const struct adjustment *adjustment);

/* Each takes NULL for that too, and is false if the value is damaged. */
bool json_get_late_rule(json_t *value, struct late_rule *rule);
bool json_get_work(json_t *value, struct arena *arena, const struct student_work **work);
bool json_get_adjustment(json_t *value, struct arena *arena, const struct adjustment **adjustment);
