/* Signatures in C++, Java, JavaScript and Python: as a suite states one, as LeetCode's template has
 * it, or in a whole solution. Each is then turned into the C prototype that means the same. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"
#include "harness/value/type.h"

/* What a written type leaves undecided, to be inferred from the suite's cases. */
enum openness {
    OPEN_NOTHING,
    OPEN_WIDTH,  /* Python's int */
    OPEN_NUMBER, /* JavaScript's number, which may be real too */
    OPEN_TEXT,   /* rows of strings may be a board */
    OPEN_ALL,    /* there is no type */
};

struct declared {
    const char *name;
    const char *written; /* its type, or "" */
    struct type type;
    enum openness openness;
    bool has_default;
};

struct declaration {
    enum { STYLE_OF_C, STYLE_OF_PYTHON, STYLE_OF_JAVASCRIPT } style;
    const char *owner; /* its class, or NULL */
    const char *name;
    struct place place;
    struct bytes extent; /* in the text, with its body */
    bool is_constructor;
    bool is_private;
    struct declared result;
    struct declared *parameters;
    size_t parameter_count;
    const char *problem; /* with one of its types; or NULL */
};

struct declarations {
    struct bytes text;
    struct declaration *items;
    size_t count;
};

/* Whether it has to be read with declarations_of, and not as C. */
bool declarations_are_foreign(struct bytes text);

/* Any bytes will do: what is not understood is passed over. */
struct declarations declarations_of(struct arena *arena, struct bytes text);

/* The one that is most likely to be called with arguments of these names; or NULL if there is none.
 * `names` may be NULL, and so may each of them. */
struct declaration *declarations_choose_function(struct declarations all,
                                                 const struct words *names);

/* A class's constructor, and then its methods. `calls` may be NULL, or else starts with its name.
 * Empty if there is no class. */
struct declarations declarations_choose_class(struct arena *arena, struct declarations all,
                                              const struct words *calls);

void declaration_learn_from_body(struct arena *arena, struct declaration *function);

/* No type may be open. `object` is the class of a design problem, or NULL. */
void declaration_write_as_c(struct buffer *out, const struct declaration *declaration,
                            const char *object);

/* Spells a type in Python for a Python declaration, and otherwise in JavaScript. */
const char *declaration_spell(struct arena *arena, const struct declaration *declaration,
                              struct type type);

/* In its own language, on one line. */
void declaration_write(struct buffer *out, const struct declaration *declaration);
