/* A function: each case makes one call. A group may have a function of its own. */
#include "harness/base/text.h"
#include "harness/value/value_json.h"
#include "judge/check/draw.h"
#include "judge/kinds/calls.h"
#include "judge/kinds/kinds.h"
#include "judge/suite/generate/generate.h"
#include "judge/suite/yaml/functions.h"
#include "judge/suite/yaml/write.h"

enum { MOST_VALUES_AT_A_SIZE = 20 * 1000 * 1000 };

static bool claims(const struct suite *suite, const struct suite_keys *keys)
{
    return keys->function || calls_group_with_function(suite);
}

static bool read_lone_prototype(struct function_reader *functions, const struct node *node)
{
    size_t first = functions->count;
    return yaml_read_prototypes(functions, node) &&
           (functions->count == first + 1 ||
            yaml_bad_prototype(
                functions->reader->file, node, functions->found[first + 1].prototype.place,
                "\"function\" is one prototype; a design problem has \"functions\""));
}

/* Groups that give the same text share one function. */
static bool read_groups_functions(struct function_reader *functions)
{
    struct suite *suite = functions->reader->suite;
    for (size_t i = 0; i < suite->group_count; i++) {
        struct group *group = &suite->groups[i];
        const struct node *entry = &functions->keys->groups->items[2 * i + 1];
        const struct node *node = yaml_find(entry, "function");
        while (node && group->function < functions->count &&
               !(node->shape == NODE_SCALAR &&
                 same_text(functions->found[group->function].node->text, node->text)))
            group->function++;
        if (!node || group->function < functions->count)
            continue;
        if (!read_lone_prototype(functions, node))
            return false;
        functions->found[group->function].result = yaml_find(entry, "result");
    }
    return true;
}

static struct words parameters_of(struct arena *arena, const struct signature *signature)
{
    struct words names = {0};
    for (unsigned slot = 1; slot <= signature->argument_count; slot++)
        words_add(arena, &names, signature->slots[slot].name);
    return names;
}

static bool choose_answer(struct function_reader *functions, const struct written_function *written,
                          struct signature *signature)
{
    struct yaml_file *file = functions->reader->file;
    const struct node *node = written->result;
    if (!node && signature->slots[0].type.leaf != LEAF_VOID)
        return true;
    const struct words names = parameters_of(&file->arena, signature);
    size_t choice = 0;
    if (!yaml_read_choice(file, node, "\"result\"", &names, &choice))
        return false;
    struct place place = (node ? node : written->node)->place;
    if (names.count == 0)
        return yaml_mistake(file, place,
                            "this function has no result and no parameter to hold one");
    const char *why_not = signature_answer_in(signature, (unsigned)choice + 1);
    return !why_not ||
           yaml_mistake(file, place, "\"%s\" cannot hold the answer: %s%s", names.items[choice],
                        why_not, node ? "" : "; name the one that does with \"result\"");
}

static bool check_groups_results(const struct function_reader *functions)
{
    const struct suite *suite = functions->reader->suite;
    for (size_t i = 0; i < suite->group_count; i++) {
        const struct node *entry = &functions->keys->groups->items[2 * i + 1],
                          *result = yaml_find(entry, "result");
        const struct signature *signature = &suite->functions[suite->groups[i].function].signature;
        if (result && result->shape == NODE_SCALAR &&
            result != functions->found[suite->groups[i].function].result &&
            !(signature->answer_slot &&
              same_text(signature->slots[signature->answer_slot].name, result->text)))
            return yaml_mistake(functions->reader->file, result->place,
                                "a function has one \"result\" for all its groups, and this is not "
                                "the one that it has already");
    }
    return true;
}

static bool read_interface(struct suite_reader *reader, const struct suite_keys *keys)
{
    struct function_reader functions = {.reader = reader, .keys = keys};
    reader->suite->calls_only_by_group = !keys->function;
    if ((keys->function && !read_lone_prototype(&functions, keys->function)) ||
        !read_groups_functions(&functions))
        return false;
    if (!keys->function && keys->result)
        return yaml_mistake(reader->file, keys->result[-1].place,
                            "\"result\" belongs in the group whose function it is about");
    if (!yaml_read_hints(&functions))
        return false;
    for (size_t i = 0; i < functions.count; i++) {
        struct signature *signature = yaml_add_function(&functions);
        if (!signature || !choose_answer(&functions, &functions.found[i], signature))
            return false;
    }
    return check_groups_results(&functions);
}

