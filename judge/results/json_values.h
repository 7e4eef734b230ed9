/* Parts of the record as JSON, for the json format and for stored results alike. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "judge/results/results.h"

/* A whole number is written without a point. */
json_t *json_of_number(double number);
json_t *json_of_words(const struct words *words);
json_t *json_of_fields(const struct fields *fields);

/* Moves the members of one object into another, and releases the first. */
void json_set_members(json_t *object, json_t *members);

/* Adds the verdict, the measurements and any explanation. */
void json_set_case_result(json_t *object, const struct case_result *result);

/* Adds whichever of `id`, `late`, `note` and `warnings` the candidate has. */
void json_set_remarks(json_t *object, const struct candidate_result *candidate);
void json_set_stress_result(json_t *object, const struct stress_result *stress);

/* These release the value. */
const char *json_text(struct arena *arena, json_t *value);
void json_write(FILE *out, json_t *value, size_t flags);
