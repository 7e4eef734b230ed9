/* The stored results that a run goes on from, and adds to. */
#pragma once

#include "judge/results/store.h"

struct resume_file {
    const char *path;
    FILE *file; /* locked, and open for appending */
    struct results earlier;
    struct stored_file stored;
};

/* Reads what is there, and changes none of it. A file that is not there yet is an empty one. */
bool resume_file_open(struct resume_file *resuming, const char *path, struct shard shard,
                      struct error *error);

/* Cuts the file back to its sound lines as they were read, without any that a kill tore or that
 * were added since. Returns whether it has its first line. */
bool resume_file_cut_back(struct resume_file *resuming);

bool resume_file_is_at(const struct resume_file *resuming, const char *path);
void resume_file_close(struct resume_file *resuming);
