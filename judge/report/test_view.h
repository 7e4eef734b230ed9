/* Results as a test runner would have them: one test for each candidate and case. Under verify, a
 * solution that fails as its folder says passes its tests, and one that should fail and does not
 * gets one more test, which fails. */
#pragma once

#include "judge/results/summary.h"

enum test_state { TEST_PASSED, TEST_FAILED, TEST_ERRED, TEST_SKIPPED, TEST_STATE_COUNT };

struct test_view {
    const char *name;
    enum test_state state;
    enum verdict verdict;
    const char *message; /* may have several lines */
    uint64_t wall_us;
    struct fields input;
    struct fields details;
};

struct candidate_tests {
    const struct suite_result *suite;
    const struct candidate_result *candidate;
    struct summary summary;
    size_t count;
    char objection[300]; /* under a package's rules */
};

struct candidate_tests candidate_tests_of(const struct suite_result *suite, size_t candidate);
struct test_view test_view_at(const struct candidate_tests *tests, size_t index);

/* Each as "label: text", or with its lines below its label. */
void fields_add_plainly(struct buffer *out, const struct fields *fields);