static struct words input_keys(struct arena *arena, const struct suite *suite)
{
    return parameters_of(arena, &suite->functions->signature);
}

/* A case's group decides which function it calls, and so which keys it may have. */
static bool choose_function(struct case_reader *reader, const struct node *node, size_t *function)
{
    const struct suite *suite = reader->suite;
    const struct node *name = yaml_find(node, "group");
    size_t group = name && name->shape == NODE_SCALAR ? suite_group_named(suite, name->text) : 0;
    bool has_own = group && suite->groups[group - 1].has_function;
    *function = has_own ? suite->groups[group - 1].function : 0;
    if (name && !group && !reader->implies_groups && suite->function_count > 1 &&
        !signature_slot_named(&suite->functions->signature, "group"))
        return yaml_read_membership(reader->file, suite, name, &group);
    return has_own || !suite->calls_only_by_group ||
           yaml_mistake(reader->file, node->place,
                        "the suite has no \"function\", so this case needs a group that has one");
}

static bool refuse_typed_size(struct case_reader *reader, const struct signature *signature,
                              const struct node *mapping)
{
    for (size_t i = 0; i < signature->prototype.parameter_count; i++) {
        const char *name = signature->prototype.parameters[i].name;
        const struct node *typed = signature->roles[i].level ? yaml_find(mapping, name) : NULL;
        if (typed && !words_contain(&reader->own_keys, name))
            return yaml_mistake(reader->file, typed[-1].place,
                                "\"%s\" follows from the data, so a case does not give it", name);
    }
    return true;
}

/* A key such as "points" that names a parameter is the argument, so a case cannot also use it. */
static bool refuse_double_meaning(struct case_reader *reader, const struct words *parameters,
                                  const struct node *node)
{
    for (size_t i = 0; node->shape == NODE_MAPPING && i < node->count; i += 2) {
        const struct node *key = &node->items[i], *value = key + 1;
        if (key->shape != NODE_SCALAR || !words_contain(&reader->own_keys, key->text) ||
            !words_contain(parameters, key->text))
            continue;
        if (yaml_find(node, key->text) != value ||
            (same_text(key->text, "group") && !reader->implies_groups &&
             value->shape == NODE_SCALAR && suite_group_named(reader->suite, value->text)))
            return yaml_mistake(
                reader->file, key->place,
                "\"%s\" is also a parameter; to tell them apart, put the arguments under \"input\"",
                key->text);
    }
    return true;
}

/* The arguments are among the case's own keys, or else under "input". */
static bool sort_keys(struct case_reader *reader, const struct signature *signature,
                      const struct node *node)
{
    const struct words parameters = parameters_of(&reader->values, signature);
    const struct node *input = yaml_find(node, "input");
    if (input && (input->shape == NODE_MAPPING || !words_contain(&parameters, "input")))
        return refuse_typed_size(reader, signature, input) &&
               yaml_sort_case_keys(reader, node, "a case whose arguments are under \"input\"",
                                   &(struct words){0}) &&
               yaml_read_keys(reader->file, input, "\"input\"", &parameters, reader->arguments);
    return refuse_typed_size(reader, signature, node) &&
           refuse_double_meaning(reader, &parameters, node) &&
           yaml_sort_case_keys(reader, node, "a case", &parameters);
}

static bool has_size(const struct signature *signature, unsigned slot)
{
    for (size_t i = 0; i < signature->prototype.parameter_count; i++)
        if (signature->roles[i].slot == slot && signature->roles[i].level)
            return true;
    return false;
}

static bool missing_argument(struct case_reader *reader, const struct signature *signature,
                             const struct test_case *test, unsigned slot)
{
    const struct slot *slots = signature->slots;
    const char *name = slots[slot].name;
    if (slot > 1 && slots[slot - 1].type.depth && !slots[slot].type.depth &&
        leaf_is_integer(slots[slot].type.leaf) && !has_size(signature, slot - 1))
        return yaml_mistake(reader->file, test->place,
                            "this case has no \"%s\"; if that is the size of \"%s\", give the "
                            "suite \"sizes: {%s: %s}\"",
                            name, slots[slot - 1].name, name, slots[slot - 1].name);
    return yaml_mistake(reader->file, test->place, "this case has no \"%s\"", name);
}

