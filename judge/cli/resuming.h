/* The file of --resume. */
#pragma once

#include "judge/results/store.h"

struct resuming {
    const char *path;
    FILE *file; /* locked, and open for appending */
    struct results earlier;
    struct stored_file stored;
    bool has_appended;
};

/* Reads what is there, and changes none of it. A file that is not there yet is an empty one. */
bool resuming_open(struct resuming *resuming, const char *path, struct shard shard,
                   struct error *error);

/* Cuts off any line that a kill tore. Returns whether the file has its first line. */
bool resuming_start_appending(struct resuming *resuming);
/* Takes back what was appended, for a run that turns out not to be the file's. */
void resuming_undo(struct resuming *resuming);

bool resuming_is_at(const struct resuming *resuming, const char *path);
void resuming_close(struct resuming *resuming);
