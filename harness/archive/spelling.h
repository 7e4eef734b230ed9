/* One spelling for a path, whichever system wrote it. */
#pragma once

#include "harness/base/arena.h"

struct spelling {
    const char *path;    /* composed UTF-8 with "/" between names, and no empty or "." ones */
    bool is_folder;      /* it ended in a separator */
    bool may_be_garbled; /* it is not UTF-8, and --encoding did not say what it is */
};

/* A name that is not UTF-8 is read in the encoding that --encoding names, or else as code page
 * 437, which is what the zip format says it is. */
struct spelling spelling_of(struct arena *arena, const char *raw);

/* Short, and safe to put in a message. */
const char *spelling_shown(struct arena *arena, const char *path);
