/* Matching a candidate's own prototype to the wanted one, by position and type. */
#pragma once

#include "harness/value/signature.h"

/* Gives each of `own`'s parameters its role. With `lenient`, it may differ from the wanted one in
 * the ways that LeetCode's older prototypes did, as long as there is only one way to read it. */
bool c_bind(const struct signature *wanted, const struct prototype *own, bool lenient,
            struct role *roles);
