/* Lists, trees and graphs. The candidate's own struct decides where each field lies. */
#pragma once

#include "harness/language/c/driver/marshal.h"
#include "harness/language/c/driver/pointers.h"

/* Indexes into a shape's offsets, in the order of the table in harness/value/type.c. */
enum node_field {
    FIELD_VALUE = 0,
    FIELD_NEXT = 1,
    FIELD_LEFT = 1,
    FIELD_RIGHT = 2,
    FIELD_NEXT_IN_LEVEL = 3,
    FIELD_LINK_COUNT = 1,
    FIELD_LINKS = 2,
    FIELD_RANDOM = 2,
    FIELD_PREVIOUS = 2,
    FIELD_CHILD = 3,
};

/* `first` has been read already. The grader has checked that the rest makes such a structure. */
void *nodes_build(struct reader *reader, struct item first, const struct rookjudge_shape *shape);

/* Ends the run with a reason if the structure is not a sound one. */
void nodes_write(struct writer *writer, void *root, const struct rookjudge_shape *shape);

/* The nodes of the graphs and random lists that were given, which a result has to copy. */
extern struct pointer_map nodes_given;

static inline void *node_field(void *node, const struct rookjudge_shape *shape,
                               enum node_field field)
{
    return (char *)node + shape->offsets[field];
}

static inline void **node_link(void *node, const struct rookjudge_shape *shape,
                               enum node_field field)
{
    return node_field(node, shape, field);
}

static inline int64_t node_value(void *node, const struct rookjudge_shape *shape)
{
    return load_integer(node_field(node, shape, FIELD_VALUE), shape->value_size, true);
}
