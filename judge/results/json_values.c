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

void json_set_members(json_t *object, json_t *members)
{
    json_object_update(object, members);
    json_decref(members);
}

void json_set_case_result(json_t *object, const struct case_result *result)
{
    json_object_set_new(object, "verdict", json_string(verdict_code(result->verdict)));
    json_object_set_new(object, "cpu_us", json_integer((json_int_t)result->cpu_us));
    json_object_set_new(object, "wall_us", json_integer((json_int_t)result->wall_us));
    json_object_set_new(object, "memory_kib", json_integer((json_int_t)result->memory_kib));
    json_object_set_new(object, "message", json_string(case_message(result)));
    if (result->explanation && result->explanation->has_score)
        json_object_set_new(object, "score", json_of_number(result->explanation->score));
    if (result->explanation && result->explanation->place)
        json_object_set_new(object, "place", json_string(result->explanation->place));
    if (result->explanation && result->explanation->fields.count)
        json_object_set_new(object, "details", json_of_fields(&result->explanation->fields));
}

void json_set_remarks(json_t *object, const struct candidate_result *candidate)
{
    json_set_members(object, json_pack("{ss* so* ss* ss*}", "id", candidate->student_id, "late",
                                       candidate->is_late ? json_true() : NULL, "note",
                                       candidate->note, "warnings", candidate->warnings));
}

void json_set_stress_result(json_t *object, const struct stress_result *stress)
{
    json_t *search = json_pack("{sI sI}", "seed", (json_int_t)stress->first_seed, "inputs",
                               (json_int_t)stress->inputs_tried);
    json_object_set_new(object, "stress", search);
    if (!stress->case_yaml)
        return;
    json_set_members(search,
                     json_pack("{sI ss ss ss* so*}", "failing_seed",
                               (json_int_t)stress->failing_seed, "reduction", stress->reduction,
                               "case", stress->case_yaml, "saved_in", stress->saved_in,
                               "for_folder", stress->is_for_folder ? json_true() : NULL));
    json_object_set_new(object, "counterexample",
                        json_loads(stress->counterexample, JSON_ALLOW_NUL, NULL));
}

const char *json_text(struct arena *arena, json_t *value)
{
    SCOPED(release_memory) char *text = must_have(json_dumps(must_have(value), JSON_ENSURE_ASCII));
    json_decref(value);
    return arena_text(arena, bytes_of(text));
}

void json_write(FILE *out, json_t *value, size_t flags)
{
    json_dumpf(must_have(value), out, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
}
