#include "judge/analysis/counterexample.h"

#include <math.h>

#include "harness/suite/yaml_write.h"
#include "judge/results/json_values.h"

/* As it is, if it is UTF-8. */
static json_t *json_of_bytes(struct bytes text)
{
    json_t *string = json_stringn(text.data ? text.data : "", text.size);
    SCOPED_ARENA(arena);
    return string ? string : json_string(results_text(&arena, text, TEXT_LINES));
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

static json_t *json_of_calls(struct arena *arena, const struct suite *suite,
                             const struct value *calls)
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

static json_t *json_of_answers(const struct suite *suite, const struct value *answers)
{
    return json_of_value(suite->kind == SUITE_FUNCTION && answers->count ? answers->items
                                                                         : answers);
}

static json_t *json_of_finding(const struct suite *suite, const struct stress_finding *finding)
{
    const struct test_case *test = &finding->failing;
    if (suite->kind == SUITE_PROGRAM)
        return json_pack("{so so so}", "input", json_of_bytes(test->input), "expected",
                         json_of_bytes(test->expected), "got", json_of_bytes(finding->output));
    SCOPED_ARENA(arena);
    struct value calls = value_decoded(&arena, test->input),
                 expected = value_decoded(&arena, test->expected);
    return json_pack("{so so so}", "input", json_of_calls(&arena, suite, &calls), "expected",
                     json_of_answers(suite, &expected), "got",
                     json_of_answers(suite, &finding->answers));
}

void counterexample_describe(struct stress_result *result, struct arena *arena,
                             const struct suite *suite, const struct stress_finding *finding)
{
    SCOPED_BUFFER(yaml);
    yaml_write_case(&yaml, suite, &finding->failing, CASE_AS_ITEM, 2);
    result->failing_seed = finding->failing.seed;
    result->case_yaml = results_text(arena, buffer_bytes(&yaml), TEXT_LINES);
    result->counterexample = json_text(arena, json_of_finding(suite, finding));
    result->reduction =
        suite->generator ? "the smallest that failed"
                         : arena_printf(arena, "shrunk in %zu step%s%s", finding->shrinking_steps,
                                        text_plural(finding->shrinking_steps),
                                        finding->is_fully_shrunk ? "" : " until time ran out");
}