static bool read_case(struct case_reader *reader, const struct node *node, struct test_case *test)
{
    size_t function = 0;
    if (reader->whole && !choose_function(reader, node, &function))
        return false;
    const struct signature *signature = &reader->suite->functions[function].signature;
    if (!sort_keys(reader, signature, node) || !yaml_read_common_keys(reader, test))
        return false;
    struct value calls = value_list(&reader->values, 1), answers = value_list(&reader->values, 1);
    *calls.items = suite_new_call(&reader->values, reader->suite, function);
    for (unsigned slot = 1; slot <= signature->argument_count; slot++) {
        if (!reader->arguments[slot - 1])
            return missing_argument(reader, signature, test, slot);
        if (!calls_read_argument(reader, reader->arguments[slot - 1], calls.items, slot))
            return false;
    }
    if (reader->found[EXPECTED] &&
        !calls_read_answer(reader, reader->found[EXPECTED], calls.items, answers.items))
        return false;
    calls_encode(reader, &calls, &answers, test);
    return true;
}

static void write_case(struct case_writer *writer, const struct test_case *test)
{
    SCOPED_ARENA(arena);
    const struct value *call = value_decoded(&arena, test->input).items;
    const struct function *function = suite_function_of(writer->suite, call);
    const struct signature *signature = &function->signature;
    struct case_writer nested = {.out = writer->out,
                                 .on_one_line = writer->on_one_line,
                                 .indent = writer->indent + 2,
                                 .has_key = !writer->on_one_line};
    /* An argument may be called what a case's own key is called. */
    bool nests = (test->group && signature_slot_named(signature, "group")) ||
                 signature_slot_named(signature, "name") ||
                 signature_slot_named(signature, "expected");
    for (unsigned slot = 1; writer->has_more_keys && slot <= signature->argument_count; slot++)
        nests |= text_is_one_of(bytes_of(signature->slots[slot].name),
                                "points files check tolerance hint");
    if (nests) {
        yaml_write_key(writer, "input");
        if (writer->on_one_line)
            buffer_add_char(writer->out, '{');
        else
            buffer_truncate(writer->out, writer->out->size - strlen(" "));
    }
    for (unsigned slot = 1; slot <= signature->argument_count; slot++)
        yaml_write_value(nests ? &nested : writer, signature->slots[slot].name,
                         call_argument(call, function, slot), signature->slots[slot].type);
    if (nests && writer->on_one_line)
        buffer_add_char(writer->out, '}');
    if (test->has_expected)
        yaml_write_value(writer, "expected", value_decoded(&arena, test->expected).items,
                         signature_answer_type(signature));
}

/* A prototype cannot tell a second tree from a node of the first, but a written case can. */
static bool names_a_node(const struct suite *suite, struct arena *arena, unsigned slot)
{
    const struct function *function = suite->functions;
    struct type type = function->signature.slots[slot].type;
    for (const struct test_case *test = suite->cases;
         type.leaf == LEAF_TREE && !type.depth && test < suite->cases + suite->case_count &&
         !test->is_random;
         test++) {
        struct value calls = value_decoded(arena, test->input);
        if (suite_function_of(suite, calls.items) == function)
            return call_argument(calls.items, function, slot)->kind == VALUE_INTEGER;
    }
    return false;
}

/* Picks a node for each argument that names one. The nodes differ while the tree has enough. */
static bool name_nodes(const struct suite *suite, struct random *random, struct arena *arena,
                       struct value *call)
{
    const struct function *function = suite->functions;
    struct value nodes = {0};
    size_t left = 0;
    for (unsigned slot = 1; slot <= function->signature.argument_count; slot++) {
        struct value *argument = call_argument(call, function, slot);
        struct type type = function->signature.slots[slot].type;
        if (names_a_node(suite, arena, slot)) {
            if (nodes.count == 0)
                return false;
            left = left ? left : nodes.count;
            struct value *chosen = &nodes.items[random_up_to(random, --left)];
            *argument = *chosen;
            *chosen = nodes.items[left];
            nodes.items[left] = *argument;
        } else if (type.leaf == LEAF_TREE && type.depth == 0) {
            nodes = value_list(arena, argument->count);
            nodes.count = 0;
            for (size_t i = 0; i < argument->count; i++)
                if (argument->items[i].kind != VALUE_NULL)
                    nodes.items[nodes.count++] = argument->items[i];
            left = nodes.count;
        }
    }
    return true;
}

