/* One thing in a folder or an archive, and what its name says of it. */
#pragma once

#include "harness/base/arena.h"

enum entry_kind { ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK, ENTRY_HARD_LINK, ENTRY_SPECIAL };

struct entry {
    const char *path; /* tidied by spelling_of; it may still be absolute, or hold ".." */
    enum entry_kind kind;
    uint64_t size_bytes; /* as declared */
    const char *target;  /* of a link */
    const char *place;   /* on disk; NULL in an archive */
    const char *problem; /* why it cannot be read; or NULL */
    bool may_be_garbled; /* its path: see spelling.h */
};

struct entries {
    struct entry *items;
    size_t count;
};

void entries_add(struct arena *arena, struct entries *entries, struct entry entry);

/* What systems, editors and build tools leave behind. `name` has no slash. */
bool entry_name_is_litter(const char *name, bool is_folder);
bool entry_is_in_litter(const struct entry *entry);

/* Whether `path` is in the Python virtual environment whose pyvenv.cfg is at `settings`. */
bool entry_is_in_environment(const char *path, const char *settings);

/* False for a file that, by its name, no program reads. */
bool entry_may_be_data(const char *path);

/* Whether `path` is absolute, or climbs more than `depth` folders at any point. */
bool entry_path_escapes(const char *path, size_t depth);
bool entry_path_has_dots(const char *path);

/* The next two ignore the letter case of the ending. */
bool entry_is_archive(const char *path);

/* A sheet or Moodle's index, such as a teacher keeps beside the students' work. */
bool entry_is_paperwork(const char *name);

/* Like path_extension, but ".tar.gz" is one ending. */
const char *entry_ending(const char *path);

/* With ASCII letters in lower case from byte `from` on. */
char *entry_lower(struct arena *arena, const char *name, size_t from);
