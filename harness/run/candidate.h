/* The files to be graded. */
#pragma once

#include "judge/suite/suite.h"

/* Files that are built together: one student's work, or a program that came with the suite. */
struct submission {
    const struct named_file *files; /* sources and headers, by relative paths with no ".." */
    size_t file_count;
    const char *refusal; /* why none of it can be built; or NULL */
    const char *note;    /* how it was read, a sentence on each line; or NULL */
    const char *id;      /* the course site's; or NULL */
    bool is_late;
    const struct program *program; /* if it came with the suite */
    const char *excuse;            /* why it is not graded; or NULL */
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

struct candidate candidate_of_program(struct arena *arena, const struct suite *suite,
                                      const char *name, const struct program *program);

const struct language *candidate_language(const struct candidate *candidate);
