/* Stored results: the record as JSON lines, each written as soon as it is known. The first line
 * gives the format's version; judge/docs/results.md describes the others. */
#pragma once

#include <stdio.h>

#include "harness/base/error.h"
#include "judge/results/results.h"

enum { STORE_VERSION = 1 };

/* Writes to any number of files; a zeroed one to none. A failed write shows in the file's ferror.
 */
struct store {
    FILE **files;
    size_t file_count;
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

/* Adds a file's results to the record. A suite with the same name and cases as one that is there is
 * merged into it, and what this file says of a candidate's case replaces what was known. */
bool store_read(struct results *results, const char *path,
                void (*warn)(const char *format, ...) PRINTF_LIKE(1), struct error *error);
