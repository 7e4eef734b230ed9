/* The grader's end of a conversation with a spawner. */
#pragma once

#include "harness/sandbox/sandbox.h"

bool exchange_await_ready(int control_fd, struct error *error);

/* Hands over one job, and collects its output until the spawner reports its end. After a failure
 * the spawner is of no more use. */
bool exchange_run(int control_fd, const struct job *job, bool work_was_replaced,
                  struct outcome *outcome, struct spawner_report *report, struct error *error);
