/* The grader's end of a conversation with a spawner. */
#pragma once

#include "harness/sandbox/sandbox.h"

bool exchange_await_ready(int control_fd, struct error *error);

struct exchange_order {
    int control_fd;
    const struct job *job;
    int input_fd; /* a copy of an input that is not held; else -1 */
    const char *spill_folder;
    bool work_was_replaced;
};

/* Hands over one job, and collects its output until the spawner reports its end. After a failure
 * the spawner is of no more use. */
bool exchange_run(const struct exchange_order *order, struct outcome *outcome,
                  struct spawner_report *report, struct error *error);
