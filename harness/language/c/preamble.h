/* What comes before a source's first line: the headers and structs that LeetCode supplies, and
 * remedies for where they get in the way. */
#pragma once

#include "harness/language/c/compiler.h"

/* A name that clashes with a library's gets this in front. */
#define RENAMED_PREFIX "rookjudge_own_"

enum c_headers {
    C_HEADERS_NONE,    /* as in a plain build */
    C_HEADERS_GUESSED, /* the few that it seems to need, which is quicker than all */
    C_HEADERS_ALL,
};

struct c_preamble {
    const struct build_spec *spec;
    const struct c_dialect *dialect;
    const struct c_outline *outline;
    struct arena *arena;
    struct bytes source;
    enum c_headers headers;
    struct words guessed;
    struct words renamed;            /* the source's own names that the headers also declare */
    struct words called_early;       /* void functions that it calls before it declares them */
    const struct words *header_tags; /* structs that its own headers seem to define; or NULL */
    bool keeps_own_macros; /* it builds without our headers, so they may not get to a macro first */
    bool has_company;      /* other files know its symbols by their own names */
    bool wraps_main;
    bool is_permissive;
};

/* False if the source may need more than a few common headers, or could tell that they are there.
 */
bool c_preamble_guess(struct c_preamble *preamble);

/* Whether the compiler met a function that was not declared. */
bool c_preamble_fell_short(struct bytes messages);

/* Writes the file that is to be included first, and adds the flags that go before that. */
void c_preamble_write(const struct c_preamble *preamble, struct buffer *out, struct words *flags);

/* Changes it in a way that may cure what the compiler said. False if nothing can. */
bool c_preamble_remedy(struct c_preamble *preamble, struct bytes messages);
