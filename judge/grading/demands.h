/* The part of a run that follows from a case's `steps`, `output_files` and `stdio`. */
#pragma once

#include "judge/check/case_run.h"

/* What it adds to `spec` lasts until the worker's next case. */
bool demands_plan(const struct suite *suite, const struct test_case *test, struct case_run *seen,
                  struct run_spec *spec);

/* Puts the file that `stdio` names in place of the output. False if it names one that is not there.
 */
bool demands_take_output(const struct suite *suite, const struct test_case *test,
                         struct case_run *seen);
