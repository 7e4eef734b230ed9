/* From the score that the cases give to the final one: lateness, and then the teacher's sheet. */
#pragma once

#include "judge/results/summary.h"

enum { SCORE_DIGITS = 6 }; /* that students are shown */

struct marks {
    double late_days;
    double late_share;
    double after_lateness;
    double after_points;
    double within_range;
    double final;
};

struct marks marks_of(const struct suite_result *suite, const struct candidate_result *candidate,
                      double raw_score, double max_score);

/* The sheet's days, or else one for work that the download calls late. */
double marks_late_days(const struct candidate_result *candidate);

/* A line each for the raw score, each change with its reason, and the comment. None if there is
 * nothing to tell. */
struct words marks_explain(struct arena *arena, const struct suite_result *suite,
                           const struct candidate_result *candidate, const struct summary *summary);

/* Such as "7.5 of 10". */
const char *marks_text(struct arena *arena, double score, double max_score);
