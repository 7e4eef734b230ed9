/* A submission of several files, with the teacher's: which one holds what the suite calls, and
 * which others it needs. Folders hold old copies and students' own tests, so not every source is
 * built. */
#pragma once

#include "harness/compile/spec.h"
#include "harness/value/c_outline.h"

struct c_file {
    const char *name;  /* on the stage */
    struct bytes text; /* cleaned */
    bool is_teachers;
    bool is_source;
    bool is_included; /* by another file, and so not compiled by itself */
    bool is_linked;
    struct c_outline outline; /* of a source, with what it includes; its tokens are its own */
    struct c_tokens all_tokens;
};

struct c_project {
    struct c_file *files;
    size_t file_count;
    const struct c_file *entry; /* NULL if there is no source */
    struct words include_flags;
    const char *note; /* if the entry was in doubt, how it was chosen; else NULL */
};

/* `only` is the one function that is to be called, or ALL_FUNCTIONS. */
struct c_project c_project_of(struct arena *arena, const struct build_spec *spec,
                              struct named_files files, size_t only);
