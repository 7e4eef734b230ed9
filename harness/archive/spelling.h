/* One spelling for a path, whichever system wrote it. */
#pragma once

#include "harness/archive/libarchive.h"

#include "harness/base/arena.h"

/* Composed UTF-8 with "/" between names, and no empty or "." ones. A name that is not UTF-8 is read
 * as code page 437, which is what the zip format says it is. */
const char *spelling_of_path(const struct libarchive *library, struct arena *arena,
                             const char *raw);

/* Short, and safe to put in a message. */
const char *spelling_shown(struct arena *arena, const char *path);
