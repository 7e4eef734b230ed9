/* A YAML document as a tree that remembers where each node was typed. Scalars stay text: what they
 * mean depends on the type that is due. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"

#define YAML_MOST_ALIASED_BYTES (256 * MIB)
enum { YAML_MOST_DEPTH = 64 };

enum node_shape { NODE_SCALAR, NODE_LIST, NODE_MAPPING };
enum node_style { STYLE_PLAIN, STYLE_QUOTED, STYLE_LITERAL, STYLE_FOLDED };

struct node {
    unsigned shape : 2;
    unsigned style : 2;
    unsigned more_lines : 28; /* that a scalar takes after its first */
    uint32_t count;           /* bytes, items, or keys and values together */
    struct place place;
    union {
        const char *text;
        const struct node *items; /* of a mapping: key, value, key, value */
    };
};

struct yaml_file {
    const char *path;
    struct buffer text;
    struct arena arena;
    struct error *error;
    const struct node *root; /* NULL if the file holds nothing */
    struct words warnings;   /* each with its place */
    const size_t *line_starts;
    size_t line_count;
};

/* Aliases share their anchor's nodes, and merge keys are already applied. */
bool yaml_load(struct yaml_file *file, const char *path, struct error *error);
/* The same for text that is not in a file. `path` only names it in messages. */
bool yaml_load_text(struct yaml_file *file, const char *path, struct bytes text,
                    struct error *error);
void yaml_unload(struct yaml_file *file);

/* Reads the text of a scalar as YAML. NULL if it is not; no mistake is reported. */
const struct node *yaml_parse_inside(struct yaml_file *file, const struct node *scalar);

/* A line of the file as it was typed; empty past the end. */
struct bytes yaml_line(struct yaml_file *file, size_t number);

/* Reports a mistake at its place, and returns false. */
bool yaml_mistake(struct yaml_file *file, struct place place, const char *format, ...)
    PRINTF_LIKE(3);

void yaml_warn(struct yaml_file *file, size_t line, const char *format, ...) PRINTF_LIKE(3);

static inline struct bytes node_text(const struct node *scalar)
{
    return (struct bytes){scalar->text, scalar->count};
}
