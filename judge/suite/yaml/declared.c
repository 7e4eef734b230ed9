#include "judge/suite/yaml/declared.h"

#include <strings.h>

#include "harness/base/text.h"
#include "harness/value/declared/declaration.h"

/* What the cases' values for one argument or result have in common. */
struct seen {
    bool has_any, has_bool, has_number, has_real, has_wide, has_text, has_null, is_no_board;
    unsigned depth;
};

static void see(struct seen *seen, const struct node *node, unsigned depth)
{
    long double number = 0;
    if (!node)
        return;
    seen->has_any = true;
    seen->depth = (unsigned)larger(seen->depth, depth + (node->shape == NODE_LIST));
    for (size_t i = 0; node->shape == NODE_LIST && i < node->count; i++) {
        see(seen, &node->items[i], depth + 1);
        seen->is_no_board |=
            node->items[i].shape == NODE_LIST && node->items[i].count != node->items->count;
    }
    seen->has_null |= depth && node_is_null(node);
    if (node->shape == NODE_SCALAR && node->style == STYLE_LITERAL) /* rows of a board */
        seen->depth = (unsigned)larger(seen->depth, 2);
    if (node->shape != NODE_SCALAR || node_is_null(node))
        return;
    bool is_plain = node->style == STYLE_PLAIN;
    if (is_plain && text_as_number(node_text(node), &number)) {
        seen->has_number = true;
        seen->has_real |= strchr(node->text, '.') || number != (long double)(int64_t)number;
        seen->has_wide |= number > INT32_MAX || number < INT32_MIN;
    } else if (is_plain && text_is_one_of(node_text(node), "true false")) {
        seen->has_bool = true;
    } else {
        seen->has_text = true;
    }
    seen->is_no_board |= depth >= 2 && node->count != 1;
}

static const struct node *item_at(const struct node *list, size_t index)
{
    return list && list->shape == NODE_LIST && index < list->count ? &list->items[index] : NULL;
}

/* `position` is the parameter's, or SIZE_MAX for the result. */
static void see_in_case(struct seen *seen, const struct node *test,
                        const struct declaration *function, size_t position, bool is_design)
{
    const struct node *input = yaml_find(test, "input"), *calls = yaml_find(test, "calls"),
                      *expected = yaml_find(test, "expected");
    bool is_result = position == SIZE_MAX;
    if (!is_design)
        see(seen,
            is_result ? expected
                      : yaml_find(input && input->shape == NODE_MAPPING ? input : test,
                                  function->parameters[position].name),
            0);
    for (size_t i = 0; is_design && item_at(calls, i); i++)
        if (calls->items[i].shape == NODE_SCALAR &&
            strcasecmp(calls->items[i].text, function->name) == 0)
            see(seen,
                is_result ? item_at(expected, i)
                          : item_at(item_at(yaml_find(test, "args"), i), position),
                0);
}

static struct seen see_in_cases(const struct function_reader *functions,
                                const struct declaration *function, size_t position)
{
    struct seen seen = {0};
    const struct node *test;
    for (size_t i = 0; (test = item_at(functions->keys->cases, i)); i++) {
        const struct node *group = functions->keys->groups ? yaml_find(test, "group") : NULL,
                          *entry = group && group->shape == NODE_SCALAR
                                       ? yaml_find(functions->keys->groups, group->text)
                                       : NULL,
                          *own = entry ? yaml_find(entry, "function") : NULL;
        if (!own || own->shape != NODE_SCALAR || strstr(own->text, function->name))
            see_in_case(&seen, test, function, position, functions->keys->functions);
    }
    return seen;
}

/* With no type at all, LeetCode's habits of naming are the only sign of a tree or a linked list. */
static enum leaf node_behind(const char *name)
{
    return text_matches_any(name, "root root[0-9] subRoot")            ? LEAF_TREE
           : text_matches_any(name, "head head[0-9AB] l[12] list[12]") ? LEAF_LIST
                                                                       : LEAF_VOID;
}

