/* Lists, trees and graphs as LeetCode prints them. The driver builds them without checking, so
 * all that could mislead it is a mistake here. */
#include "judge/suite/yaml/value.h"

static bool read_int(const struct value_source *source, const struct node *node, bool may_be_null,
                     struct value *value)
{
    struct value_source unconstrained = *source;
    unconstrained.constraint = NULL;
    *value = (struct value){0};
    return (may_be_null && node_is_null(node)) ||
           yaml_read_value(&unconstrained, node, (struct type){LEAF_SIGNED, 0, sizeof(int)}, value);
}

static bool read_ints(const struct value_source *source, const struct node *node, bool may_be_null,
                      struct value *value)
{
    if (node->shape != NODE_LIST)
        return yaml_wrong_kind(source->file, node, "each node", "a list");
    *value = value_list(source->arena, node->count);
    for (size_t i = 0; i < node->count; i++)
        if (!read_int(source, &node->items[i], may_be_null, &value->items[i]))
            return false;
    return true;
}

static bool has_parent(enum leaf leaf, size_t position, size_t nodes, size_t level_size,
                       size_t nulls, size_t nulls_in_a_row)
{
    if (position == 0 || nodes == 0)
        return position == 0;
    if (leaf == LEAF_NARY_TREE)
        return nulls >= 1 && nulls <= nodes - (nulls_in_a_row ? 0 : level_size);
    if (leaf == LEAF_MULTILEVEL_LIST)
        return nulls_in_a_row <= level_size;
    return (position - 1) / 2 < nodes;
}

static bool read_level_order(const struct value_source *source, const struct node *node,
                             enum leaf leaf, struct value *value)
{
    if (!read_ints(source, node, true, value))
        return false;
    if (leaf == LEAF_NEXT_TREE && source->is_answer)
        return true; /* its nulls end levels */
    while (value->count && value->items[value->count - 1].kind == VALUE_NULL)
        value->count--;
    size_t nodes = 0, level_size = 0, nulls = 0, nulls_in_a_row = 0;
    for (size_t i = 0; i < value->count; i++) {
        if (value->items[i].kind == VALUE_NULL) {
            nulls++;
            nulls_in_a_row++;
            continue;
        }
        if (!has_parent(leaf, i, nodes, level_size, nulls, nulls_in_a_row))
            return yaml_mistake(source->file, node->items[i].place,
                                "this node of \"%s\" has no parent; check the nulls before it",
                                source->name);
        nodes++;
        level_size = nulls_in_a_row ? 1 : level_size + 1;
        nulls_in_a_row = 0;
    }
    return true;
}

static bool check_target(const struct value_source *source, const struct node *node,
                         const struct value *target, size_t first, size_t count)
{
    return target->kind == VALUE_NULL || (uint64_t)target->integer - first < count ||
           yaml_mistake(source->file, node->place, "the nodes of \"%s\" go from %zu to %zu",
                        source->name, first, first + count - 1);
}

static bool read_rows(const struct value_source *source, const struct node *node, enum leaf leaf,
                      struct value *value)
{
    bool is_graph = leaf == LEAF_GRAPH;
    *value = value_list(source->arena, node->count);
    for (size_t i = 0; i < node->count; i++) {
        const struct node *typed = &node->items[i];
        struct value *row = &value->items[i];
        if (!read_ints(source, typed, !is_graph, row))
            return false;
        if (!is_graph && (row->count != 2 || row->items[0].kind == VALUE_NULL))
            return yaml_mistake(source->file, typed->place,
                                "each node of \"%s\" is a value, then a position or null",
                                source->name);
        for (size_t j = !is_graph; j < row->count; j++)
            if (!check_target(source, &typed->items[j], &row->items[j], is_graph, node->count))
                return false;
    }
    return true;
}

bool yaml_read_nodes(const struct value_source *source, const struct node *node, enum leaf leaf,
                     struct value *value)
{
    if (leaf == LEAF_LIST)
        return read_ints(source, node, false, value);
    if (leaf == LEAF_GRAPH || leaf == LEAF_RANDOM_LIST)
        return read_rows(source, node, leaf, value);
    return read_level_order(source, node, leaf, value);
}
