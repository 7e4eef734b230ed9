/* From cases to groups, and from groups to a score. */
#pragma once

#include "judge/results/results.h"

struct group_score {
    size_t passed;
    size_t judged;
    double score;
    double max_score;
    enum verdict verdict; /* these two only by a package's aggregations */
    bool is_void;         /* a group that it needs has failed, so its cases do not count */
};

/* For the caller to free: first the cases that are in no group, then each of the suite's groups.
 * With a package's aggregations, the first is the whole suite, and a group counts its subgroups
 * too. */
struct group_score *scoring_by_group(const struct suite_result *suite,
                                     const struct candidate_result *candidate);

double scoring_of_case(const struct suite_result *suite, const struct candidate_result *candidate,
                       size_t test);

/* So that seven sevenths of 60 are 60. */
double scoring_tidied(double points);
