/* Compiling one source into an object file. Most take one run of the compiler. */
#pragma once

#include "harness/language/c/project.h"

/* Unless that has been done. Its stub calls whichever of the functions it seems to hold. */
void c_unit_compile(struct c_project *project, struct c_unit *unit);

/* The same, but it has to hold this function, so the preprocessor is asked if it does not seem to.
 */
void c_unit_compile_for(struct c_project *project, struct c_unit *unit, size_t function);

/* A copy whose stub calls nothing else, so that nothing else can spoil it. */
struct c_unit *c_unit_compile_apart(struct c_project *project, const struct c_unit *unit,
                                    size_t function);
