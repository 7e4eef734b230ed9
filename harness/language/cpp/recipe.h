/* From a C++ file to a library that the driver in C can load, like a C candidate's. */
#pragma once

#include "harness/compile/kit.h"

#define CPP_PRELUDE_FILE GENERATED_PREFIX "prelude.hpp"
#define CPP_DRIVER_FILE GENERATED_PREFIX "driver.hpp"

bool cpp_prepare(struct kit *kit, struct sandbox *tools, struct error *error);
bool cpp_build(struct kit *kit, struct sandbox *tools, const struct build_order *order,
               struct artifact *artifact, struct error *error);

/* In cpp_stub.c. The translation unit around the entry file. `refusal` gets what to tell its author
 * if the calls do not compile; if they cannot even be written, the result is false. */
bool cpp_write_unit(struct buffer *unit, struct buffer *refusal, const struct suite *suite,
                    size_t only, const struct named_file *entry);
