/* C prototypes, as a problem states them and as a candidate defines them. */
#pragma once

#include "harness/base/map.h"
#include "harness/value/c_tokens.h"

enum c_base { C_VOID, C_BOOL, C_CHAR, C_SIGNED, C_UNSIGNED, C_REAL, C_NAMED };

struct c_type {
    enum c_base base;
    unsigned size;        /* of the base; 0 if it is not a number */
    unsigned stars;       /* [] counts as one */
    const char *name;     /* of a C_NAMED: the struct's tag, or else the typedef */
    const char *spelling; /* the whole type as written, such as "const int *" */
};

struct c_parameter {
    struct c_type type;
    const char *name; /* empty if it has none */
    struct place place;
};

struct prototype {
    const char *name;
    const char *text; /* on one line */
    struct place place;
    struct c_type result;
    struct c_parameter *parameters;
    size_t parameter_count;
};

/* The typedefs and type-like macros of a file, so far. A zeroed one is empty. */
struct c_aliases {
    struct map index;
    struct c_type *types;
    size_t count;
};

void c_aliases_add(struct c_aliases *aliases, struct bytes name, struct c_type type);
void c_aliases_free(struct c_aliases *aliases);

struct c_parser {
    struct arena *arena;
    const struct c_aliases *aliases;
    const struct c_token *next;
    const char *problem; /* after a failure, which is at `next` */
};

/* Specifiers and qualifiers, then any stars. */
bool c_parse_type(struct c_parser *parser, struct c_type *type);

/* Up to and including the closing parenthesis. */
bool c_parse_prototype(struct c_parser *parser, struct prototype *prototype);
