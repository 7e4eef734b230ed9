#include "judge/suite/yaml/functions.h"

#include "harness/base/text.h"
#include "harness/value/c_outline.h"
#include "harness/value/declared/declaration.h"
#include "judge/suite/yaml/declared.h"

/* From a place in a scalar's text to its place in the file, where that can be told. */
static struct place place_in_file(struct yaml_file *file, const struct node *node,
                                  struct place inner)
{
    if (node->style != STYLE_LITERAL)
        return node->more_lines || inner.line != 1
                   ? node->place
                   : (struct place){node->place.line, node->place.column + inner.column -
                                                          (node->style == STYLE_PLAIN)};
    struct bytes rest = node_text(node), line = {0};
    for (uint32_t number = 0; number < inner.line; number++)
        if (!text_next_line(&rest, &line))
            return node->place;
    size_t typed_size = yaml_line(file, node->place.line + inner.line).size;
    return (struct place){node->place.line + inner.line,
                          inner.column + (uint32_t)(typed_size - smaller(typed_size, line.size))};
}

bool yaml_bad_prototype(struct yaml_file *file, const struct node *node, struct place inner,
                        const char *cause)
{
    return yaml_mistake(file, place_in_file(file, node, inner), "%s", cause);
}

static bool read_c_text(struct function_reader *functions, const struct node *node,
                        struct bytes text)
{
    struct yaml_file *file = functions->reader->file;
    struct arena *arena = &functions->reader->suite->arena;
    struct c_outline outline = c_outline_of(arena, arena_bytes(arena, text));
    if (outline.function_count == 0)
        return yaml_wrong_kind(file, node, "a function", YAML_SIGNATURE_EXAMPLES);
    for (size_t i = 0; i < outline.function_count; i++) {
        const struct c_function *function = &outline.functions[i];
        if (function->problem)
            return yaml_bad_prototype(file, node, function->problem_place, function->problem);
        for (size_t j = 0; j < functions->count; j++)
            if (same_text(functions->found[j].prototype.name, function->name))
                return yaml_bad_prototype(file, node, function->place,
                                          "this function is listed twice");
        if (functions->count == MOST_FUNCTIONS)
            return yaml_mistake(file, node->place, "a suite may have at most 256 functions");
        functions->found[functions->count++] =
            (struct written_function){function->prototype, node, functions->keys->result};
    }
    return true;
}

bool yaml_read_prototypes(struct function_reader *functions, const struct node *node)
{
    bool is_list = functions->keys->functions && node->shape == NODE_LIST && node->count;
    const struct node *items = is_list ? node->items : node,
                      *end = items + (is_list ? node->count : 1);
    SCOPED_BUFFER(text);
    SCOPED_BUFFER(in_c);
    size_t *ends =
        arena_allocate(&functions->reader->file->arena, (size_t)(end - items) + 1, sizeof *ends);
    for (const struct node *item = items; item < end; item++) {
        if (item->shape != NODE_SCALAR || text.size + item->count > MIB)
            return yaml_wrong_kind(functions->reader->file, item, "a function",
                                   YAML_SIGNATURE_EXAMPLES);
        buffer_add_replacing(&text, node_text(item), "\xc2\xa0", " ");
        buffer_add_text(&text, is_list ? "\n" : "");
        ends[item - items + 1] = text.size;
    }
    if (declarations_are_foreign(buffer_bytes(&text))) {
        /* A place in the translation is no place in the file. */
        struct node *whole = arena_copy(&functions->reader->file->arena, items, 1, sizeof *whole);
        *whole = (struct node){
            .more_lines = 1, .place = node->place, .count = items->count, .text = items->text};
        return yaml_translate_signatures(functions, is_list ? whole : node, buffer_bytes(&text),
                                         &in_c) &&
               read_c_text(functions, whole, buffer_bytes(&in_c));
    }
    for (size_t i = 0; items + i < end; i++)
        if (!read_c_text(functions, &items[i],
                         (struct bytes){buffer_text(&text) + ends[i], ends[i + 1] - ends[i]}))
            return false;
    return true;
}

static bool is_named(const struct function_reader *functions, const struct node *name)
{
    for (size_t i = 0; name->shape == NODE_SCALAR && i < functions->count; i++) {
        const struct prototype *prototype = &functions->found[i].prototype;
        for (size_t j = 0; j < prototype->parameter_count; j++)
            if (same_text(prototype->parameters[j].name, name->text))
                return true;
    }
    return false;
}

