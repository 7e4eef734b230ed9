/* What happened when a job ran. */
#pragma once

#include "harness/base/content.h"
#include "harness/sandbox/protocol.h"

struct outcome {
    struct job_usage usage; /* `stop` also names a limit that was passed between two looks */
    uint64_t stalled_us;    /* for which the grader was kept from reading its output */
    struct spool output;
    struct buffer errors;      /* only the start of a long one is kept */
    struct buffer last_errors; /* and its end, which follows that, though perhaps after a gap */
    struct buffer reply;       /* from the driver, so in the candidate's hands */
};

/* It exited with status 0, within its limits. */
bool outcome_is_clean(const struct outcome *outcome);

/* The signal that ended it, or 0. */
int outcome_signal(const struct outcome *outcome);

/* Empties it, and keeps the buffers' memory for the next job. */
void outcome_reset(struct outcome *outcome);
void outcome_free(struct outcome *outcome);
