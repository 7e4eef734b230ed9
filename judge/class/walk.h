/* Lists a folder as if it were an archive. No link is followed, and no litter is entered. */
#pragma once

#include "harness/archive/entry.h"

/* False, with errno, only if `folder` itself cannot be read. */
bool walk_folder(struct arena *arena, const char *folder, struct entries *entries);
