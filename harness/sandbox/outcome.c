#include "harness/sandbox/outcome.h"

#include <sys/wait.h>

bool outcome_is_clean(const struct outcome *outcome)
{
    return outcome->usage.stop == STOP_NONE && outcome->usage.status == 0;
}

int outcome_signal(const struct outcome *outcome)
{
    return WIFSIGNALED(outcome->usage.status) ? WTERMSIG(outcome->usage.status) : 0;
}

void outcome_reset(struct outcome *outcome)
{
    outcome->usage = (struct job_usage){0};
    outcome->stalled_us = 0;
    spool_reset(&outcome->output);
    buffer_truncate(&outcome->errors, 0);
    buffer_truncate(&outcome->last_errors, 0);
    buffer_truncate(&outcome->reply, 0);
}

void outcome_free(struct outcome *outcome)
{
    spool_free(&outcome->output);
    buffer_free(&outcome->errors);
    buffer_free(&outcome->last_errors);
    buffer_free(&outcome->reply);
}
