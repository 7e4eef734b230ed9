/* Most files need two or three of the prelude's headers, which are quicker to read than the whole
 * is to precompile. A wrong guess shows as an error or an implicit declaration, and costs a second
 * try. */
#pragma once

#include "harness/value/c_outline.h"

/* Adds the ones that the file seems to need. False if it may need others. */
bool c_headers_guess(struct arena *arena, struct bytes source, const struct c_outline *outline,
                     struct words *headers);

/* From the compiler's messages about a file that it did build. */
bool c_headers_fell_short(struct bytes messages);
