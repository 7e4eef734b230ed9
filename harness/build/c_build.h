/* From a C file to a library that the driver can load. */
#pragma once

#include "harness/build/c_compiler.h"

/* False only for a fault that is not the candidate's. The messages call the file `path`. */
bool c_build(struct c_compiler *compiler, struct sandbox *tools, const char *path,
             struct bytes source, struct artifact *artifact, struct error *error);
