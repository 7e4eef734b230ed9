/* The translation unit around a candidate: what comes before its first line, and after its last. */
#pragma once

#include "harness/compile/spec.h"
#include "harness/value/c_outline.h"

/* One way to try. Most files compile the first way; the rest get remedies, one after another. */
struct c_attempt {
    bool with_headers;
    bool with_stub;
    bool guesses_headers; /* only these are included, in place of the whole prelude */
    struct words headers;
    struct words renamed;       /* the file's own names that the headers also declare */
    struct words unwanted_tags; /* structs that the file turned out to define */
    struct words called_early;  /* void functions that it calls before it declares them */
    struct words flags;
    bool is_linked; /* a source other than the entry, whose main gives way */
};

struct c_candidate {
    const struct build_spec *spec;
    const char *name; /* on the stage */
    struct bytes source;
    struct c_outline outline;
};

struct c_attempt c_unit_first_attempt(struct arena *arena, const struct c_candidate *candidate);

void c_unit_write(struct buffer *out, const struct c_candidate *candidate,
                  const struct c_attempt *attempt);

/* Changes the attempt in a way that may cure what the compiler said. False if nothing can. */
bool c_unit_remedy(struct arena *arena, const struct c_candidate *candidate, struct bytes messages,
                   struct c_attempt *attempt);
