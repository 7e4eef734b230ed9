/* The teacher's own Moodle worksheet or Canvas export, and filling in its grades. */
#pragma once

#include "judge/class/sheet.h"
#include "judge/results/results.h"

#define NO_COLUMN SIZE_MAX

typedef void gradebook_warn(const char *format, ...) PRINTF_LIKE(1);

/* A student's row. */
struct gradebook_entry {
    struct sheet_row *row;
    const char *id; /* or empty */
    const char *name;
    const char *team; /* as sheet_key has it; or empty */
    struct words logins;
    struct sheet_number maximum; /* 0 where the sheet states none */
};

struct gradebook {
    struct sheet sheet;
    bool is_canvas;
    const struct sheet_row *header;
    size_t grade_column;
    char decimal_mark;
    struct gradebook_entry *entries;
    size_t entry_count;
};

/* Finds all that filling in will need, so that a wrong sheet costs no grading. `wanted_column` is
 * what --grade-column says, or NULL. Free the gradebook even after a failure. */
bool gradebook_open(struct gradebook *book, const char *path, const char *suite_name,
                    const char *wanted_column, gradebook_warn *warn, struct error *error);
void gradebook_free(struct gradebook *book);

/* Adds the sheet to `out`, with the grades in it, and warns of each student who got none. */
void gradebook_fill(struct gradebook *book, const struct suite_result *suite, gradebook_warn *warn,
                    struct buffer *out);