/* False if nothing shows what it is. */
static bool settle(struct declared *declared, struct seen seen, enum leaf node)
{
    struct type *type = &declared->type;
    enum openness openness = declared->openness;
    if (openness == OPEN_ALL) {
        *type = (struct type){seen.has_text                   ? LEAF_STRING
                              : seen.has_bool                 ? LEAF_BOOL
                              : seen.has_number || seen.depth ? LEAF_SIGNED
                                                              : LEAF_VOID,
                              (unsigned)smaller(seen.depth, MOST_ARRAY_LEVELS), 4};
        node = seen.has_null ? LEAF_TREE : node;
        if (node && type->leaf == LEAF_SIGNED && type->depth == 1)
            *type = (struct type){node, 0, 4};
    }
    if (type->leaf == LEAF_SIGNED && openness != OPEN_NOTHING && seen.has_wide)
        type->size = 8;
    if (type->leaf == LEAF_SIGNED && openness > OPEN_WIDTH && seen.has_real)
        type->leaf = LEAF_REAL;
    if (type->leaf == LEAF_STRING && openness != OPEN_NOTHING && type->depth == 2 &&
        (seen.has_text || seen.has_number) && !seen.is_no_board)
        type->leaf = LEAF_CHAR;
    return openness != OPEN_ALL || seen.has_any;
}

static bool settle_types(struct function_reader *functions, const struct node *node,
                         struct declaration *function)
{
    struct yaml_file *file = functions->reader->file;
    const char *unknown = NULL;
    enum leaf any_node = LEAF_VOID;
    if (function->problem)
        return yaml_bad_prototype(file, node, function->place, function->problem);
    for (size_t i = 0; i < function->parameter_count; i++) {
        struct declared *parameter = &function->parameters[i];
        struct seen seen = see_in_cases(functions, function, i);
        if (parameter->has_default && !seen.has_any)
            function->parameter_count = i;
        else if (!settle(parameter, seen, node_behind(parameter->name)))
            unknown = parameter->name;
        any_node = node_behind(parameter->name) ? parameter->type.leaf : any_node;
    }
    const struct seen results = see_in_cases(functions, function, SIZE_MAX);
    if (!type_node_kind(any_node) ||
        text_matches_any(function->name, "*[tT]raversal *[oO]rder *View *Values *Elements *Mode"))
        any_node = LEAF_VOID;
    if (!settle(&function->result, results, any_node) && !functions->keys->functions)
        unknown = "the result";
    if (function->result.openness == OPEN_ALL && !results.has_null &&
        type_node_kind(function->result.type.leaf))
        yaml_warn(file, node->place.line,
                  "%s is taken to return a %s; if it returns an array, put that in the signature",
                  function->name, any_node == LEAF_TREE ? "tree" : "linked list");
    return !unknown ||
           yaml_bad_prototype(file, node, function->place,
                              arena_printf(&file->arena,
                                           "no case shows the type of %s, so the signature has to",
                                           unknown));
}

static bool translate_class(struct function_reader *functions, const struct node *node,
                            struct declarations all, struct buffer *out)
{
    struct yaml_file *file = functions->reader->file;
    const struct declarations class = declarations_choose_class(&file->arena, all, NULL);
    bool has_free = false;
    if (!class.count)
        return yaml_mistake(file, node->place, "\"functions\" should be a class with its methods");
    for (struct declaration *each = class.items; each < class.items + class.count; each++) {
        if (!settle_types(functions, node, each))
            return false;
        declaration_write_as_c(out, each, class.items->owner);
        has_free |= same_text(each->name, "free");
    }
    if (!has_free) /* for a solution in C */
        declaration_write_as_c(out, &(struct declaration){.name = "free"}, class.items->owner);
    return true;
}

static const char *language_of_signatures(struct declarations all)
{
    if (all.count && all.items->style != STYLE_OF_C)
        return all.items->style == STYLE_OF_PYTHON ? "python" : "javascript";
    bool is_cpp = text_has_name(all.text, "vector") || text_has_name(all.text, "string") ||
                  bytes_contain(all.text, "public:") || bytes_contain(all.text, "*");
    return is_cpp ? "cpp" : "java";
}

bool yaml_translate_signatures(struct function_reader *functions, const struct node *node,
                               struct bytes text, struct buffer *out)
{
    struct yaml_file *file = functions->reader->file;
    const struct declarations all = declarations_of(&file->arena, text);
    functions->reader->suite->signature_language = language_of_signatures(all);
    if (functions->keys->functions)
        return translate_class(functions, node, all, out);
    struct declaration *function = declarations_choose_function(all, NULL);
    if (!function)
        return yaml_wrong_kind(file, node, "a function", YAML_SIGNATURE_EXAMPLES);
    for (const struct declaration *other = all.items; other < all.items + all.count; other++)
        if (other->is_constructor && function->owner && other->owner &&
            same_text(other->owner, function->owner) && !same_text(other->owner, "Solution"))
            return yaml_bad_prototype(
                file, node, other->place,
                "\"function\" is one function; a design problem has \"functions\"");
    if (!settle_types(functions, node, function))
        return false;
    declaration_write_as_c(out, function, NULL);
    return true;
}
