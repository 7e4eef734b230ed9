/* The shapes of random lists, trees and graphs. */
#include "judge/suite/generate/generate.h"

static void append(struct value *list, bool is_node)
{
    list->items[list->count++] = is_node ? value_integer(0) : (struct value){0};
}

/* From a chain to a full tree, by how likely each child is to be there. */
static void shape_binary_tree(struct random *random, struct value *tree, size_t count)
{
    static const unsigned percents[] = {20, 50, 60, 75, 90, 100};
    unsigned percent = percents[random_up_to(random, COUNT_OF(percents) - 1)];
    append(tree, true);
    for (size_t made = 1, open = 2; made < count; open--) {
        bool is_node = open == 1 || random_chance(random, open == 2 && percent < 50 ? 50 : percent);
        append(tree, is_node);
        made += is_node;
        open += is_node ? 2 : 0;
    }
}

static void shape_nary_tree(struct random *random, struct value *tree, size_t count)
{
    uint64_t most_children = 1 + random_up_to(random, 5);
    append(tree, true);
    for (size_t made = 1, parent = 0; made < count; parent++) {
        append(tree, false);
        for (uint64_t children = larger(random_up_to(random, most_children), parent + 1 == made);
             children && made < count; children--, made++)
            append(tree, true);
    }
}

static void shape_multilevel_list(struct random *random, struct value *list, size_t count)
{
    for (size_t left = count, level = 0; left; left -= level) {
        for (uint64_t nulls = level ? 1 + random_up_to(random, level - 1) : 0; nulls; nulls--)
            append(list, false);
        level = 1 + random_up_to(random, left - 1);
        for (size_t i = 0; i < level; i++)
            append(list, true);
    }
}

static void link_nodes(struct arena *arena, struct value *graph, size_t from, size_t to)
{
    struct value *row = &graph->items[from];
    for (size_t i = 0; i < row->count; i++)
        if (row->items[i].integer == (int64_t)to + 1)
            return;
    if ((row->count & (row->count - 1)) == 0) {
        struct value *items = value_list(arena, 2 * (size_t)row->count + 1).items;
        memcpy(items, row->items, row->count * sizeof *items);
        row->items = items;
    }
    row->items[row->count++] = value_integer((int64_t)to + 1);
}

/* Connected and undirected, with no loops: a random tree and some more edges. */
static struct value shape_graph(struct random *random, struct arena *arena, size_t count)
{
    struct value graph = value_list(arena, count);
    for (size_t i = 0; i < count; i++)
        graph.items[i] = value_list(arena, 0);
    size_t edges = count > 1 ? count + random_of_any_scale(random, 2 * count) : 0;
    for (size_t i = 1; i < edges; i++) {
        size_t from = i < count ? i : 1 + random_up_to(random, count - 2),
               to = random_up_to(random, from - 1);
        link_nodes(arena, &graph, from, to);
        link_nodes(arena, &graph, to, from);
    }
    return graph;
}

static struct value shape_random_list(struct random *random, struct arena *arena, size_t count)
{
    struct value list = value_list(arena, count);
    for (size_t i = 0; i < count; i++) {
        list.items[i] = value_list(arena, 2);
        list.items[i].items[0] = value_integer(0);
        if (random_chance(random, 75))
            list.items[i].items[1] = value_integer((int64_t)random_up_to(random, count - 1));
    }
    return list;
}

struct value generate_nodes(struct random *random, struct arena *arena, enum leaf leaf,
                            size_t count)
{
    if (leaf == LEAF_GRAPH)
        return shape_graph(random, arena, count);
    if (leaf == LEAF_RANDOM_LIST)
        return shape_random_list(random, arena, count);
    struct value nodes = value_list(arena, 2 * count + 1);
    nodes.count = 0;
    if (count && (leaf == LEAF_TREE || leaf == LEAF_NEXT_TREE))
        shape_binary_tree(random, &nodes, count);
    else if (count && leaf == LEAF_NARY_TREE)
        shape_nary_tree(random, &nodes, count);
    else if (leaf == LEAF_MULTILEVEL_LIST)
        shape_multilevel_list(random, &nodes, count);
    for (size_t i = 0; leaf == LEAF_LIST && i < count; i++)
        append(&nodes, true);
    return nodes;
}
