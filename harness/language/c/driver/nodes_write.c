/* Linked nodes as the lists that a problem's site prints. They may be in any state of disrepair. */
#include "harness/language/c/driver/heap.h"
#include "harness/language/c/driver/nodes.h"

enum { MOST_BELIEVABLE_LINKS = 10 * 1000 * 1000 };

/* Adds the nodes from `head` on. Brent's method finds a cycle with no memory of its own. */
static void add_chain(struct pointer_list *nodes, void *head, const struct rookjudge_shape *shape,
                      enum node_field next)
{
    const void *landmark = NULL;
    size_t steps = 0;
    for (void *node = head; node; node = *node_link(node, shape, next)) {
        if (node == landmark)
            channel_fail(FRAME_MALFORMED, "returned a list with a cycle, through the value %lld",
                         (long long)node_value(node, shape));
        steps++;
        if ((steps & (steps - 1)) == 0)
            landmark = node;
        heap_keep(node);
        pointer_list_add(nodes, node);
    }
}

static void write_values(struct writer *writer, const struct pointer_list *nodes,
                         const struct rookjudge_shape *shape, bool keep_last_nulls)
{
    size_t count = nodes->count;
    while (!keep_last_nulls && count && !nodes->items[count - 1])
        count--;
    writer_count(writer, WIRE_LIST, count);
    for (size_t i = 0; i < count; i++) {
        if (nodes->items[i])
            writer_integer(writer, node_value(nodes->items[i], shape));
        else
            writer_tag(writer, WIRE_NULL);
    }
}

static void write_list(struct writer *writer, void *head, const struct rookjudge_shape *shape)
{
    SCOPED_POINTER_LIST(nodes);
    add_chain(&nodes, head, shape, FIELD_NEXT);
    write_values(writer, &nodes, shape, false);
}

static bool has_link_array(const struct rookjudge_shape *shape)
{
    return shape->leaf == LEAF_NARY_TREE || shape->leaf == LEAF_GRAPH;
}

static size_t link_count(void *node, const struct rookjudge_shape *shape)
{
    int count = has_link_array(shape) ? *(int *)node_field(node, shape, FIELD_LINK_COUNT) : 2;
    if (count < 0 || count > MOST_BELIEVABLE_LINKS)
        channel_fail(FRAME_MALFORMED, "returned a node that claims %d links", count);
    return (size_t)count;
}

static void *link_at(void *node, const struct rookjudge_shape *shape, size_t index)
{
    if (!has_link_array(shape))
        return *node_link(node, shape, index ? FIELD_RIGHT : FIELD_LEFT);
    void **links = *node_link(node, shape, FIELD_LINKS);
    if (!links || !links[index])
        channel_fail(FRAME_MALFORMED, "returned a node with NULL among its links");
    return links[index];
}

static void keep_with_links(void *node, const struct rookjudge_shape *shape)
{
    heap_keep(node);
    if (has_link_array(shape))
        heap_keep(*node_link(node, shape, FIELD_LINKS));
}

/* Subtrees may be shared, so only a node that is its own ancestor is a fault. A node's mark is 1
 * plus the number of its links that we have followed. */
static void refuse_cycles(void *root, const struct rookjudge_shape *shape)
{
    const size_t finished = SIZE_MAX;
    SCOPED_POINTER_MAP(marks);
    SCOPED_POINTER_LIST(path);
    if (root) {
        pointer_list_add(&path, root);
        *pointer_map_at(&marks, root) = 1;
    }
    while (path.count) {
        void *node = path.items[path.count - 1];
        size_t followed = (*pointer_map_at(&marks, node))++ - 1;
        if (followed == link_count(node, shape)) {
            *pointer_map_at(&marks, node) = finished;
            keep_with_links(node, shape);
            path.count--;
            continue;
        }
        void *child = link_at(node, shape, followed);
        size_t *mark = child ? pointer_map_at(&marks, child) : NULL;
        if (!mark || *mark == finished)
            continue;
        if (*mark)
            channel_fail(FRAME_MALFORMED, "returned a tree with a cycle, through the value %lld",
                         (long long)node_value(child, shape));
        *mark = 1;
        pointer_list_add(&path, child);
    }
}

static void write_tree(struct writer *writer, void *root, const struct rookjudge_shape *shape)
{
    refuse_cycles(root, shape);
    SCOPED_POINTER_LIST(order);
    pointer_list_add(&order, root);
    for (size_t i = 0; i < order.count; i++) {
        void *node = order.items[i];
        if (node && has_link_array(shape))
            pointer_list_add(&order, NULL);
        for (size_t link = 0; node && link < link_count(node, shape); link++)
            pointer_list_add(&order, link_at(node, shape, link));
    }
    write_values(writer, &order, shape, false);
}

