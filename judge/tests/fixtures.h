/* Small suites and solutions that several test files use. */
#pragma once

#include "judge/tests/support.h"

#define DOUBLING "function: int twice(int n)\n"
#define DOUBLING_CASES \
    "cases:\n  - {name: one, n: 1, expected: 2}\n  - {name: two, n: 2, expected: 4}\n"
#define DOUBLES "int twice(int n) { return 2 * n; }\n"
#define SQUARES "int twice(int n) { return n * n; }\n"  /* right only for 0 and 2 */
#define ADDS_ONE "int twice(int n) { return n + 1; }\n" /* right only for 1 */

/* A member of the first candidate, as compact JSON. */
static inline const char *json_at(struct run run, const char *key, const char *inner_key)
{
    json_t *value = json_object_get(json_object_get(candidate_named(run, NULL), key), inner_key);
    SCOPED(release_memory)
    char *text = value ? json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    return format("%s", text ? text : "(missing)");
}
