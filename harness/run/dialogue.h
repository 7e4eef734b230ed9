/* A case in which the candidate talks to an interactor. */
#pragma once

#include "harness/run/examiner.h"

/* Into the worker's observation. A testlib interactor's own output file goes into `log`. */
void dialogue_run(struct worker *worker, const struct entrant *entrant,
                  const struct test_case *test, const struct job *job,
                  const struct exhibits *exhibits, struct spool *log);
