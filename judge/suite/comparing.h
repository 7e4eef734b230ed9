/* Which rules a case's answer is compared by. */
#pragma once

#include "judge/suite/suite.h"

void rule_changes_apply(const struct rule_changes *changes, struct text_rules *rules);

/* The case's own come first, then its group's, the command line's and the suite's. */
struct text_rules comparing_rules(const struct suite *suite, const struct test_case *test);

/* Whether the case's files are read as clean text: see spool_open. */
bool comparing_repairs_text(const struct suite *suite, const struct test_case *test);

static inline bool check_searches(enum check check)
{
    return check == CHECK_CONTAINS || check == CHECK_REGEX;
}

/* Takes --check and --tolerance. The first may be NULL, and so may the second. */
bool comparing_override(struct suite *suite, const char *check, const double *tolerance,
                        struct error *error);

/* Every text that is used as a regular expression has to be one. */
bool comparing_check_patterns(const struct suite *suite, struct error *error);
