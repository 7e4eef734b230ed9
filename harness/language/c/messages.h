/* The compiler's words, about the author's file alone. */
#pragma once

#include "harness/value/c_outline.h"

/* A name that clashes with a library's gets this in front. */
#define RENAMED_PREFIX "rookjudge_own_"

/* Names the first full-width or typographic punctuation in the code, which compilers explain badly.
 */
void c_messages_add_lookalike(struct buffer *out, const struct c_outline *outline,
                              const char *file);

/* For a file whose only error showed in the generated code that follows it. */
void c_messages_add_early_end(struct buffer *out, const struct c_outline *outline,
                              const char *file);

/* Leaves out all that points at generated code, and turns the linker's complaints into errors at
 * the author's lines. `file` is the candidate's staged path. */
void c_messages_tidy(struct buffer *out, struct bytes messages, const struct c_outline *outline,
                     const char *file);
