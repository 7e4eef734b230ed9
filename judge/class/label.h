/* What a name at the top of a download says about whose work it is. */
#pragma once

#include "harness/base/arena.h"

struct label {
    const char *student;
    const char *id;          /* or NULL */
    const char *file;        /* the student's own name for it; empty for a folder of Moodle's */
    const char *prefix;      /* what all of the student's names start with */
    const char *return_name; /* as label_for_moodle makes it; or NULL */
    uint64_t attachment;     /* Canvas's number, which rises with time; otherwise 0 */
    bool is_late;
    bool is_typed_in; /* text or a link, typed into Moodle or Canvas */
};

/* Ada Byron_4711_assignsubmission_file_main.c, and the folders of that form. */
bool label_of_moodle(struct arena *arena, const char *name, struct label *label);

/* Ada Byron_4711, a folder. */
bool label_of_short_moodle(struct arena *arena, const char *name, struct label *label);

/* byronada_LATE_1815_90377_main-1.c */
bool label_of_canvas(struct arena *arena, const char *name, struct label *label);

/* The other reading of a name that Canvas's usual one fits: team_7_1817_90211_a.c is either user
 * 7's file "90211_a.c", or "a.c" from user 1817 of the group Team_7. False if there is none. */
bool label_of_numbered_group(struct arena *arena, const char *name, const struct label *usual,
                             struct label *label);

/* The names under which Moodle and Canvas take feedback back. Canvas's is NULL for a label with no
 * attachment. */
const char *label_for_moodle(struct arena *arena, const char *student, const char *id);
const char *label_for_canvas(struct arena *arena, const struct label *label);

/* A folder, or a file but for its ending, is called after the student. */
struct label label_of_plain(struct arena *arena, const char *name, bool is_folder);

/* The name without Canvas's "-1" or "-UUID"; `name` itself if it has neither. */
const char *label_without_suffix(struct arena *arena, const char *name);
