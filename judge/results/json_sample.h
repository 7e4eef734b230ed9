/* An evaluation's parts of stored results. */
#pragma once

#include "judge/results/store_reader.h"

/* These give NULL for a zeroed one. */
json_t *json_of_evaluation_plan(const struct evaluation_plan *plan);
json_t *json_of_sample_origin(const struct sample_origin *origin);

/* Each takes what the above gave, or NULL. False if it is damaged. */
bool store_read_evaluation_plan(struct store_reader *reader, json_t *object,
                                struct evaluation_plan *plan);
bool store_read_sample_origin(struct store_reader *reader, json_t *object,
                              struct sample_origin *origin);
