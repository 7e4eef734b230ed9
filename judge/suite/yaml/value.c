#include "judge/suite/yaml/value.h"

#include <float.h>
#include <inttypes.h>

#include "harness/base/text.h"

#define DIGITS "0123456789"

static bool wrong_type(const struct value_source *source, const struct node *node, struct type type)
{
    SCOPED_BUFFER(due);
    type_describe(&due, type);
    return yaml_wrong_kind(source->file, node,
                           arena_printf(source->arena, "this part of \"%s\"", source->name),
                           buffer_text(&due));
}

/* Spellings that only an integer can have: 32 bits, as LeetCode prints a uint32_t, and 1,000,000.
 * With one comma it might be a decimal one, or a list without its brackets. */
static bool text_as_integer(const struct node *node, long double *number)
{
    if (node->count == 32 && strspn(node->text, "01") == 32) {
        *number = strtoul(node->text, NULL, 2);
        return true;
    }
    const char *group = node->text + (node->text[0] == '-');
    size_t lead = strspn(group, DIGITS), commas = 0;
    for (group += lead; *group == ',' && strspn(group + 1, DIGITS) == 3; group += 4)
        commas++;
    if (*group || commas < 2 || lead < 1 || lead > 3)
        return false;
    SCOPED_BUFFER(digits);
    buffer_add_replacing(&digits, node_text(node), ",", "");
    return text_as_number(buffer_bytes(&digits), number);
}

static bool read_number(const struct value_source *source, const struct node *node,
                        struct type type, struct value *value)
{
    long double number = 0;
    if (!(node->count > 8 && type.leaf != LEAF_REAL && text_as_integer(node, &number)) &&
        !text_as_number(node_text(node), &number))
        return wrong_type(source, node, type);
    if (type.leaf == LEAF_REAL) {
        long double most = type.size == sizeof(float) ? FLT_MAX : DBL_MAX;
        /* strtod rounds once; going through long double would round twice. */
        char *end = NULL;
        double direct = strtod(node->text, &end);
        *value = value_real(*end ? (double)number : direct);
        return (number >= -most && number <= most) ||
               yaml_mistake(source->file, node->place, "this is too large for \"%s\"",
                            source->name);
    }
    if (number < (long double)type_least(type) || number > (long double)type_greatest(type))
        return yaml_mistake(source->file, node->place,
                            "%.40s does not fit \"%s\", whose type goes from %" PRId64
                            " to %" PRIu64,
                            node->text, source->name, type_least(type), type_greatest(type));
    *value = value_of_number(number);
    return value_as_number(value) == number || wrong_type(source, node, type);
}

static bool read_scalar(const struct value_source *source, const struct node *node,
                        struct type type, struct value *value)
{
    bool truth = false;
    switch (type.leaf) {
    case LEAF_BOOL:
        if (!node_as_bool(node, &truth))
            return wrong_type(source, node, type);
        *value = (struct value){.kind = VALUE_BOOL, .integer = truth};
        return true;
    case LEAF_CHAR:
        *value = value_string(node_text(node));
        if (node->count > 1 && text_length(node_text(node)) == 1)
            return yaml_mistake(source->file, node->place, "\"%s\" does not fit in a C char",
                                node->text);
        return node->count == 1 || wrong_type(source, node, type);
    case LEAF_STRING:
        *value =
            node->style == STYLE_PLAIN && text_has_word(bytes_of("null Null NULL ~"), node->text)
                ? (struct value){0}
                : value_string(node_text(node));
        return strlen(node->text) == node->count ||
               yaml_mistake(source->file, node->place, "a C string cannot hold a NUL");
    case LEAF_VOID:
    case LEAF_OBJECT:
        *value = (struct value){0};
        return node_is_null(node) || wrong_type(source, node, type);
    default:
        return read_number(source, node, type, value);
    }
}

/* As in a lowest common ancestor: a node of an earlier tree, named by its value. */
static bool read_node_name(const struct value_source *source, const struct node *node,
                           struct value *value)
{
    if (!read_number(source, node, (struct type){LEAF_SIGNED, 0, sizeof(int)}, value))
        return false;
    for (size_t i = 0; i < source->earlier_tree->count; i++)
        if (value_compare(&source->earlier_tree->items[i], value) == 0)
            return true;
    return yaml_mistake(source->file, node->place, "no node of the tree has this value");
}

