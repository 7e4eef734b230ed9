/* The grader's side of a job's pseudo-terminal. It types when the kernel says that the job waits.
 */
#pragma once

#include "harness/sandbox/sandbox.h"

struct terminal {
    int master_fd;
    int slave_fd;
    struct pulse last;
    uint64_t emptied_us; /* when all that was typed was seen to have been read; 0 until then */
    uint64_t blind_since_us;
};

/* The caller closes both descriptors. */
bool terminal_open(struct terminal *terminal);

enum terminal_state { TERMINAL_BUSY, TERMINAL_WAITING, TERMINAL_BLIND };

/* WAITING holds until something is typed, so the output that is there by then is all that there is.
 */
enum terminal_state terminal_hear(struct terminal *terminal, const struct pulse *pulse);

/* Notes the pause. False if nothing is left to type, and the job has to be ended. */
bool terminal_answer(struct terminal *terminal, const struct typing *typing,
                     struct outcome *outcome);
