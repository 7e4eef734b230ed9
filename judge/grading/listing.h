#pragma once

#include "judge/grading/task.h"

/* The last step in loading a suite of tests that are code: the toolchain says which tests there
 * are. It has a sandbox of its own, since a run's pool is opened only once its cases are known. */
bool listing_complete(struct task *task, struct error *error);
