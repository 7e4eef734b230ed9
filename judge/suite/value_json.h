/* A case's values as JSON, for a checker and for a counterexample. */
#pragma once

#include <jansson.h>

#include "judge/suite/suite.h"

/* As it is, if it is UTF-8; otherwise with escapes. */
json_t *json_of_bytes(struct bytes text);

/* An object of the arguments; for a design problem, of `calls` and `args`. */
json_t *json_of_calls(struct arena *arena, const struct suite *suite, const struct value *calls);
json_t *json_of_answers(const struct suite *suite, const struct value *answers);
