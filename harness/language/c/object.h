/* What an object file defines and needs, from its symbol table. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/buffer.h"

struct c_symbol {
    const char *name;
    bool is_defined;
    bool is_weak;
    size_t offset; /* of its entry in the file */
};

struct c_object {
    struct bytes content;
    struct c_symbol *symbols; /* those that other files can see */
    size_t symbol_count;
    bool has_constructors;
    size_t names_header; /* the offset of the section header for the symbols' names */
};

/* False unless it is an ELF object. It borrows the content, which may be anything. */
bool c_object_read(struct arena *arena, struct bytes content, struct c_object *object);

bool c_object_defines(const struct c_object *object, const char *name);

/* In the content itself, takes this off the front of each symbol's name that has it. */
void c_object_strip_prefix(struct arena *arena, struct c_object *object, const char *prefix);

/* These change a symbol in a copy of the content. */
void c_object_export(char *copy, const struct c_symbol *symbol);
void c_object_weaken(char *copy, const struct c_symbol *symbol);
void c_object_rename(struct buffer *copy, const struct c_object *object,
                     const struct c_symbol *symbol, const char *name);
