/* The file of --resume. */
#pragma once

#include "judge/results/store.h"

struct resuming {
    const char *path;
    FILE *file; /* locked, and open for appending */
    struct results earlier;
    struct stored_file stored;
};

/* Reads what is there, and changes none of it. A file that is not there yet is an empty one. */
bool resuming_open(struct resuming *resuming, const char *path, struct shard shard,
                   struct error *error);

/* Cuts the file back to its sound lines as they were read, without any that a kill tore or that
 * were added since. Returns whether it has its first line. */
bool resuming_cut_back(struct resuming *resuming);

bool resuming_is_at(const struct resuming *resuming, const char *path);
void resuming_close(struct resuming *resuming);
