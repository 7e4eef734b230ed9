/* The code that follows a source's own in its translation unit, so that it reaches static functions
 * too. For each function that the source holds, it makes the call and describes the types. */
#pragma once

#include "harness/compile/spec.h"
#include "harness/value/c_outline.h"

/* The symbol of a function's struct rookjudge_function, by its number. */
#define STUB_ROW "rookjudge_row_%zu"

struct c_stub {
    const struct build_spec *spec;
    const struct c_outline *outline;
    const char *path; /* of the source, for messages */
    struct arena *arena;
    struct buffer types;   /* under the source's own macros, which its types may depend on */
    struct buffer calls;   /* once no macro can stand for one of our fields */
    struct buffer refusal; /* what to tell the author if the latest function is not called */
};

enum c_fit { C_FIT_MISSING, C_FIT_WRONG, C_FIT_CALLED };

/* Adds one function. `is_defined` says that the object file has it, whatever the outline says. */
typedef enum c_fit c_stub_writer(struct c_stub *stub, size_t index, bool is_defined);
c_stub_writer c_stub_write_call;

void c_stub_explain_missing(struct buffer *out, const struct c_outline *outline, const char *name,
                            const char *prototype, const char *file);

/* Makes a `void main` return 0. False if there is no such function. */
bool c_stub_wrap_main(struct c_stub *stub);

/* Puts the parts together after `start`, with the table of all functions. */
void c_stub_finish(struct c_stub *stub, const char *start, struct buffer *code);
void c_stub_free(struct c_stub *stub);
