/* Shrinking linked structures. Taking an item out of a tree's level order would rearrange all the
 * rest, so nodes are taken out of the tree, and the level order is written anew. */
#include "judge/analysis/shrink.h"

#define NOWHERE SIZE_MAX

/* The children of the node at each position of a level order, as a run of positions. */
struct family {
    size_t first;
    size_t count;
};

static bool is_node(const struct value *order, size_t position)
{
    return position < order->count && order->items[position].kind != VALUE_NULL;
}

static struct family *families_of(struct arena *arena, const struct value *order, bool is_binary)
{
    struct family *families = arena_allocate(arena, order->count, sizeof *families);
    for (size_t position = 0, next = 1; position < order->count; position++) {
        if (!is_node(order, position))
            continue;
        struct family *family = &families[position];
        *family = (struct family){next + !is_binary, is_binary ? 2 : 0};
        while (!is_binary && is_node(order, family->first + family->count))
            family->count++;
        next = family->first + family->count;
    }
    return families;
}

/* The tree with the subtree at `replaced` exchanged for the one at `by`, or for none. */
static struct value rewritten(struct arena *arena, const struct value *order, bool is_binary,
                              size_t replaced, size_t by)
{
    const struct family *families = families_of(arena, order, is_binary);
    size_t *queue = arena_allocate(arena, 2 * (size_t)order->count + 2, sizeof *queue), count = 0;
    queue[count++] = replaced == 0 ? by : 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_node(order, queue[i]))
            continue;
        struct family family = families[queue[i]];
        if (!is_binary)
            queue[count++] = NOWHERE;
        for (size_t child = family.first; child < family.first + family.count; child++)
            if (is_binary || child != replaced || by != NOWHERE)
                queue[count++] = child == replaced ? by : child;
    }
    while (count && !is_node(order, queue[count - 1]))
        count--;
    struct value tree = value_list(arena, count);
    for (size_t i = 0; i < count; i++)
        if (is_node(order, queue[i]))
            tree.items[i] = order->items[queue[i]];
    return tree;
}

static bool try_replacing(struct shrinker *shrinker, struct value *tree, bool is_binary,
                          size_t replaced, size_t by)
{
    SCOPED_ARENA(scratch);
    return shrink_try_and_keep(shrinker, tree, rewritten(&scratch, tree, is_binary, replaced, by));
}

/* Each subtree is cut off, or else gives way to one of its children. */
static void prune_tree(struct shrinker *shrinker, struct value *tree, bool is_binary)
{
    for (size_t position = 0; position < tree->count && !shrinker->ran_out_of_time;) {
        SCOPED_ARENA(scratch);
        struct family family = families_of(&scratch, tree, is_binary)[position];
        bool changed =
            is_node(tree, position) && try_replacing(shrinker, tree, is_binary, position, NOWHERE);
        for (size_t child = family.first; !changed && child < family.first + family.count; child++)
            changed =
                is_node(tree, child) && try_replacing(shrinker, tree, is_binary, position, child);
        position += !changed;
    }
}

static bool is_connected(const struct value *graph)
{
    SCOPED_ARENA(arena);
    size_t *queue = arena_allocate(&arena, graph->count + (size_t)1, sizeof *queue),
           count = graph->count > 0;
    bool *is_reached = arena_allocate(&arena, graph->count + (size_t)1, sizeof *is_reached);
    is_reached[0] = true;
    for (size_t i = 0; i < count; i++) {
        const struct value *row = &graph->items[queue[i]];
        for (size_t j = 0; j < row->count; j++) {
            size_t neighbour = (size_t)row->items[j].integer - 1;
            if (!is_reached[neighbour])
                queue[count++] = neighbour;
            is_reached[neighbour] = true;
        }
    }
    return count == graph->count;
}

/* Without the edge between two nodes; or, if they are the same, without that node. From 1. */
static struct value graph_without(struct arena *arena, const struct value *graph, int64_t a,
                                  int64_t b)
{
    struct value smaller_graph = value_list(arena, graph->count);
    smaller_graph.count = 0;
    for (int64_t from = 1; from <= graph->count; from++) {
        const struct value *row = &graph->items[from - 1];
        struct value kept = value_list(arena, row->count);
        kept.count = 0;
        for (size_t i = 0; i < row->count; i++) {
            int64_t to = row->items[i].integer;
            if (a == b ? to != a : !((from == a && to == b) || (from == b && to == a)))
                kept.items[kept.count++] = value_integer(to - (a == b && to > a));
        }
        if (a != b || from != a)
            smaller_graph.items[smaller_graph.count++] = kept;
    }
    return smaller_graph;
}

static bool try_graph_without(struct shrinker *shrinker, struct value *graph, int64_t a, int64_t b)
{
    SCOPED_ARENA(scratch);
    struct value simpler = graph_without(&scratch, graph, a, b);
    return is_connected(&simpler) && shrink_try_and_keep(shrinker, graph, simpler);
}

static void prune_graph(struct shrinker *shrinker, struct value *graph)
{
    for (int64_t node = graph->count; node >= 1 && !shrinker->ran_out_of_time; node--)
        try_graph_without(shrinker, graph, node, node);
    for (size_t from = 0; from < graph->count && !shrinker->ran_out_of_time; from++)
        for (size_t i = graph->items[from].count; i-- > 0;)
            if (i < graph->items[from].count &&
                graph->items[from].items[i].integer > (int64_t)from + 1)
                try_graph_without(shrinker, graph, (int64_t)from + 1,
                                  graph->items[from].items[i].integer);
}

static void prune_random_list(struct shrinker *shrinker, struct value *list)
{
    for (int64_t gone = (int64_t)list->count - 1; gone >= 0 && !shrinker->ran_out_of_time; gone--) {
        SCOPED_ARENA(scratch);
        struct value shorter = value_list(&scratch, list->count - 1);
        for (int64_t i = 0; i < shorter.count; i++) {
            const struct value *pair = list->items[i + (i >= gone)].items;
            shorter.items[i] = value_list(&scratch, 2);
            shorter.items[i].items[0] = pair[0];
            if (pair[1].kind != VALUE_NULL && pair[1].integer != gone)
                shorter.items[i].items[1] =
                    value_integer(pair[1].integer - (pair[1].integer > gone));
        }
        if (!shrink_try_and_keep(shrinker, list, shorter) &&
            list->items[gone].items[1].kind != VALUE_NULL)
            shrink_try(shrinker, &list->items[gone].items[1], (struct value){0});
    }
}

void shrink_nodes(struct shrinker *shrinker, struct value *nodes, enum leaf leaf,
                  const struct constraint *constraint)
{
    if (nodes->kind != VALUE_LIST) /* it names a node of another tree */
        return;
    if (leaf == LEAF_GRAPH)
        prune_graph(shrinker, nodes);
    else if (leaf == LEAF_RANDOM_LIST)
        prune_random_list(shrinker, nodes);
    else if (leaf == LEAF_LIST || leaf == LEAF_MULTILEVEL_LIST)
        shrink_by_removing(shrinker, nodes, 0);
    else
        prune_tree(shrinker, nodes, leaf != LEAF_NARY_TREE);
    for (size_t i = 0; leaf != LEAF_GRAPH && i < nodes->count; i++)
        if (is_node(nodes, i))
            shrink_number(shrinker,
                          leaf == LEAF_RANDOM_LIST ? nodes->items[i].items : &nodes->items[i],
                          constraint);
}
