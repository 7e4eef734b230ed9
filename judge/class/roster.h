/* Finds the layout of a download, and from that its students and whose each entry is. */
#pragma once

#include "harness/archive/entry.h"

#define ROSTER_NOBODY SIZE_MAX

struct student {
    const char *name; /* unique */
    const char *path;
    const char *id;
    const char *return_name; /* or NULL: see label.h */
    uint64_t newest_attachment;
    bool is_late;
    bool has_typed_in;
};

struct claim {
    size_t student;      /* ROSTER_NOBODY for litter and wrapping folders */
    const char *path;    /* within the student's work */
    uint64_t attachment; /* Canvas's number, or 0 */
    bool is_typed_page;  /* what was typed into Moodle or Canvas, and so no file of the work */
    bool is_at_top;      /* beside the other students' work */
    bool is_superseded;  /* an archive that was handed in again */
};

struct roster {
    struct student *students;
    size_t count;
    struct claim *claims;   /* one for each entry */
    struct words paperwork; /* files that were taken for the teacher's */
};

struct roster roster_make(struct arena *arena, const struct entries *entries, bool of_projects);