/* A list may have been pasted inside quotes or a block. */
static const struct node *unwrapped(const struct value_source *source, const struct node *node,
                                    struct type type)
{
    if (node->shape != NODE_SCALAR || type_is_text(type))
        return node;
    struct bytes text = text_trim(node_text(node));
    bool is_bracketed = bytes_start_with(text, "[") && text.data[text.size - 1] == ']';
    bool may_be_squares =
        type_is_board(type) && !bytes_contain(text, ",") && !bytes_contain(text, "\"");
    const struct node *inner =
        is_bracketed && !may_be_squares ? yaml_parse_inside(source->file, node) : NULL;
    return inner && inner->shape == NODE_LIST ? inner : node;
}

static bool read_typed(const struct value_source *source, const struct node *node, struct type type,
                       struct value *value);

static bool read_array(const struct value_source *source, const struct node *node, struct type type,
                       struct value *value)
{
    /* LeetCode prints [1, 2, _, _] where only the first items count. */
    size_t count = node->count;
    while (source->is_answer && leaf_is_integer(type.leaf) && count &&
           node->items[count - 1].shape == NODE_SCALAR &&
           same_text(node->items[count - 1].text, "_"))
        count--;
    *value = value_list(source->arena, count);
    for (size_t i = 0; i < count; i++)
        if (!read_typed(source, &node->items[i], type_of_item(type), &value->items[i]))
            return false;
    if (type_is_text(type)) {
        char *text = arena_allocate(source->arena, node->count, 1);
        for (size_t i = 0; i < node->count; i++)
            text[i] = value->items[i].text[0];
        *value = value_string((struct bytes){text, node->count});
    }
    return true;
}

static bool read_typed(const struct value_source *source, const struct node *node, struct type type,
                       struct value *value)
{
    bool is_linked = type.depth == 0 && type.leaf >= LEAF_FIRST_NODE;
    if (type.depth == 0 && !is_linked)
        return node->shape == NODE_SCALAR ? read_scalar(source, node, type, value)
                                          : wrong_type(source, node, type);
    node = unwrapped(source, node, type);
    if (type_is_board(type) && node->shape != NODE_MAPPING)
        return yaml_read_board(source, node, value);
    if (node->shape == NODE_LIST)
        return is_linked ? yaml_read_nodes(source, node, type.leaf, value)
                         : read_array(source, node, type, value);
    if (node->shape == NODE_SCALAR && type_is_text(type)) {
        *value = value_string(node_text(node));
        return true;
    }
    if (is_linked && node_is_null(node) && node->count) {
        *value = value_list(source->arena, 0);
        return true;
    }
    if (is_linked && type.leaf == LEAF_TREE && node->shape == NODE_SCALAR && source->earlier_tree)
        return read_node_name(source, node, value);
    return wrong_type(source, node, type);
}

static struct place place_of_breach(const struct value_source *source, const struct node *node,
                                    struct type type, const struct breach *breach)
{
    size_t level = 0;
    for (; level < breach->depth && node->shape == NODE_LIST && breach->path[level] < node->count;
         level++)
        node = &node->items[breach->path[level]];
    if (level == 0 && breach->depth && type_is_board(type) && node->shape == NODE_SCALAR)
        return yaml_place_in_block(source->file, node, breach->path[0],
                                   breach->depth > 1 ? breach->path[1] : 0);
    return node->place;
}

bool yaml_read_value(const struct value_source *source, const struct node *node, struct type type,
                     struct value *value)
{
    if (!read_typed(source, node, type, value))
        return false;
    SCOPED(breach_free) struct breach breach = {0};
    if (!source->constraint || constraint_holds(source->constraint, type, value, &breach))
        return true;
    return yaml_mistake(source->file, place_of_breach(source, node, type, &breach),
                        "\"%s\" breaks its constraints: %s", source->name,
                        buffer_text(&breach.cause));
}
