#include "judge/results/json_sample.h"

json_t *json_of_evaluation_plan(const struct evaluation_plan *plan)
{
    if (!plan->benchmark)
        return NULL;
    json_t *ks = json_array();
    for (size_t i = 0; i < MOST_KS && plan->ks[i]; i++)
        json_array_append_new(ks, json_integer(plan->ks[i]));
    return json_pack("{ss so}", "benchmark", plan->benchmark, "k", ks);
}

json_t *json_of_sample_origin(const struct sample_origin *origin)
{
    if (!origin->task)
        return NULL;
    return json_pack("{ss ss* sI so*}", "task", origin->task, "level", origin->level, "line",
                     (json_int_t)origin->line, "copy_of",
                     origin->is_copy ? json_pack("[II]", (json_int_t)origin->suites_back,
                                                 (json_int_t)origin->position)
                                     : NULL);
}

static uint32_t number_at(json_t *list, size_t index)
{
    return (uint32_t)json_integer_value(json_array_get(list, index));
}

bool store_read_evaluation_plan(struct store_reader *reader, json_t *object,
                                struct evaluation_plan *plan)
{
    for (size_t i = 0; i < MOST_KS; i++)
        plan->ks[i] = number_at(json_object_get(object, "k"), i);
    return !object || store_read_text(reader, object, "benchmark", TEXT_ONE_LINE, &plan->benchmark);
}

bool store_read_sample_origin(struct store_reader *reader, json_t *object,
                              struct sample_origin *origin)
{
    json_t *original = json_object_get(object, "copy_of");
    *origin = (struct sample_origin){
        .line = (uint32_t)json_integer_value(json_object_get(object, "line")),
        .is_copy = original != NULL,
        .suites_back = number_at(original, 0),
        .position = number_at(original, 1)};
    store_read_text(reader, object, "level", TEXT_ONE_LINE, &origin->level);
    return !object || store_read_text(reader, object, "task", TEXT_ONE_LINE, &origin->task);
}
