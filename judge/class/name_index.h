/* Finding students by a name as a teacher would type it. */
#pragma once

#include "harness/base/map.h"
#include "judge/class/gradebook_teams.h"

/* A zeroed one is empty. Its `rows` are positions among the students. */
struct name_index {
    struct arena arena;
    const struct suite_result *roll;
    struct map keys; /* to positions in `lists` */
    struct rows *lists;
    size_t list_count;
};

void name_index_fill(struct name_index *index, const struct suite_result *roll);
void name_index_free(struct name_index *index);

/* Those who fit best: by the name as reports show it; or by its words, in either order, with their
 * accents and then without; or by an id in the name's place. An `id` that is not empty chooses
 * among several. */
struct rows name_index_find(struct name_index *index, const char *name, const char *id);
struct rows name_index_with_id(struct name_index *index, const char *id);

/* The student that a misspelt name may mean; or NULL. */
const char *name_index_suggest(struct name_index *index, const char *name);

/* A student's name without a file's ending, or the id that tells namesakes apart. */
const char *student_bare_name(struct arena *arena, const struct candidate_result *student);
