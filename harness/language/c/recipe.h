/* From a C file to a library that the driver can load. */
#pragma once

#include "harness/compile/kit.h"

bool c_prepare(struct kit *kit, struct sandbox *tools, struct error *error);

/* False only for a fault that is not the candidate's. */
bool c_build(struct kit *kit, struct sandbox *tools, const struct build_order *order,
             struct artifact *artifact, struct error *error);