static bool read_sizes(struct function_reader *functions, const struct node *node)
{
    struct yaml_file *file = functions->reader->file;
    if (node->shape != NODE_MAPPING)
        return yaml_wrong_kind(file, node, "\"sizes\"",
                               "a mapping from a size to its array, such as {n: a}");
    struct size_hint *sizes = arena_allocate(&file->arena, node->count / 2, sizeof *sizes);
    functions->hints.sizes = sizes;
    for (size_t i = 0; i < node->count; i++) {
        const struct node *name = &node->items[i];
        bool is_result = i % 2 && name->shape == NODE_SCALAR && same_text(name->text, "return");
        if (!is_result && !is_named(functions, name))
            return yaml_wrong_kind(file, name, "this", "the name of a parameter");
        if (i % 2 && yaml_find(node, name[-1].text) != name)
            return yaml_mistake(file, name[-1].place, "the key \"%s\" is repeated", name[-1].text);
        if (i % 2)
            sizes[functions->hints.size_count++] = (struct size_hint){name[-1].text, name->text};
    }
    return true;
}

/* The first item of this parameter's list, from the first case in which that list is not empty. */
static const struct node *sample_item(const struct node *cases, const char *name)
{
    for (size_t i = 0; cases->shape == NODE_LIST && i < cases->count; i++) {
        const struct node *input = yaml_find(&cases->items[i], "input");
        const struct node *list = yaml_find(input ? input : &cases->items[i], name);
        if (list && list->shape == NODE_LIST && list->count)
            return &list->items[0];
    }
    return NULL;
}

/* LeetCode calls five structs Node. A pasted definition tells which; failing that, its habits of
 * naming do. */
static enum leaf infer_node(const struct function_reader *functions)
{
    const struct written_function *first = &functions->found[0];
    if (type_guess_node(first->node->text))
        return type_guess_node(first->node->text);

    const char *name = first->prototype.parameter_count ? first->prototype.parameters[0].name : "";
    const struct node *item = sample_item(functions->keys->cases, name);
    if (same_text(name, "head"))
        return item && item->shape == NODE_LIST ? LEAF_RANDOM_LIST : LEAF_MULTILEVEL_LIST;
    return same_text(name, "root") ? LEAF_NARY_TREE : LEAF_VOID;
}

static bool read_node_kind(struct function_reader *functions, const struct node *node)
{
    struct yaml_file *file = functions->reader->file;
    struct words names = {0};
    size_t choice = 0;
    for (enum leaf leaf = LEAF_NARY_TREE; leaf < LEAF_COUNT; leaf++)
        words_add(&file->arena, &names, type_node_kind(leaf)->name);
    if (!yaml_read_choice(file, node, "\"node\"", &names, &choice))
        return false;
    functions->hints.node = node ? (enum leaf)(LEAF_NARY_TREE + choice) : infer_node(functions);
    return true;
}

bool yaml_read_hints(struct function_reader *functions)
{
    return (!functions->keys->sizes || read_sizes(functions, functions->keys->sizes)) &&
           read_node_kind(functions, functions->keys->node);
}

struct signature *yaml_add_function(struct function_reader *functions)
{
    struct suite *suite = functions->reader->suite;
    if (!suite->functions) {
        suite->functions =
            arena_allocate(&suite->arena, functions->count, sizeof *suite->functions);
        suite->interface.functions =
            arena_allocate(&suite->arena, functions->count, sizeof(struct signature *));
    }
    const struct written_function *written = &functions->found[suite->function_count];
    struct function *function = &suite->functions[suite->function_count++];
    struct signature *signature = &function->signature;
    struct signature_problem problem;
    if (!signature_of(&suite->arena, &written->prototype, &functions->hints, signature, &problem)) {
        yaml_bad_prototype(functions->reader->file, written->node, problem.place, problem.cause);
        return NULL;
    }
    signature->call_name = signature->prototype.name;
    function->constraints =
        arena_allocate(&suite->arena, signature->argument_count + 1, sizeof(struct constraint));
    suite->interface.functions[suite->interface.count++] = signature;
    return signature;
}
