/* What can be told of C source without compiling it. The results point into the source. */
#pragma once

#include "harness/base/basics.h"

/* Takes the next `#include "folder/name"` off `rest`, and gives what is in the quotes. */
bool skim_next_include(struct bytes *rest, struct bytes *path);

/* Takes the next definition of a function that is not static off `rest`, and gives its name. */
bool skim_next_function(struct bytes *rest, struct bytes *name);
