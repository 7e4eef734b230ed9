/* A design problem: each case makes an object, and then calls its methods. */
#include <ctype.h>
#include <strings.h>

#include "harness/value/value_json.h"
#include "judge/check/draw.h"
#include "judge/kinds/calls.h"
#include "judge/kinds/kinds.h"
#include "judge/suite/generate/generate.h"
#include "judge/suite/yaml/functions.h"
#include "judge/suite/yaml/write.h"

enum { MOST_RANDOM_CALLS = 30 };

static bool claims(const struct suite *suite, const struct suite_keys *keys)
{
    (void)suite;
    return keys->functions;
}

/* Moves the function that makes the object to the front. */
static bool find_constructor(struct function_reader *functions)
{
    for (size_t i = 0; i < functions->count; i++) {
        struct written_function found = functions->found[i];
        struct c_type result = found.prototype.result;
        if (result.base != C_NAMED || result.stars != 1 || same_text(result.name, "Node") ||
            same_text(result.name, "ListNode") || same_text(result.name, "TreeNode"))
            continue;
        memmove(&functions->found[1], &functions->found[0], i * sizeof found);
        functions->found[0] = found;
        functions->hints.object = result.name;
        return true;
    }
    return yaml_mistake(
        functions->reader->file, functions->keys->functions->place,
        "one of \"functions\" has to make the object, as MinStack* minStackCreate() does");
}

#define LEETCODE_DESTRUCTORS "free *Free"
#define OTHER_DESTRUCTORS "*_free free_* free[A-Z]* destroy* *Destroy *_destroy"

/* Gives "push" for minStackPush. */
static const char *method_name(struct arena *arena, const char *name, const char *object)
{
    size_t prefix = strlen(object);
    if (strncasecmp(name, object, prefix) != 0 || !name[prefix])
        return name;
    char *method = arena_text(arena, bytes_of(name + prefix + (name[prefix] == '_')));
    method[0] = (char)tolower((unsigned char)method[0]);
    return method;
}

static bool read_interface(struct suite_reader *reader, const struct suite_keys *keys)
{
    const struct node *node = keys->functions;
    struct function_reader functions = {.reader = reader, .keys = keys};
    if (keys->function)
        return yaml_mistake(reader->file, node[-1].place,
                            "a suite has \"function\" or \"functions\", not both");
    const struct group *calling = calls_group_with_function(reader->suite);
    if (calling)
        return yaml_mistake(reader->file, calling->place,
                            "a design problem's groups have no \"function\" of their own");
    if (!yaml_read_prototypes(&functions, node))
        return false;
    if (keys->result)
        return yaml_mistake(reader->file, keys->result->place,
                            "\"result\" is not for design problems");
    if (!yaml_read_hints(&functions) || !find_constructor(&functions))
        return false;
    reader->suite->interface.is_class = true;
    for (size_t i = 0; i < functions.count; i++) {
        struct signature *signature = yaml_add_function(&functions);
        if (!signature)
            return false;
        const char *object = functions.hints.object,
                   *name = i ? method_name(&reader->suite->arena, signature->call_name, object)
                             : object;
        signature->call_name = name;
        signature->is_destructor =
            signature->argument_count == 1 && signature->first_typed == 2 &&
            signature->slots[0].type.leaf == LEAF_VOID &&
            text_matches_any(name, LEETCODE_DESTRUCTORS " " OTHER_DESTRUCTORS);
    }
    return true;
}

static struct words input_keys(struct arena *arena, const struct suite *suite)
{
    (void)suite;
    struct words keys = {0};
    words_add_split(arena, &keys, "calls args");
    return keys;
}

/* By LeetCode's name in any letter case, or by the C name. */
static bool find_function(struct case_reader *reader, const struct node *name, size_t *function)
{
    struct words names = {0};
    for (*function = 0; *function < reader->suite->function_count; ++*function) {
        const struct signature *signature = &reader->suite->functions[*function].signature;
        if (name->shape == NODE_SCALAR && (strcasecmp(name->text, signature->call_name) == 0 ||
                                           same_text(name->text, signature->prototype.name)))
            return true;
        words_add(&reader->values, &names, signature->call_name);
    }
    return yaml_read_choice(reader->file, name, "\"calls\"", &names, function);
}

static bool read_call(struct case_reader *reader, size_t index, struct value *call)
{
    const struct node *name = &reader->found[CALLS]->items[index],
                      *typed = &reader->found[ARGS]->items[index];
    size_t function = 0;
    if (!find_function(reader, name, &function))
        return false;
    if ((function == 0) != (index == 0))
        return yaml_mistake(reader->file, name->place, "the first call, and no other, has to be %s",
                            reader->suite->functions->signature.call_name);
    /* A function that matches only OTHER_DESTRUCTORS is an ordinary method if a case calls it. */
    struct signature *signature = &reader->suite->functions[function].signature;
    if (reader->whole)
        signature->is_destructor &= text_matches_any(signature->call_name, LEETCODE_DESTRUCTORS);
    if (signature->is_destructor)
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
        if (!calls_read_argument(reader, &typed->items[i], call, first + i))
            return false;
    return true;
}

static bool read_calls(struct case_reader *reader, const struct test_case *test,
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
        if (!read_call(reader, i, &calls->items[i]) ||
            (found[EXPECTED] && !calls_read_answer(reader, &found[EXPECTED]->items[i],
                                                   &calls->items[i], &answers->items[i])))
            return false;
    return true;
}

static bool read_case(struct case_reader *reader, const struct node *node, struct test_case *test)
{
    struct value calls, answers;
    if (!yaml_sort_case_keys(reader, node, "a case", &(struct words){0}) ||
        !yaml_read_common_keys(reader, test) || !read_calls(reader, test, &calls, &answers))
        return false;
    calls_encode(reader, &calls, &answers, test);
    return true;
}

