/* The grader's end of a conversation with a spawner. */
#pragma once

#include "harness/sandbox/sandbox.h"

bool exchange_await_ready(int control_fd, struct error *error);

/* The streams of a job that is between two turns. */
struct staying_job {
    bool is_there;
    int fds[JOB_REPLY_FD];
};

struct exchange_order {
    int control_fd;
    const struct job *job;
    int input_fd; /* a copy of an input that is not held; else -1 */
    const char *spill_folder;
    bool work_was_replaced;
    bool is_hosted;
    const struct sleep_listener *listener; /* may be NULL */
    struct staying_job *staying; /* it is resumed if it is there; NULL unless the job stays */
};

/* Hands over one job, and collects its output until the spawner reports its end. After a failure
 * the spawner is of no more use. */
bool exchange_run(const struct exchange_order *order, struct outcome *outcome,
                  struct spawner_report *report, struct error *error);

/* Ends a job that is between two turns. With a `control_fd` of -1, it only lets go of the streams.
 */
bool exchange_dismiss(int control_fd, struct staying_job *staying, struct spawner_report *report,
                      struct error *error);
