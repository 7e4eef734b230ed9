/* A file for each student, with nothing in it of any hidden case. */
#pragma once

#include "harness/base/error.h"
#include "judge/results/results.h"

/* Before the work: makes the folder, if it is not there. */
bool feedback_prepare(const char *folder, struct error *error);

/* Writes all that it can, even after a failure. */
bool feedback_write(const char *folder, const struct results *results, struct error *error);