/* Each level by its `next` pointers, from its leftmost node, with a null after it. */
static void write_next_tree(struct writer *writer, void *root, const struct rookjudge_shape *shape)
{
    refuse_cycles(root, shape);
    SCOPED_POINTER_LIST(order);
    SCOPED_POINTER_LIST(by_level);
    if (root)
        pointer_list_add(&by_level, root);
    for (size_t i = 0, level_end = 0; i < by_level.count; i++) {
        if (i == level_end) {
            level_end = by_level.count;
            add_chain(&order, by_level.items[i], shape, FIELD_NEXT_IN_LEVEL);
            pointer_list_add(&order, NULL);
        }
        for (size_t link = 0; link < 2; link++)
            if (link_at(by_level.items[i], shape, link))
                pointer_list_add(&by_level, link_at(by_level.items[i], shape, link));
    }
    write_values(writer, &order, shape, true);
}

static void refuse_original(void *node, const struct rookjudge_shape *shape)
{
    if (*pointer_map_at(&nodes_given, node))
        channel_fail(FRAME_MALFORMED, "returned the input's own node with value %lld, not a copy",
                     (long long)node_value(node, shape));
}

static void write_graph(struct writer *writer, void *first, const struct rookjudge_shape *shape)
{
    SCOPED_POINTER_MAP(seen);
    SCOPED_POINTER_LIST(nodes);
    if (first) {
        pointer_list_add(&nodes, first);
        *pointer_map_at(&seen, first) = 1;
    }
    for (size_t i = 0; i < nodes.count; i++) {
        refuse_original(nodes.items[i], shape);
        keep_with_links(nodes.items[i], shape);
        for (size_t link = 0; link < link_count(nodes.items[i], shape); link++) {
            void *neighbour = link_at(nodes.items[i], shape, link);
            if ((*pointer_map_at(&seen, neighbour))++ == 0)
                pointer_list_add(&nodes, neighbour);
        }
    }
    SCOPED(release_memory) void **by_value = channel_allocate(nodes.count + 1, sizeof *by_value);
    for (size_t i = 0; i < nodes.count; i++) {
        int64_t value = node_value(nodes.items[i], shape);
        if (value < 1 || (size_t)value > nodes.count || by_value[value - 1])
            channel_fail(FRAME_MALFORMED, "returned %zu nodes that are not numbered 1 to %zu",
                         nodes.count, nodes.count);
        by_value[value - 1] = nodes.items[i];
    }
    writer_count(writer, WIRE_LIST, nodes.count);
    for (size_t i = 0; i < nodes.count; i++) {
        writer_count(writer, WIRE_LIST, link_count(by_value[i], shape));
        for (size_t link = 0; link < link_count(by_value[i], shape); link++)
            writer_integer(writer, node_value(link_at(by_value[i], shape, link), shape));
    }
}

static void write_random_list(struct writer *writer, void *head,
                              const struct rookjudge_shape *shape)
{
    SCOPED_POINTER_LIST(nodes);
    SCOPED_POINTER_MAP(positions);
    add_chain(&nodes, head, shape, FIELD_NEXT);
    for (size_t i = 0; i < nodes.count; i++) {
        refuse_original(nodes.items[i], shape);
        *pointer_map_at(&positions, nodes.items[i]) = i + 1;
    }
    writer_count(writer, WIRE_LIST, nodes.count);
    for (size_t i = 0; i < nodes.count; i++) {
        const void *random = *node_link(nodes.items[i], shape, FIELD_RANDOM);
        size_t position = random ? *pointer_map_at(&positions, random) : 0;
        if (random && !position)
            channel_fail(FRAME_MALFORMED, "the random pointer of node %zu leads out of the list",
                         i);
        writer_count(writer, WIRE_LIST, 2);
        writer_integer(writer, node_value(nodes.items[i], shape));
        if (random)
            writer_integer(writer, (int64_t)position - 1);
        else
            writer_tag(writer, WIRE_NULL);
    }
}

/* Such a result is always the flattened list. */
static void write_flat_list(struct writer *writer, void *head, const struct rookjudge_shape *shape)
{
    SCOPED_POINTER_LIST(nodes);
    add_chain(&nodes, head, shape, FIELD_NEXT);
    for (size_t i = 0; i < nodes.count; i++) {
        void *node = nodes.items[i];
        bool has_child = *node_link(node, shape, FIELD_CHILD) != NULL;
        if (has_child || *node_link(node, shape, FIELD_PREVIOUS) != (i ? nodes.items[i - 1] : NULL))
            channel_fail(FRAME_MALFORMED, "the node with value %lld %s",
                         (long long)node_value(node, shape),
                         has_child ? "still has a child" : "has the wrong prev pointer");
    }
    write_values(writer, &nodes, shape, false);
}

void nodes_write(struct writer *writer, void *root, const struct rookjudge_shape *shape)
{
    static void (*const writers[LEAF_COUNT])(struct writer *, void *,
                                             const struct rookjudge_shape *) = {
        [LEAF_LIST] = write_list,
        [LEAF_TREE] = write_tree,
        [LEAF_NARY_TREE] = write_tree,
        [LEAF_GRAPH] = write_graph,
        [LEAF_RANDOM_LIST] = write_random_list,
        [LEAF_NEXT_TREE] = write_next_tree,
        [LEAF_MULTILEVEL_LIST] = write_flat_list,
    };
    writers[shape->leaf](writer, root, shape);
}