static struct value arguments_of(struct arena *arena, const struct value *calls)
{
    struct value arguments = value_list(arena, calls->count);
    for (size_t i = 0; i < calls->count; i++)
        arguments.items[i] = (struct value){.kind = VALUE_LIST,
                                            .count = calls->items[i].count - 1,
                                            .items = calls->items[i].items + 1};
    return arguments;
}

static const char *name_of(const struct suite *suite, const struct value *call)
{
    return suite_function_of(suite, call)->signature.call_name;
}

static void write_case(struct case_writer *writer, const struct test_case *test)
{
    SCOPED_ARENA(arena);
    struct value calls = value_decoded(&arena, test->input),
                 arguments = arguments_of(&arena, &calls),
                 answers = value_decoded(&arena, test->expected);
    yaml_write_key(writer, "calls");
    for (size_t i = 0; i < calls.count; i++)
        buffer_printf(writer->out, "%s%s", i ? ", " : "[", name_of(writer->suite, &calls.items[i]));
    buffer_add_char(writer->out, ']');
    yaml_write_value(writer, "args", &arguments, (struct type){0});
    if (test->has_expected)
        yaml_write_value(writer, "expected", &answers, (struct type){0});
}

static size_t choose_method(struct random *random, const struct suite *suite)
{
    for (;;) {
        size_t function = 1 + random_up_to(random, suite->function_count - 2);
        if (!suite->functions[function].signature.is_destructor)
            return function;
    }
}

/* An input's size is its number of calls. */
static bool generate(const struct suite *suite, struct generation generation, struct arena *arena,
                     struct bytes *input, struct error *error)
{
    SCOPED_ARENA(values);
    struct random random = {generation.seed};
    size_t methods = 0;
    for (size_t i = 1; i < suite->function_count; i++)
        methods += !suite->functions[i].signature.is_destructor;
    size_t count = methods == 0      ? 0
                   : generation.size ? generation.size
                                     : 1 + random_up_to(&random, MOST_RANDOM_CALLS - 1);
    struct value calls = value_list(&values, 1 + count);
    const struct generation of_arguments = {.longest = smaller(generation.longest - 1, 999) + 1};
    for (size_t i = 0; i < calls.count; i++)
        if (!generate_call(suite, i ? choose_method(&random, suite) : 0, &random, of_arguments,
                           &values, &calls.items[i], error))
            return false;
    *input = suite_encode(arena, &calls);
    return true;
}

static void draw_call(struct buffer *out, const struct suite *suite, const struct value *call)
{
    buffer_printf(out, "%s(", suite_function_of(suite, call)->signature.call_name);
    for (size_t i = 1; i < call->count; i++) {
        if (i > 1)
            buffer_add_text(out, ", ");
        value_print(out, &call->items[i], DRAW_LINE_LENGTH / 4);
    }
    buffer_add_char(out, ')');
}

static void draw_calls(struct buffer *out, const struct suite *suite, const struct value *calls)
{
    size_t shown = 0, line_start = 0;
    for (size_t lines = 1; shown < calls->count && lines <= DRAW_MOST_LINES; shown++) {
        bool wraps = out->size - line_start > DRAW_MOST_COLUMNS * 2 / 3;
        if (shown > 0)
            buffer_add_text(out, wraps ? ",\n" : ", ");
        line_start = wraps ? out->size : line_start;
        lines += wraps;
        draw_call(out, suite, &calls->items[shown]);
    }
    draw_more(out, calls->count - shown, "call");
}

static void explain(struct judgement *judgement, const struct suite *suite,
                    const struct case_run *seen)
{
    if (judgement->call >= seen->calls.count)
        return;
    buffer_printf(&judgement->where, "call %zu, ", judgement->call + 1);
    draw_call(&judgement->where, suite, &seen->calls.items[judgement->call]);
    buffer_add_text(&judgement->where, ": ");
}

static void show_input(struct arena *arena, struct fields *fields, const struct suite *suite,
                       const struct test_case *test)
{
    SCOPED_ARENA(values);
    SCOPED_BUFFER(text);
    struct value calls = value_decoded(&values, test->input);
    draw_calls(&text, suite, &calls);
    fields_add(arena, fields, "calls", buffer_bytes(&text));
}

static void show_answer(struct buffer *out, const struct case_run *seen)
{
    buffer_add_text(out, "got ");
    value_print(out, &seen->run.reply.answers, DRAW_LINE_LENGTH);
}

static json_t *json_of_input(const struct suite *suite, struct bytes input)
{
    SCOPED_ARENA(arena);
    struct value calls = value_decoded(&arena, input), arguments = arguments_of(&arena, &calls);
    json_t *names = json_array();
    for (size_t i = 0; i < calls.count; i++)
        json_array_append_new(names, json_string(name_of(suite, &calls.items[i])));
    return json_pack("{so so}", "calls", names, "args", json_of_value(&arguments));
}

static json_t *json_of_answer(struct bytes answer)
{
    SCOPED_ARENA(arena);
    return answer.size ? json_of_value((struct value[]){value_decoded(&arena, answer)})
                       : json_null();
}

const struct suite_kind kind_design = {
    KIND_OF_CALLS,
    .number = 2,
    .case_keys = 1 << CALLS | 1 << ARGS,
    .claims = claims,
    .read_interface = read_interface,
    .read_case = read_case,
    .write_case = write_case,
    .input_keys = input_keys,
    .generate = generate,
    .explain = explain,
    .show_input = show_input,
    .show_answer = show_answer,
    .json_of_input = json_of_input,
    .json_of_answer = json_of_answer,
};
