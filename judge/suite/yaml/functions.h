/* The steps of reading a suite's prototypes, and the keys that qualify them. */
#pragma once

#include "judge/suite/yaml/suite.h"

enum { MOST_FUNCTIONS = 256 };

#define YAML_SIGNATURE_EXAMPLES \
    "its signature, such as int add(int a, int b) or def add(a: int, b: int) -> int"

struct written_function {
    struct prototype prototype;
    const struct node *node;
    const struct node *result;
};

struct function_reader {
    struct suite_reader *reader;
    const struct suite_keys *keys;
    struct written_function found[MOST_FUNCTIONS];
    size_t count;
    struct signature_hints hints;
};

/* Adds to `found`. The text may be a bare signature or LeetCode's whole template, in any language.
 * A design problem's may be a list. */
bool yaml_read_prototypes(struct function_reader *functions, const struct node *node);

/* `inner` is a place within the node's text. Returns false. */
bool yaml_bad_prototype(struct yaml_file *file, const struct node *node, struct place inner,
                        const char *cause);

/* From `sizes` and `node`. */
bool yaml_read_hints(struct function_reader *functions);

/* Makes the next of `found` one of the suite's functions. NULL after a mistake. */
struct signature *yaml_add_function(struct function_reader *functions);