static bool generate(const struct suite *suite, struct generation generation, struct arena *arena,
                     struct bytes *input, struct error *error)
{
    SCOPED_ARENA(values);
    struct random random = {generation.seed};
    struct value calls = value_list(&values, 1);
    if (!generate_call(suite, 0, &random, generation, &values, calls.items, error))
        return false;
    if (!name_nodes(suite, &random, &values, calls.items))
        return error_input(error, "%s: an empty tree has no node to name; give it a least length",
                           suite->path);
    *input = suite_encode(arena, &calls);
    return true;
}

static bool check_size(const struct suite *suite, uint64_t size, struct error *error)
{
    bool has_length = false;
    const struct function *function = suite->functions;
    for (unsigned slot = 1; slot <= function->signature.argument_count; slot++) {
        struct type type = function->signature.slots[slot].type;
        struct constraint resized = generate_resized(function->constraints[slot], type, size);
        has_length |= constraint_levels(type) > 0;
        if (constraint_levels(type) > 1 &&
            (long double)size * resized.lengths[1].least > MOST_VALUES_AT_A_SIZE)
            return error_input(
                error,
                "at the size %llu, \"%s\" would have more than the limit of 20 million values",
                (unsigned long long)size, function->signature.slots[slot].name);
    }
    return has_length || error_input(error,
                                     "no argument in %s has a length for --sizes to set; a "
                                     "\"generator\" could use the size",
                                     suite->path);
}

static void explain(struct judgement *judgement, const struct suite *suite,
                    const struct case_run *seen)
{
    if (judgement->verdict == VERDICT_WA && seen->check.program)
        draw_value(&judgement->got, seen->run.reply.answers.items,
                   signature_answer_type(&suite_function_of(suite, seen->calls.items)->signature));
}

static void show_input(struct arena *arena, struct fields *fields, const struct suite *suite,
                       const struct test_case *test)
{
    SCOPED_ARENA(values);
    const struct value *call = value_decoded(&values, test->input).items;
    const struct function *function = suite_function_of(suite, call);
    for (unsigned slot = 1; slot <= function->signature.argument_count; slot++) {
        SCOPED_BUFFER(text);
        draw_value(&text, call_argument(call, function, slot),
                   function->signature.slots[slot].type);
        fields_add(arena, fields, function->signature.slots[slot].name, buffer_bytes(&text));
    }
}

static void show_answer(struct buffer *out, const struct case_run *seen)
{
    buffer_add_text(out, "got ");
    value_print(out, seen->run.reply.answers.items, DRAW_LINE_LENGTH);
}

static json_t *json_of_input(const struct suite *suite, struct bytes input)
{
    SCOPED_ARENA(arena);
    const struct value *call = value_decoded(&arena, input).items;
    const struct function *function = suite_function_of(suite, call);
    json_t *arguments = json_object();
    for (unsigned slot = 1; slot <= function->signature.argument_count; slot++)
        json_object_set_new(arguments, function->signature.slots[slot].name,
                            json_of_value(call_argument(call, function, slot)));
    return arguments;
}

static json_t *json_of_answer(struct bytes answer)
{
    SCOPED_ARENA(arena);
    return answer.size ? json_of_value(value_decoded(&arena, answer).items) : json_null();
}

const struct suite_kind kind_function = {
    KIND_OF_CALLS,
    .number = 1,
    .case_keys = 1 << INPUT,
    .claims = claims,
    .read_interface = read_interface,
    .read_case = read_case,
    .write_case = write_case,
    .input_keys = input_keys,
    .generate = generate,
    .check_size = check_size,
    .explain = explain,
    .show_input = show_input,
    .show_answer = show_answer,
    .json_of_input = json_of_input,
    .json_of_answer = json_of_answer,
};
