/* What can be told of C source without compiling it. */
#pragma once

#include "harness/base/arena.h"

/* Takes the next `#include "folder/name"` off `rest`, and points to what is in the quotes. */
bool skim_next_include(struct bytes *rest, struct bytes *path);

/* The names of the classes and functions that it defines, but for the static ones. */
struct words skim_definitions(struct arena *arena, struct bytes source);
