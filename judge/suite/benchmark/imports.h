/* The libraries that a benchmark's own code needs. If one of those is missing, the machine is at
 * fault. If any other is, the sample made it up. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/buffer.h"

/* Adds those lines of the code that may name a library. */
void imports_add(struct buffer *imports, struct bytes code);

/* If a compiler's or a runtime's message says that one of them is missing, adds that in words. */
bool imports_explain_lack(struct bytes imports, struct bytes message, struct buffer *why);

/* These two add where the machine has those libraries that a toolchain does not find by itself. */
void imports_add_flags(struct arena *arena, struct words *flags, struct bytes imports);
void imports_add_jars(struct arena *arena, struct words *paths, struct bytes imports);
