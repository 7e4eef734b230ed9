/* Noticing that files were saved. The kernel's events only wake us; what counts is whether the
 * files' stamps differ, which holds however an editor saves, and on any file system. */
#pragma once

#include "harness/base/digest.h"

struct saves {
    struct arena arena;
    int fd;               /* readable when it is worth looking; -1 if the kernel will not tell */
    struct words paths;   /* files and folders */
    struct words ignored; /* what we write ourselves */
};

struct saves saves_open(void);
void saves_close(struct saves *saves);

/* Unless it is there already. */
void saves_follow(struct saves *saves, const char *path);
void saves_ignore(struct saves *saves, const char *path);

struct saved_state {
    struct digest stamp;
    bool lacks_file; /* as for a moment, while an editor renames one */
};

/* Hashes the stamps of the first `count` paths. It also takes any waiting events, and watches new
 * folders. */
struct saved_state saves_look(struct saves *saves, size_t count);
