/* What a suite says about scores, and a problem package about how its own solutions should fare. */
#pragma once

#include "harness/base/path.h"

/* Shares of a score, from 0 to 1. A zeroed one takes nothing. */
struct late_rule {
    double per_day;
    double most;
};

enum combining { COMBINE_SUM, COMBINE_AVERAGE, COMBINE_MIN, COMBINE_MAX, COMBINE_ALL_OR_NOTHING };

/* As packages and stored results call them. */
static const char *const combining_names[] = {[COMBINE_SUM] = "sum",
                                              [COMBINE_AVERAGE] = "avg",
                                              [COMBINE_MIN] = "min",
                                              [COMBINE_MAX] = "max",
                                              [COMBINE_ALL_OR_NOTHING] = "pass-fail"};

/* How a group's result follows from those of its cases and subgroups. Number 0 is the whole
 * suite's. A group comes after its parent, and its cases lie together. */
struct aggregation {
    size_t parent;
    enum combining combining;
    bool stops_at_failure;
    bool takes_worst_failure; /* and not the first */
    bool accepts_any;
    bool accepts_always;
    bool is_ignored; /* by its parent */
    bool is_custom;  /* the package's own grader gives its verdict and score */
    bool has_max_score;
    double max_score;
    double failure_score;  /* of each of its own cases */
    size_t *prerequisites; /* earlier groups, without which it scores nothing */
    size_t prerequisite_count;
};

/* The format's four, as sets. */
enum {
    OUTCOME_AC = 1,
    OUTCOME_WA = 2,
    OUTCOME_TLE = 4,
    OUTCOME_RTE = 8,
    OUTCOME_ANY = 15,
};

struct expectation {
    const char *origin;      /* its folder, or its pattern in submissions.yaml */
    const char *cases;       /* a pattern; NULL for all */
    unsigned permitted;      /* every case has one of these */
    unsigned required;       /* and some case one of these */
    unsigned sufficient;     /* or else the overall verdict is one of these */
    bool counts_void_groups; /* those whose prerequisites it failed */
    bool has_score;
    bool is_partial; /* it scores, but not `most_score` if it has one */
    double least_score;
    double most_score;
    const char *message; /* part of what the validator says on some case; or NULL */
    bool bounds_time_from_below;
    bool bounds_time_from_above;
};

static inline bool expectation_covers(const struct expectation *expectation, const char *case_name)
{
    return !expectation->cases || path_matches(expectation->cases, case_name, true);
}

struct expectations {
    struct expectation *items;
    size_t count;
};

/* limit = the slowest accepted run x factor, rounded up to whole steps. */
struct time_rule {
    double factor;
    uint64_t step_us;
    double margin; /* by which a solution that is too slow should miss the limit */
    bool is_derived;
    uint64_t fallback_us; /* if no solution can be timed; or 0 */
};
