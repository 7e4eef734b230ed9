/* Naming characters that may look the same on a screen. */
#pragma once

#include "harness/base/buffer.h"

/* Adds the first characters in which the texts differ, as in "U+0435 in place of U+0065", unless
 * both are ASCII. */
void look_alike_describe(struct buffer *out, struct bytes expected, struct bytes got);
