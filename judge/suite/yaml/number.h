/* Numbers as people type them in a suite. */
#pragma once

#include "harness/base/basics.h"

/* Exact for every 64-bit integer. Also reads 0x1f, 0b11, 1e5, 1_000, 10^5, 5*10^4 and 2^31-1. */
bool text_as_number(struct bytes text, long double *number);
