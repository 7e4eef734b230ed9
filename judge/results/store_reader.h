/* What the two halves of reading stored results share. A stored file may have been cut short,
 * edited or made by something else, so nothing in it is trusted: every index is checked, and every
 * string is made visible again. */
#pragma once

#include <jansson.h>

#include "judge/results/store.h"

/* One of the file's suites. */
struct stored_suite {
    struct suite_result *suite;
    bool is_shared; /* with an earlier file */
    const struct candidate_result
        *before; /* its candidates, as the shards before this one left them */
};

struct store_reader {
    struct results *results;
    struct stored_file *file;
    size_t earlier_suites; /* those of other files, which this one's may merge into */
    struct arena arena;
    struct stored_suite *suites;
    size_t suite_count;
    struct stored_suite current; /* that the lines are now about */
    size_t *positions;           /* of this file's candidates in it */
    size_t candidate_count;
};

/* NULL unless it is a string. */
const char *store_text(struct store_reader *reader, json_t *string, enum text_style style);
bool store_read_text(struct store_reader *reader, json_t *object, const char *key,
                     enum text_style style, const char **text);
bool store_read_number(json_t *object, const char *key, uint64_t *number);
bool store_read_verdict(json_t *object, const char *key, enum verdict *verdict);
void store_read_layers(struct store_reader *reader, json_t *layers, bool is_first);

bool store_read_suite(struct store_reader *reader, json_t *line);
