/* The one model of arguments and results. A value is what LeetCode prints: a row of a
 * board is a string, a tree is a list in level order. Its type (type.h) says what it stands for. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/buffer.h"

enum value_kind {
    VALUE_NULL,
    VALUE_BOOL,
    VALUE_INTEGER,
    VALUE_LARGE, /* an unsigned integer above INT64_MAX, whose bits are in `integer` */
    VALUE_REAL,
    VALUE_STRING,
    VALUE_LIST,
};

struct value {
    enum value_kind kind;
    uint32_t count; /* bytes or items */
    union {
        int64_t integer;
        double real;
        const char *text;
        struct value *items;
    };
};

static inline struct value value_integer(int64_t integer)
{
    return (struct value){.kind = VALUE_INTEGER, .integer = integer};
}

static inline struct value value_real(double real)
{
    return (struct value){.kind = VALUE_REAL, .real = real};
}

/* Borrows the bytes. */
static inline struct value value_string(struct bytes text)
{
    return (struct value){.kind = VALUE_STRING, .count = (uint32_t)text.size, .text = text.data};
}

static inline struct bytes value_bytes(const struct value *string)
{
    return (struct bytes){string->text, string->count};
}

/* A list of `count` nulls. */
struct value value_list(struct arena *arena, size_t count);

/* A total order, for sorting. */
int value_compare(const struct value *a, const struct value *b);
void value_sort(struct value *items, size_t count);

/* On one line, as LeetCode and YAML both read it, and safe to show. It ends in "..." soon after
 * `most` bytes. */
void value_print(struct buffer *out, const struct value *value, size_t most);

/* The encoding of harness/value/wire_format.h. */
void value_encode(struct buffer *out, const struct value *value);

/* Takes one value off `wire`, which may be hostile. Strings borrow from it. */
bool value_decode(struct arena *arena, struct bytes *wire, struct value *value);

/* For bytes that value_encode made. */
struct value value_decoded(struct arena *arena, struct bytes wire);
