/* The rows of a team's members, by the sheet's column of groups. */
#pragma once

#include "judge/class/gradebook.h"

/* Each row's group, in two spellings. Both are empty for a row that has none. */
struct teams {
    const struct gradebook *book;
    size_t column;
    const char **spellings; /* as in a name in Moodle's download */
    const char **keys;      /* as sheet_key has it */
};

/* A list of entries, by their positions. */
struct rows {
    size_t *items;
    size_t count;
};

void rows_add(struct arena *arena, struct rows *rows, size_t entry);

/* `column` may be NO_COLUMN. */
struct teams teams_in(struct arena *arena, const struct gradebook *book, size_t column);

/* The rows whose group Moodle would call `name`. Failing that, with `is_loose`, those whose group
 * differs from it only in case, accents and punctuation. */
struct rows teams_rows_of(struct arena *arena, const struct teams *teams, const char *name,
                          bool is_loose);

/* For a sheet in a language whose word for "Group" is not known here: the column that holds the
 * most of these names. NO_COLUMN if none holds any, or if two hold as many. */
size_t teams_find_column(const struct gradebook *book, const struct words *names);
