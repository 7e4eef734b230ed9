/* A class's record made by hand, for tests of what is made from one. */
#pragma once

#include "judge/report/report.h"
#include "judge/tests/support.h"

/* Four cases of one point each, in no group, and room for 32 students. */
struct suite_result *class_record(void);

/* A letter for each case: A accepted, W wrong, T too slow, J the grader's fault, - not run. Or "C"
 * alone, for a compile error. */
struct candidate_result *class_add(struct suite_result *suite, const char *name, const char *id,
                                   const char *verdicts);

const char *class_rendered(struct suite_result *suite, void (*write)(const struct report *report));
