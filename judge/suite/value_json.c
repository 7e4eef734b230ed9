#include "judge/suite/value_json.h"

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

static json_t *json_of_value(const struct value *value)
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

json_t *json_of_calls(struct arena *arena, const struct suite *suite, const struct value *calls)
{
    json_t *input = json_object();
    if (suite->kind == SUITE_FUNCTION) {
        const struct function *function = suite_function_of(suite, calls->items);
        for (unsigned slot = 1; slot <= function->signature.argument_count; slot++)
            json_object_set_new(input, function->signature.slots[slot].name,
                                json_of_value(call_argument(calls->items, function, slot)));
        return input;
    }
    json_t *names = json_array(), *arguments = json_array();
    for (const struct value *call = calls->items; call < calls->items + calls->count; call++) {
        json_array_append_new(
            names, json_string(suite_call_name(arena, suite, (size_t)call->items[0].integer)));
        json_array_append_new(arguments, json_of_value(&(struct value){VALUE_LIST, call->count - 1,
                                                                       .items = call->items + 1}));
    }
    json_object_set_new(input, "calls", names);
    json_object_set_new(input, "args", arguments);
    return input;
}

json_t *json_of_answers(const struct suite *suite, const struct value *answers)
{
    return json_of_value(suite->kind == SUITE_FUNCTION && answers->count ? answers->items
                                                                         : answers);
}
