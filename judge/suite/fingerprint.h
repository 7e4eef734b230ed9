/* What tells one suite from another wherever it lies: contents count, and paths do not. */
#pragma once

#include "harness/base/digest.h"
#include "judge/suite/suite.h"

/* With the limits and the cases that it is run with. Reads each case's files. */
struct digest suite_fingerprint(const struct suite *suite, const struct limits *limits,
                                const struct test_case *cases, size_t count);

/* `path` may be NULL. */
void fingerprint_add_file(struct hasher *hasher, const char *path);

/* A case's command, own rules and further demands. It adds nothing for a case that has none. */
void fingerprint_add_demands(struct hasher *hasher, const struct suite *suite,
                             const struct test_case *test);
