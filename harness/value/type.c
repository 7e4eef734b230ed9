#include "harness/value/type.h"

static const struct node_kind node_kinds[LEAF_COUNT] = {
    [LEAF_LIST] = {"list", "ListNode", "int val; struct ListNode *next;", {"val", "next"}},
    [LEAF_TREE] = {"tree",
                   "TreeNode",
                   "int val; struct TreeNode *left; struct TreeNode *right;",
                   {"val", "left", "right"}},
    [LEAF_NARY_TREE] = {"n-ary-tree",
                        "Node",
                        "int val; int numChildren; struct Node **children;",
                        {"val", "numChildren", "children"}},
    [LEAF_GRAPH] = {"graph",
                    "Node",
                    "int val; int numNeighbors; struct Node **neighbors;",
                    {"val", "numNeighbors", "neighbors"}},
    [LEAF_RANDOM_LIST] = {"random-list",
                          "Node",
                          "int val; struct Node *next; struct Node *random;",
                          {"val", "next", "random"}},
    [LEAF_NEXT_TREE] = {"next-tree",
                        "Node",
                        "int val; struct Node *left; struct Node *right; struct Node *next;",
                        {"val", "left", "right", "next"}},
    [LEAF_MULTILEVEL_LIST] = {"multilevel-list",
                              "Node",
                              "int val; struct Node *prev; struct Node *next; struct Node *child;",
                              {"val", "next", "prev", "child"}},
};

static const struct {
    const char *one, *many;
} leaf_words[LEAF_COUNT] = {
    [LEAF_VOID] = {"null", "nulls"},
    [LEAF_BOOL] = {"true or false", "true or false"},
    [LEAF_SIGNED] = {"an integer", "integers"},
    [LEAF_UNSIGNED] = {"an integer", "integers"},
    [LEAF_REAL] = {"a number", "numbers"},
    [LEAF_CHAR] = {"one character", "characters"},
    [LEAF_STRING] = {"a string", "strings"},
    [LEAF_OBJECT] = {"null", "nulls"},
    [LEAF_LIST] = {"a linked list's values, such as [1, 2, 3]", "linked lists"},
    [LEAF_TREE] = {"a tree in level order, such as [1, null, 2]", "trees"},
    [LEAF_NARY_TREE] = {"a tree in level order, such as [1, null, 2, 3]", "trees"},
    [LEAF_GRAPH] = {"each node's neighbours, such as [[2], [1]]", "graphs"},
    [LEAF_RANDOM_LIST] = {"pairs of value and position, such as [[7, null], [8, 0]]", "lists"},
    [LEAF_NEXT_TREE] = {"a tree in level order, such as [1, null, 2]", "trees"},
    [LEAF_MULTILEVEL_LIST] = {"a multilevel list, such as [1, 2, null, 3]", "lists"},
};

const struct node_kind *type_node_kind(enum leaf leaf)
{
    return node_kinds[leaf].name ? &node_kinds[leaf] : NULL;
}

uint64_t type_greatest(struct type type)
{
    return UINT64_MAX >> (64 - 8 * type.size + (type.leaf == LEAF_SIGNED));
}

int64_t type_least(struct type type)
{
    return type.leaf == LEAF_SIGNED ? -(int64_t)type_greatest(type) - 1 : 0;
}

void type_describe(struct buffer *out, struct type type)
{
    if (type_is_board(type)) {
        buffer_add_text(out, "a board");
    } else if (type.depth == 0) {
        buffer_add_text(out, leaf_words[type.leaf].one);
    } else {
        buffer_add_text(out, "a list of ");
        buffer_repeat(out, "lists of ", type.depth - 1);
        buffer_add_text(out, leaf_words[type.leaf].many);
    }
}

enum leaf type_guess_node(const char *source)
{
    static const struct {
        const char *word;
        enum leaf leaf;
    } clues[] = {
        {"children", LEAF_NARY_TREE},     {"neighbors", LEAF_GRAPH},
        {"random", LEAF_RANDOM_LIST},     {"graph", LEAF_GRAPH},
        {"child;", LEAF_MULTILEVEL_LIST}, {".child", LEAF_MULTILEVEL_LIST},
        {">child", LEAF_MULTILEVEL_LIST}, {"next;", LEAF_NEXT_TREE},
        {" connect(", LEAF_NEXT_TREE},    {"*connect(", LEAF_NEXT_TREE},
        {" connect =", LEAF_NEXT_TREE},
    };
    for (size_t i = 0; i < COUNT_OF(clues); i++)
        if (strcasestr(source, clues[i].word))
            return clues[i].leaf;
    return LEAF_VOID;
}
