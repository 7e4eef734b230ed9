/* Values as JSON. */
#pragma once

#include <jansson.h>

#include "harness/value/value.h"

/* As it is, if it is UTF-8; otherwise with escapes. */
json_t *json_of_bytes(struct bytes text);

json_t *json_of_value(const struct value *value);
