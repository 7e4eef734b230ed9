/* The files to be graded. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"

/* One student's work. */
struct submission {
    const struct named_file *files; /* sources and headers, by relative paths with no ".." */
    size_t file_count;
    const char *refusal; /* why none of it can be built; or NULL */
    const char *note;    /* how it was read, a sentence on each line; or NULL */
    const char *id;      /* the course site's; or NULL */
    bool is_late;
};

struct candidate {
    const char *name; /* unique in its list */
    const char *path;
    const struct submission *submission; /* if there is one, the path is only for showing */
};

struct candidates {
    struct candidate *items;
    size_t count;
};

/* Each path is a source file, or a folder in which every source file is one candidate. */
bool candidates_find(struct arena *arena, const struct words *paths, struct candidates *found,
                     struct error *error);

const struct language *candidate_language(const struct candidate *candidate);
