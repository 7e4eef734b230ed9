/* What a candidate's cases add up to. */
#pragma once

#include "judge/results/results.h"

struct summary {
    enum verdict verdict;
    size_t deciding_case; /* the first failure; the number of cases if there is none */
    size_t passed;
    size_t failed;
    size_t judged;
    size_t run;
    bool is_as_it_should_be; /* it passed; or, for verify, got its folder's verdict */
    bool has_score;          /* not after a fault of the grader, or in a run that was cut short */
    double score;
    double max_score;
    uint64_t slowest_cpu_us;
    uint64_t total_cpu_us;
    uint64_t peak_memory_kib;
};

struct group_score {
    size_t passed;
    size_t judged;
    double score;
    double max_score;
};

/* Fills `scores`: first for the cases that are in no group, then for each of the suite's groups. */
void summary_by_group(const struct suite_result *suite, const struct candidate_result *candidate,
                      struct group_score *scores);

struct summary summary_of(const struct suite_result *suite,
                          const struct candidate_result *candidate);
