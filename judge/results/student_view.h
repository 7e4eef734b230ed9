/* What a student may read of one case's result. */
#pragma once

#include "judge/results/results.h"

struct student_view {
    const char *message;
    struct fields input;
    struct fields details;
    const char *hint; /* the only part that is for a hidden case too; or NULL */
};

/* Of a result that has an explanation. */
struct student_view student_view_of(struct arena *arena, const struct case_info *info,
                                    const struct case_result *result);

static inline const char *student_view_of_build(const struct candidate_result *candidate)
{
    return candidate->students_build_message ? candidate->students_build_message
                                             : candidate->build_message;
}
