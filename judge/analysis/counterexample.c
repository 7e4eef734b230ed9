#include "judge/analysis/counterexample.h"

#include "judge/results/json_values.h"
#include "judge/suite/value_json.h"
#include "judge/suite/yaml/write.h"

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
