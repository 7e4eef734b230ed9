#include "judge/results/json_values.h"

json_t *json_of_number(double number)
{
    bool is_whole = number > -1e15 && number < 1e15 && number == (double)(json_int_t)number;
    return is_whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *json_of_words(const struct words *words)
{
    json_t *array = json_array();
    for (size_t i = 0; i < words->count; i++)
        json_array_append_new(array, json_string(words->items[i]));
    return array;
}

json_t *json_of_fields(const struct fields *fields)
{
    json_t *object = json_object();
    for (size_t i = 0; i < fields->count; i++)
        json_object_set_new(object, fields->items[i].label, json_string(fields->items[i].text));
    return object;
}

void json_set_case_result(json_t *object, const struct case_result *result)
{
    json_object_set_new(object, "verdict", json_string(verdict_code(result->verdict)));
    json_object_set_new(object, "cpu_us", json_integer((json_int_t)result->cpu_us));
    json_object_set_new(object, "wall_us", json_integer((json_int_t)result->wall_us));
    json_object_set_new(object, "memory_kib", json_integer((json_int_t)result->memory_kib));
    json_object_set_new(object, "message", json_string(case_message(result)));
    if (result->explanation && result->explanation->fields.count)
        json_object_set_new(object, "details", json_of_fields(&result->explanation->fields));
}

void json_write(FILE *out, json_t *value, size_t flags)
{
    json_dumpf(must_have(value), out, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
}
