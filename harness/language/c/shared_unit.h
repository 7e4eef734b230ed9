/* The teacher's files are the same for a whole class, and a framework's macros are slow to compile.
 * So each is compiled once for all submissions that show it the same headers. */
#pragma once

#include "harness/language/c/project.h"

/* Compiles `text` as it stands, under a generated name. `flags` start with the compiler. A unit
 * that is built has no messages: its warnings are nothing that a student could mend. */
void c_shared_unit_compile(struct c_project *project, const struct words *flags, struct bytes text,
                           struct c_unit *unit);
