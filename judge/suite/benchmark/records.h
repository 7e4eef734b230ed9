/* The objects of a JSON file, one at a time: JSON lines, an array or a lone object, plain or
 * gzipped. */
#pragma once

#include <jansson.h>

#include "harness/base/arena.h"
#include "harness/base/error.h"

struct record {
    const char *path;
    size_t line;
    json_t *object; /* it lasts only as long as the call that is given it */
    struct bytes text;
    struct error *error;
};

typedef void record_taker(void *context, const struct record *record);

/* Goes on past a mistake, so that several are shown at once. */
bool records_read(const char *path, record_taker *take, void *context, struct error *error);

/* Of a record's `text`. */
json_t *record_parse(struct bytes text, json_error_t *failure);

/* Reports it at the record's line, unless there are enough reports. Returns false. */
bool record_mistake(const struct record *record, const char *format, ...) PRINTF_LIKE(2);

/* It has no data unless the field is a string. */
struct bytes record_text(json_t *object, const char *key);

const char *record_field_names(struct arena *arena, json_t *object);
