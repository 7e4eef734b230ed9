/* What a C file declares at its top level. */
#pragma once

#include "harness/value/prototype.h"

struct c_function {
    const char *name;
    struct place place;
    bool has_body;
    bool is_old_style;
    struct prototype prototype; /* after a problem, only its text */
    const char *problem;
    struct place problem_place;
};

struct c_outline {
    struct c_tokens tokens;
    struct c_function *functions;
    size_t function_count;
    struct words names;   /* the functions, variables, typedefs and enumerators that it defines */
    struct words structs; /* the tags that it gives a body */
};

/* Any bytes will do: what is not understood is passed over. */
struct c_outline c_outline_of(struct arena *arena, struct bytes text);

/* Its definition; NULL if there is none. */
const struct c_function *c_outline_function(const struct c_outline *outline, const char *name);
