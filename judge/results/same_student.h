/* Finding a candidate of one run in another. A student's name may differ between two downloads, as
 * a namesake adds the id to it, and one name may be two students'. */
#pragma once

#include "harness/base/map.h"
#include "judge/results/results.h"

/* A zeroed one is empty. */
struct candidate_index {
    struct arena arena;
    const struct candidate_result *candidates;
    struct map by_name;
    struct map by_id;
};

void candidate_index_fill(struct candidate_index *index, const struct suite_result *suite);
void candidate_index_free(struct candidate_index *index);
bool candidate_index_find(const struct candidate_index *index,
                          const struct candidate_result *wanted, size_t *position);

/* Gives each of two who have one name their id after it. */
void students_name_apart(struct arena *arena, struct suite_result *suite);

/* Without the " (id)" that tells namesakes apart. */
const char *student_name_alone(struct arena *arena, const struct candidate_result *student);
