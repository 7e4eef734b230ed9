/* Arguments and answers, read by their type. */
#pragma once

#include "judge/suite/constraint.h"
#include "judge/suite/yaml/read.h"

struct value_source {
    struct yaml_file *file;
    struct arena *arena;
    const char *name;                    /* for messages */
    const struct constraint *constraint; /* may be NULL */
    bool is_answer;
    const struct value *earlier_tree; /* whose nodes a lone number may name */
};

bool yaml_read_value(const struct value_source *source, const struct node *node, struct type type,
                     struct value *value);

/* In board.c: the three spellings of a board. `node` is a list or a scalar. */
bool yaml_read_board(const struct value_source *source, const struct node *node,
                     struct value *board);

/* Where a square of a board that is written as one scalar was typed. */
struct place yaml_place_in_block(struct yaml_file *file, const struct node *block, size_t row,
                                 size_t column);

/* In nodes.c: linked structures. `node` is a list. */
bool yaml_read_nodes(const struct value_source *source, const struct node *node, enum leaf leaf,
                     struct value *value);
