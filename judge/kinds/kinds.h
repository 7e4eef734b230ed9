/* The kinds of suite. Adding one is a file here, and a row in kinds.c. */
#pragma once

#include "judge/suite/kind.h"

extern const struct suite_kind kind_design;
extern const struct suite_kind kind_function;
extern const struct suite_kind kind_program;
extern const struct suite_kind kind_sample;
extern const struct suite_kind kind_tests;

/* Ends in NULL. */
extern const struct suite_kind *const suite_kinds[];
