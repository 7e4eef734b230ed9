/* The compiler's and the linker's words, about the author's files alone. */
#pragma once

#include "harness/language/c/project.h"

/* Tidied. For a unit that was refused, it adds what compilers explain badly. */
const char *c_messages_of_unit(struct arena *arena, struct bytes messages,
                               const struct c_unit *unit, bool was_refused);

/* Leaves out all that points at generated code, and turns the linker's complaints into errors at
 * the lines of these units. */
void c_messages_tidy(struct buffer *out, struct bytes messages, struct c_unit *const *units,
                     size_t count);

/* The name in an #include that was not found; or "". */
const char *c_messages_missing_file(struct arena *arena, struct bytes messages);

/* Empty unless this is a linker's line about one. */
struct bytes c_messages_undefined_symbol(struct bytes line);
