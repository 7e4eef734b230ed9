#include "judge/analysis/counterexample.h"

#include "judge/results/json_values.h"
#include "judge/suite/yaml/write.h"

static json_t *json_of_target(const struct suite *suite, const struct stress_target *target)
{
    const struct suite_kind *kind = suite->kind;
    return json_pack("{so so so}", "input", kind->json_of_input(suite, target->failing.input),
                     "expected", kind->json_of_answer(target->failing.expected), "got",
                     kind->json_of_answer(target->answer));
}

void counterexample_describe(struct stress_result *result, struct arena *arena,
                             const struct task *task, const struct stress_target *target)
{
    const struct suite *suite = task->suite;
    SCOPED_BUFFER(yaml);
    yaml_write_case(&yaml, suite, &target->failing, CASE_AS_ITEM, 2);
    result->failing_seed = target->failing.seed;
    result->case_yaml = visible_text(arena, buffer_bytes(&yaml), TEXT_LINES);
    result->counterexample = json_text(arena, json_of_target(suite, target));
    result->reduction = task->generator.submission.path
                            ? "the smallest that failed"
                            : arena_printf(arena, "shrunk in %zu step%s%s", target->shrinking_steps,
                                           text_plural(target->shrinking_steps),
                                           target->is_fully_shrunk ? "" : " until time ran out");
}
