/* From a C file to a library that the driver can load. */
#pragma once

#include "harness/build/c_compiler.h"

/* False only for a fault that is not the candidate's. */
bool c_build(struct c_compiler *compiler, struct sandbox *tools, const struct build_order *order,
             struct artifact *artifact, struct error *error);
