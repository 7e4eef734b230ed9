/* What happened when a job ran. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/content.h"
#include "harness/sandbox/protocol.h"

struct outcome {
    struct job_usage usage; /* `stop` also names a limit that was passed between two looks */
    bool was_resumed;       /* the process had had earlier turns */
    bool stays;             /* the process waits for another turn */
    uint64_t stalled_us;    /* how long the grader was kept from reading its output */
    struct spool output;
    struct buffer errors;      /* only the start of a long one is kept */
    struct buffer last_errors; /* the end of a long one; a gap may lie between the two */
    struct buffer reply;       /* from the driver, so in the candidate's hands */
    struct buffer collected;
    bool collected_too_much; /* some files are missing from `collected` */

    /* On a terminal, where `output` has the errors too. */
    struct buffer pauses;  /* a struct pause for each time that it waited for input */
    bool was_left_waiting; /* we ended it there, and its status is 0 */
};

struct pause {
    uint64_t printed_bytes;
    bool echoes; /* what is typed now comes back in the output */
};

struct collected_file {
    const char *name;
    struct bytes content;
    uint64_t refusal; /* COLLECTED_NOT_PLAIN or one of its like; or 0 */
};

/* Takes the next file off `collected`. The file borrows those bytes. */
bool outcome_next_file(struct bytes *collected, struct collected_file *file);

static inline size_t outcome_pause_count(const struct outcome *outcome)
{
    return outcome->pauses.size / sizeof(struct pause);
}

/* Adds what the job printed after `typed` of the lines were typed, until it next waited or ended.
 * Any echo is left out, and line ends are plain line feeds. */
void outcome_add_turn(struct buffer *out, const struct outcome *outcome, const struct words *lines,
                      size_t typed);

/* It exited with status 0, within its limits. */
bool outcome_is_clean(const struct outcome *outcome);

/* The signal that ended it, or 0. */
int outcome_signal(const struct outcome *outcome);

/* Empties it, and keeps the buffers' memory for the next job. */
void outcome_reset(struct outcome *outcome);
void outcome_free(struct outcome *outcome);
