#pragma once

#include "judge/suite/suite.h"

/* Once the tests have been listed: makes each a case, with what the suite's patterns say of it. */
bool test_cases_add(struct suite *suite, struct error *error);
