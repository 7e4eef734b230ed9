/* The calls that a case of a function or design suite makes, and their answers. */
#include <strings.h>

#include "harness/base/text.h"
#include "judge/suite/yaml/case_reader.h"
#include "judge/suite/yaml/value.h"

static bool read_argument(struct case_reader *reader, const struct node *node, struct value *call,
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

static bool read_answer(struct case_reader *reader, const struct node *node,
                        const struct value *call, struct value *answer)
{
    const struct value_source source = {reader->file, &reader->values,    "expected", NULL,
                                        true,         reader->latest_tree};
    return yaml_read_value(
        &source, node, signature_answer_type(&suite_function_of(reader->suite, call)->signature),
        answer);
}

static bool has_size(const struct signature *signature, unsigned slot)
{
    for (size_t i = 0; i < signature->prototype.parameter_count; i++)
        if (signature->roles[i].slot == slot && signature->roles[i].level)
            return true;
    return false;
}

static bool missing_argument(struct case_reader *reader, const struct test_case *test,
                             unsigned slot)
{
    const struct slot *slots = reader->suite->functions[reader->function].signature.slots;
    const char *name = slots[slot].name;
    if (slot > 1 && slots[slot - 1].type.depth && !slots[slot].type.depth &&
        leaf_is_integer(slots[slot].type.leaf) &&
        !has_size(&reader->suite->functions[reader->function].signature, slot - 1))
        return yaml_mistake(reader->file, test->place,
                            "this case has no \"%s\"; if that is the size of \"%s\", give the "
                            "suite \"sizes: {%s: %s}\"",
                            name, slots[slot - 1].name, name, slots[slot - 1].name);
    return yaml_mistake(reader->file, test->place, "this case has no \"%s\"", name);
}

static bool read_lone_call(struct case_reader *reader, const struct test_case *test,
                           struct value *calls, struct value *answers)
{
    *calls = value_list(&reader->values, 1);
    *answers = value_list(&reader->values, 1);
    *calls->items = suite_new_call(&reader->values, reader->suite, reader->function);
    for (unsigned slot = 1; slot <= reader->parameters.count; slot++) {
        if (!reader->arguments[slot - 1])
            return missing_argument(reader, test, slot);
        if (!read_argument(reader, reader->arguments[slot - 1], calls->items, slot))
            return false;
    }
    return !reader->found[EXPECTED] ||
           read_answer(reader, reader->found[EXPECTED], calls->items, answers->items);
}

/* By the site's name in any letter case, or by the C name. */
static bool find_function(struct case_reader *reader, const struct node *name, size_t *function)
{
    for (*function = 0; name->shape == NODE_SCALAR && *function < reader->call_names.count;
         ++*function)
        if (strcasecmp(name->text, reader->call_names.items[*function]) == 0 ||
            same_text(name->text, reader->suite->functions[*function].signature.prototype.name))
            return true;
    return yaml_read_choice(reader->file, name, "\"calls\"", &reader->call_names, function);
}

static bool read_design_call(struct case_reader *reader, size_t index, struct value *call)
{
    const struct node *name = &reader->found[CALLS]->items[index],
                      *typed = &reader->found[ARGS]->items[index];
    size_t function = 0;
    if (!find_function(reader, name, &function))
        return false;
    if ((function == 0) != (index == 0))
        return yaml_mistake(reader->file, name->place, "the first call, and no other, has to be %s",
                            reader->call_names.items[0]);
    if (reader->suite->functions[function].is_destructor)
        return yaml_mistake(reader->file, name->place,
                            "the object is freed after the last call, without being asked");
    *call = suite_new_call(&reader->values, reader->suite, function);
    size_t due = call->count - 1;
    if (typed->shape != NODE_LIST)
        return yaml_wrong_kind(reader->file, typed, "a call's arguments", "a list");
    bool is_none = due == 0 && typed->count == 1 && node_is_null(typed->items); /* [null] */
    if (typed->count != due && !is_none)
        return yaml_mistake(reader->file, typed->place, "%s takes %zu argument%s, not %u",
                            name->text, due, text_plural(due), typed->count);
    unsigned first = reader->suite->functions[function].signature.first_typed;
    for (unsigned i = 0; i < due; i++)
        if (!read_argument(reader, &typed->items[i], call, first + i))
            return false;
    return true;
}

static bool read_design_calls(struct case_reader *reader, const struct test_case *test,
                              struct value *calls, struct value *answers)
{
    static const enum case_key lists[] = {CALLS, ARGS, EXPECTED};
    const struct node **found = reader->found;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const struct node *list = found[lists[i]];
        const char *key = case_keys[lists[i]];
        if (!list && lists[i] != EXPECTED)
            return yaml_mistake(reader->file, test->place, "this case has no \"%s\"", key);
        if (list && (list->shape != NODE_LIST || list->count == 0))
            return yaml_mistake(reader->file, list->place,
                                "\"%s\" should be a list with an item for each call", key);
        if (list && list->count != found[CALLS]->count)
            return yaml_mistake(reader->file, list->place,
                                "\"%s\" has %u item%s, but \"calls\" has %u", key, list->count,
                                text_plural(list->count), found[CALLS]->count);
    }
    *calls = value_list(&reader->values, found[CALLS]->count);
    *answers = value_list(&reader->values, calls->count);
    for (size_t i = 0; i < calls->count; i++)
        if (!read_design_call(reader, i, &calls->items[i]) ||
            (found[EXPECTED] && !read_answer(reader, &found[EXPECTED]->items[i], &calls->items[i],
                                             &answers->items[i])))
            return false;
    return true;
}

bool yaml_read_calls(struct case_reader *reader, struct test_case *test)
{
    struct suite *suite = reader->suite;
    struct value calls, answers;
    if (!(suite->kind == SUITE_DESIGN ? read_design_calls : read_lone_call)(reader, test, &calls,
                                                                            &answers))
        return false;
    test->input = suite_encode(&suite->arena, &calls);
    if (test->has_expected)
        test->expected = suite_encode(&suite->arena, &answers);
    return true;
}
