/* The code that follows a candidate's own in its translation unit, so that it reaches static
 * functions too: it makes the calls, and describes the candidate's types to the driver. */
#pragma once

#include "harness/compile/spec.h"
#include "harness/value/c_outline.h"

struct c_stub {
    struct buffer code;    /* empty if the candidate cannot be called */
    struct buffer refusal; /* what to tell its author then, or if the code does not compile */
};

/* `file` is the name that messages should give the candidate. */
void c_stub_write(struct c_stub *stub, const struct build_spec *spec, size_t only,
                  const struct c_outline *outline, const char *file);
void c_stub_free(struct c_stub *stub);
