/* The types of arguments and results: any leaf, inside up to three levels of array. */
#pragma once

#include "harness/base/buffer.h"
#include "harness/value/wire_format.h"

struct type {
    enum leaf leaf;
    unsigned depth;
    unsigned size; /* of a number, in bytes */
};

/* One kind of linked structure. */
struct node_kind {
    const char *name; /* for the setting `node` */
    const char *tag;
    const char *members;   /* as LeetCode defines them */
    const char *fields[4]; /* in the order of enum node_field */
};

/* NULL for a leaf that is not made of nodes. */
const struct node_kind *type_node_kind(enum leaf leaf);

/* Which of the structs called Node a source speaks of, by its words; or LEAF_VOID. */
enum leaf type_guess_node(const char *source);

static inline struct type type_of_item(struct type array)
{
    array.depth--;
    return array;
}

static inline bool type_is_board(struct type type)
{
    return type.leaf == LEAF_CHAR && type.depth == 2;
}

/* Its value is a VALUE_STRING of any length. */
static inline bool type_is_text(struct type type)
{
    return (type.leaf == LEAF_STRING && type.depth == 0) ||
           (type.leaf == LEAF_CHAR && type.depth == 1);
}

static inline bool leaf_is_integer(enum leaf leaf)
{
    return leaf == LEAF_SIGNED || leaf == LEAF_UNSIGNED;
}

/* Of an integer leaf. */
int64_t type_least(struct type type);
uint64_t type_greatest(struct type type);

/* Such as "a list of integers". */
void type_describe(struct buffer *out, struct type type);
