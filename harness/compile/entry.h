/* The one rule for the file that a submission starts from, and so for its language. Guesses put the
 * sources in order, and the toolchain then says which of them will do. */
#pragma once

#include "harness/compile/recipe.h"

/* A source as a possible entry. */
struct entry_option {
    struct compilation *compilation;
    const struct source *source;
    unsigned merits;
    bool was_tried;
    enum attempt attempt;
    struct artifact artifact;
};

struct entry_options {
    struct entry_option *items; /* the likeliest first */
    size_t count;
};

/* `named` is the staged name of the only file that may be the entry, or NULL. If the submission has
 * no such file, there are no options. */
struct entry_options entry_rank(struct compilation *compilations, size_t count, size_t only,
                                const char *named);

/* The next that is worth trying, after what came of those that were; or NULL. */
struct entry_option *entry_next(struct entry_options options);

/* The one that was built, or else the one whose errors say most. */
struct entry_option *entry_taken(struct entry_options options);

/* Adds a line if others could have been meant. */
void entry_explain(struct entry_options options, struct buffer *notes);
