#include "judge/kinds/calls.h"

#include "judge/suite/yaml/value.h"

const struct group *calls_group_with_function(const struct suite *suite)
{
    for (size_t i = 0; i < suite->group_count; i++)
        if (suite->groups[i].has_function)
            return &suite->groups[i];
    return NULL;
}

bool calls_read_argument(struct case_reader *reader, const struct node *node, struct value *call,
                         unsigned slot)
{
    const struct function *function = suite_function_of(reader->suite, call);
    const struct slot *declared = &function->signature.slots[slot];
    const struct value_source source = {reader->file,   &reader->values,
                                        declared->name, &function->constraints[slot],
                                        false,          reader->latest_tree};
    struct value *value = call_argument(call, function, slot);
    if (!yaml_read_value(&source, node, declared->type, value))
        return false;
    if (declared->type.leaf == LEAF_TREE && value->kind == VALUE_LIST)
        reader->latest_tree = declared->type.depth ? NULL : value;
    return true;
}

bool calls_read_answer(struct case_reader *reader, const struct node *node,
                       const struct value *call, struct value *answer)
{
    const struct value_source source = {reader->file, &reader->values,    "expected", NULL,
                                        true,         reader->latest_tree};
    return yaml_read_value(
        &source, node, signature_answer_type(&suite_function_of(reader->suite, call)->signature),
        answer);
}

void calls_encode(struct case_reader *reader, const struct value *calls,
                  const struct value *answers, struct test_case *test)
{
    test->input = suite_encode(reader->arena, calls);
    if (test->has_expected)
        test->expected = suite_encode(reader->arena, answers);
}

void calls_plan_run(const struct build *build, const struct test_case *test, struct case_run *seen,
                    struct run_spec *spec)
{
    seen->calls = value_decoded(&seen->arena, test->input);
    spec->reply_values = seen->calls.count;
    spec->artifact = build_artifact(build, (size_t)seen->calls.items->items[0].integer);
}

struct bytes calls_answer_of(struct arena *arena, const struct case_run *seen)
{
    return seen->run.reply.state == REPLY_COMPLETE ? suite_encode(arena, &seen->run.reply.answers)
                                                   : bytes_of("");
}

void calls_judge(struct judgement *judgement, const struct suite *suite,
                 const struct test_case *test, const struct case_run *seen)
{
    SCOPED_ARENA(arena);
    struct value expected = value_decoded(&arena, test->expected);
    judge_answers(judgement, suite, test, &seen->calls, &expected, &seen->run.reply.answers);
}
