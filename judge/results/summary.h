/* What a candidate's cases add up to. */
#pragma once

#include "judge/results/scoring.h"

struct summary {
    enum verdict verdict;
    enum verdict overall_verdict; /* by a package's rules for its groups; otherwise the same */
    size_t deciding_case;         /* the first failure; the number of cases if there is none */
    size_t passed;
    size_t failed;
    size_t judged;
    size_t run;
    bool is_as_it_should_be; /* it passed; or, for verify, got its folder's verdict */
    bool has_score;          /* not after a fault of the grader, or in a run that was cut short */
    bool has_checkers_score; /* on some case */
    double score;            /* after lateness and the teacher's sheet */
    double raw_score;
    bool has_raw_score;
    double max_score;
    uint64_t slowest_cpu_us;
    uint64_t total_cpu_us;
    uint64_t peak_memory_kib;
};

struct summary summary_of(const struct suite_result *suite,
                          const struct candidate_result *candidate);

/* For verify: adds why the candidate is not as it should be. */
void summary_add_objection(struct buffer *out, const struct suite_result *suite,
                           const struct candidate_result *candidate, const struct summary *summary);
