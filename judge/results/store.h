/* Stored results: the record as JSON lines, each written as soon as it is known. The first line
 * gives the format's version; judge/docs/results.md describes the others. */
#pragma once

#include <stdio.h>

#include "harness/base/error.h"
#include "judge/results/results.h"

enum { STORE_VERSION = 1 };

#define STORE_START "{\"format\":\"rookjudge results\""

/* Writes to any number of files; a zeroed one to none. A failed write shows in the file's ferror.
 */
struct store {
    FILE **files;
    size_t file_count;
    size_t resumed_suites; /* that the file has already, and that its next suites go on with */
    size_t suites_written;
    const struct words *sandbox;
};

void store_header(struct store *store, const struct results *results);

/* The lines that follow it are about this suite. */
void store_suite(struct store *store, const struct suite_result *suite);
void store_build(struct store *store, const struct suite_result *suite, size_t candidate);
void store_input(struct store *store, const struct suite_result *suite, size_t test);
void store_case(struct store *store, const struct suite_result *suite, size_t candidate,
                size_t test);
void store_end(struct store *store, const struct results *results);

/* A whole record at once. */
void store_all(FILE *out, const struct results *results);

struct stored_file {
    struct shard shard;
    struct words runs; /* for each of its suites: the same in all the shards of one run */
    bool has_ended;
    const char *suite_faults; /* as at its latest end; or NULL */
    uint64_t sound_size;      /* before any torn line */
};

/* Adds a file's results to the record. A suite with the same name and cases as one that is there is
 * merged into it, and what this file says of a candidate's case replaces what was known. */
bool store_read(struct results *results, const char *path, struct stored_file *stored,
                struct error *error);

/* The same for several files. Shards have to be all the finished shards of one run. */
bool store_read_all(struct results *results, const struct words *paths,
                    void (*warn)(const char *format, ...) PRINTF_LIKE(1), struct error *error);
