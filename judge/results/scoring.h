/* From cases to groups, and from groups to a score. */
#pragma once

#include "judge/results/results.h"

struct group_score {
    size_t passed;
    size_t judged;
    double score;
    double max_score;
    enum verdict verdict;
    bool is_void; /* a group that it needs has failed, so its cases do not count */
};

/* For the caller to free: the whole suite, each of its groups with their subgroups, and last the
 * cases that are in no group, unless the suite has aggregations. */
struct group_score *scoring_by_group(const struct suite_result *suite,
                                     const struct candidate_result *candidate);

double scoring_of_case(const struct suite_result *suite, const struct candidate_result *candidate,
                       size_t test);
