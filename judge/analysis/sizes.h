/* The list that --sizes takes. */
#pragma once

#include "harness/base/basics.h"

enum { GROWTH_MOST_SIZES = 32, GROWTH_LARGEST_SIZE = 10 * 1000 * 1000 };

/* "8,16,...,1024" goes on by the same factor, or else by the same step, whichever meets the end.
 * Returns how many there are; 0 if it is no such list. */
size_t sizes_parse(const char *text, uint64_t sizes[GROWTH_MOST_SIZES]);
