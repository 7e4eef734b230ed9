/* Linked nodes from the lists that a problem's site prints. */
#include "harness/language/c/driver/nodes.h"

struct pointer_map nodes_given;

/* A later argument may name one of this tree's nodes by its value. */
static struct pointer_list latest_tree;

static void *new_node(const struct rookjudge_shape *shape, int64_t value)
{
    void *node = marshal_allocate(1, shape->size);
    store_integer(node_field(node, shape, FIELD_VALUE), shape->value_size, value);
    return node;
}

/* NULL for a null. */
static void *read_node(struct reader *reader, const struct rookjudge_shape *shape)
{
    struct item item = reader_next(reader);
    return item.tag == WIRE_NULL ? NULL : new_node(shape, item.integer);
}

static void *build_list(struct reader *reader, size_t count, const struct rookjudge_shape *shape)
{
    void *head = NULL;
    void **end = &head;
    for (size_t i = 0; i < count; i++) {
        *end = new_node(shape, reader_next(reader).integer);
        end = node_link(*end, shape, FIELD_NEXT);
    }
    return head;
}

static void *first_of(const struct pointer_list *nodes)
{
    return nodes->count ? nodes->items[0] : NULL;
}

static void *build_tree(struct reader *reader, size_t count, const struct rookjudge_shape *shape)
{
    pointer_list_free(&latest_tree);
    for (size_t i = 0; i < count; i++) {
        void *node = read_node(reader, shape);
        if (!node)
            continue;
        if (latest_tree.count)
            *node_link(latest_tree.items[(i - 1) / 2], shape, i % 2 ? FIELD_LEFT : FIELD_RIGHT) =
                node;
        pointer_list_add(&latest_tree, node);
    }
    return first_of(&latest_tree);
}

static void *find_in_latest_tree(int64_t value, const struct rookjudge_shape *shape)
{
    for (size_t i = 0; i < latest_tree.count; i++)
        if (node_value(latest_tree.items[i], shape) == value)
            return latest_tree.items[i];
    return NULL;
}

static void **give_links(void *node, const struct rookjudge_shape *shape, size_t count)
{
    *(int *)node_field(node, shape, FIELD_LINK_COUNT) = (int)count;
    return *node_link(node, shape, FIELD_LINKS) = marshal_array(count, sizeof(void *));
}

/* The root, then each node's children in level order, with a null after each group. */
static void *build_nary_tree(struct reader *reader, size_t count,
                             const struct rookjudge_shape *shape)
{
    SCOPED_POINTER_LIST(nodes);
    size_t group = 0, group_start = 0;
    for (size_t i = 0; i <= count; i++) {
        void *node = i < count ? read_node(reader, shape) : NULL;
        if (node) {
            pointer_list_add(&nodes, node);
            continue;
        }
        size_t size = nodes.count - group_start;
        if (group && size)
            memcpy(give_links(nodes.items[group - 1], shape, size), nodes.items + group_start,
                   size * sizeof(void *));
        group++;
        group_start = nodes.count;
    }
    return first_of(&nodes);
}

static void **make_given_nodes(size_t count, const struct rookjudge_shape *shape)
{
    void **nodes = channel_allocate(count + 1, sizeof *nodes);
    for (size_t i = 0; i < count; i++) {
        nodes[i] = new_node(shape, (int64_t)i + 1);
        *pointer_map_at(&nodes_given, nodes[i]) = 1;
    }
    return nodes;
}

/* Row i lists the neighbours of the node whose value is i + 1. */
static void *build_graph(struct reader *reader, size_t count, const struct rookjudge_shape *shape)
{
    SCOPED(release_memory) void **nodes = make_given_nodes(count, shape);
    for (size_t i = 0; i < count; i++) {
        size_t degree = reader_next(reader).count;
        void **neighbours = give_links(nodes[i], shape, degree);
        for (size_t j = 0; j < degree; j++)
            neighbours[j] = nodes[reader_next(reader).integer - 1];
    }
    return nodes[0];
}

/* Pairs of a value and the position that `random` points to. */
static void *build_random_list(struct reader *reader, size_t count,
                               const struct rookjudge_shape *shape)
{
    SCOPED(release_memory) void **nodes = make_given_nodes(count, shape);
    for (size_t i = 0; i < count; i++) {
        reader_next(reader);
        store_integer(node_field(nodes[i], shape, FIELD_VALUE), shape->value_size,
                      reader_next(reader).integer);
        struct item random = reader_next(reader);
        *node_link(nodes[i], shape, FIELD_NEXT) = nodes[i + 1];
        *node_link(nodes[i], shape, FIELD_RANDOM) =
            random.tag == WIRE_NULL ? NULL : nodes[random.integer];
    }
    return nodes[0];
}

/* One null ends a level; each further one moves the next level's parent along it. */
static void *build_multilevel_list(struct reader *reader, size_t count,
                                   const struct rookjudge_shape *shape)
{
    void *head = NULL, *level = NULL, *last = NULL, *parent = NULL;
    for (size_t i = 0; i < count; i++) {
        void *node = read_node(reader, shape);
        if (!node) {
            parent = last || !parent ? level : *node_link(parent, shape, FIELD_NEXT);
        } else if (last) {
            *node_link(last, shape, FIELD_NEXT) = node;
            *node_link(node, shape, FIELD_PREVIOUS) = last;
        } else {
            *(parent ? node_link(parent, shape, FIELD_CHILD) : &head) = level = node;
        }
        last = node;
    }
    return head;
}

void *nodes_build(struct reader *reader, struct item first, const struct rookjudge_shape *shape)
{
    static void *(*const builders[LEAF_COUNT])(struct reader *, size_t,
                                               const struct rookjudge_shape *) = {
        [LEAF_LIST] = build_list,
        [LEAF_TREE] = build_tree,
        [LEAF_NARY_TREE] = build_nary_tree,
        [LEAF_GRAPH] = build_graph,
        [LEAF_RANDOM_LIST] = build_random_list,
        [LEAF_NEXT_TREE] = build_tree,
        [LEAF_MULTILEVEL_LIST] = build_multilevel_list,
    };
    return first.tag == WIRE_LIST ? builders[shape->leaf](reader, first.count, shape)
                                  : find_in_latest_tree(first.integer, shape);
}
