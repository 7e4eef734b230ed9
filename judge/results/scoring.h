/* From cases to groups, and from groups to a score. */
#pragma once

#include "harness/base/buffer.h"
#include "judge/results/results.h"

struct group_score {
    size_t passed;
    size_t judged;
    double score;
    double max_score;
    enum verdict verdict;
    bool is_void;     /* a group that it needs has failed, so its cases do not count */
    bool lacks_grade; /* of the package's own grader, for itself or a subgroup */
};

/* `results` has a line such as "AC 1" for each of the group's children. */
typedef struct grade scoring_grader(void *context, size_t group, struct bytes results);

/* Asks it about each custom group, from the bottom up, and fills in `grades`. */
void scoring_ask(const struct suite_result *suite, const struct candidate_result *candidate,
                 scoring_grader *ask, void *context, struct grade *grades);

/* For the caller to free: the whole suite, each of its groups with their subgroups, and last the
 * cases that are in no group, unless the suite has aggregations. */
struct group_score *scoring_by_group(const struct suite_result *suite,
                                     const struct candidate_result *candidate);

double scoring_of_case(const struct suite_result *suite, const struct candidate_result *candidate,
                       size_t test);

/* A score that is less than full must never look full, so every report rounds through these. */

/* To the nearest, except that less than full stays at least one last digit below it. */
double scoring_rounded(double score, double max_score, int decimals);

/* The same for a table: two decimals, or more where the maximum is tiny. */
double scoring_shown(double score, double max_score);

/* `digits` significant ones, or as many more as it takes to tell the score from the maximum. */
int scoring_digits(double score, double max_score, int digits);
