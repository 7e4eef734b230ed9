#include "judge/results/marks.h"

#include <math.h>

#include "harness/base/text.h"

enum { TIDY_DECIMALS = 6 };

double marks_late_days(const struct candidate_result *candidate)
{
    const struct adjustment *row = candidate->adjustment;
    return row && row->has_late_days ? row->late_days : candidate->is_late;
}

/* Rounds away the error of floating point, so that 10 less 30% is exactly 7. */
static double tidied(double score)
{
    double scale = pow(10, TIDY_DECIMALS);
    return round(score * scale) / scale + 0.0; /* no negative zero */
}

struct marks marks_of(const struct suite_result *suite, const struct candidate_result *candidate,
                      double raw_score, double max_score)
{
    const struct adjustment *row = candidate->adjustment;
    struct marks marks = {.late_days = marks_late_days(candidate), .after_lateness = raw_score};
    marks.late_share = fmin(marks.late_days * suite->late.per_day, suite->late.most);
    if (marks.late_share > 0 && raw_score > 0)
        marks.after_lateness = tidied(raw_score * (1 - marks.late_share));
    marks.after_points = marks.within_range = marks.after_lateness;
    if (row && row->points != 0) {
        marks.after_points = tidied(marks.after_lateness + row->points);
        marks.within_range = fmax(0, fmin(marks.after_points, fmax(max_score, raw_score)));
    }
    marks.final = row && row->has_score ? row->score : marks.within_range;
    return marks;
}

const char *marks_text(struct arena *arena, double score, double max_score)
{
    int digits = scoring_digits(score, max_score, SCORE_DIGITS);
    return arena_printf(arena, "%.*g of %.*g", digits, score, digits, max_score);
}

static const char *lateness(struct arena *arena, const struct suite_result *suite,
                            const struct marks *marks, double raw_score)
{
    return arena_printf(arena, "Late by %g day%s: %+g (%g%% of the raw score%s)", marks->late_days,
                        marks->late_days == 1 ? "" : "s", marks->after_lateness - raw_score,
                        100 * marks->late_share,
                        marks->late_days * suite->late.per_day > suite->late.most + 1e-9
                            ? ", which is the most that lateness costs"
                            : "");
}

struct words marks_explain(struct arena *arena, const struct suite_result *suite,
                           const struct candidate_result *candidate, const struct summary *summary)
{
    const struct adjustment *row = candidate->adjustment;
    const struct marks marks = marks_of(suite, candidate, summary->raw_score, summary->max_score);
    struct words lines = {0}, changes = {0};
    if (marks.late_share > 0)
        words_add(arena, &changes, lateness(arena, suite, &marks, summary->raw_score));
    else if (candidate->is_late && marks.late_days == 0)
        words_add(arena, &changes, "Extension: nothing is taken off for lateness");
    if (row && row->points != 0)
        words_add(arena, &changes, arena_printf(arena, "Adjustment: %+g", row->points));
    if (marks.within_range != marks.after_points)
        words_add(arena, &changes,
                  arena_printf(arena, "A score stays between 0 and the maximum: %+g",
                               marks.within_range - marks.after_points));
    if (summary->has_raw_score && (changes.count || (row && row->has_score))) {
        words_add(arena, &lines,
                  arena_printf(arena, "Raw score: %s",
                               marks_text(arena, summary->raw_score, summary->max_score)));
        words_add_all(arena, &lines, &changes);
    }
    if (row && row->has_score)
        words_add(arena, &lines, arena_printf(arena, "Set by the teacher: %g", row->score));
    if (row && row->comment)
        words_add(arena, &lines, arena_printf(arena, "Comment: %s", row->comment));
    return lines;
}
