/* From a C++ file to a library that the driver in C can load, like a C candidate's. */
#pragma once

#include "harness/compile/recipe.h"

#define CPP_PRELUDE_FILE GENERATED_PREFIX "prelude.hpp"
#define CPP_DRIVER_FILE GENERATED_PREFIX "driver.hpp"

extern const struct recipe recipe_for_cpp;

/* In cpp_stub.c. The translation unit around the entry file. `refusal` gets what to tell its author
 * if the calls do not compile; if they cannot even be written, the result is false. */
bool cpp_write_unit(struct buffer *unit, struct buffer *refusal, const struct build_spec *spec,
                    size_t only, const struct named_file *entry);
