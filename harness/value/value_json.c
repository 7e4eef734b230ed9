#include "harness/value/value_json.h"

#include <math.h>

#include "harness/base/text.h"

json_t *json_of_bytes(struct bytes text)
{
    json_t *string = json_stringn(text.data ? text.data : "", text.size);
    if (string)
        return string;
    SCOPED_BUFFER(visible);
    text_add_visible(&visible, text, TEXT_LINES);
    return json_string(buffer_text(&visible));
}

json_t *json_of_value(const struct value *value)
{
    if (value->kind == VALUE_NULL || value->kind == VALUE_BOOL)
        return value->kind == VALUE_NULL ? json_null() : json_boolean(value->integer);
    if (value->kind == VALUE_INTEGER)
        return json_integer(value->integer);
    if (value->kind == VALUE_REAL && isfinite(value->real))
        return json_real(value->real);
    if (value->kind == VALUE_STRING)
        return json_of_bytes(value_bytes(value));
    if (value->kind == VALUE_LIST) {
        json_t *array = json_array();
        for (size_t i = 0; i < value->count; i++)
            json_array_append_new(array, json_of_value(&value->items[i]));
        return array;
    }
    SCOPED_BUFFER(text); /* a number that JSON readers cannot hold */
    value_print(&text, value, SIZE_MAX);
    return json_string(buffer_text(&text));
}
