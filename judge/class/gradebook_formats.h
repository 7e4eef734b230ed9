/* What Moodle's and Canvas's sheets look like. */
#pragma once

#include "judge/class/gradebook.h"

/* These set the header and the entries, or return false if the sheet is not of that format. */
bool gradebook_is_moodle(struct gradebook *book);
bool gradebook_is_canvas(struct gradebook *book);

/* These set the grade column, unless it is set, and each entry's maximum. */
bool gradebook_settle_moodle(struct gradebook *book, struct error *error);
bool gradebook_settle_canvas(struct gradebook *book, const char *suite_name, struct error *error);

/* The first column with one of these headers, which have "|" between them; or NO_COLUMN. */
size_t gradebook_column(const struct sheet_row *header, const char *names);

/* "Lab 3" of Canvas's "Lab 3 (5521)"; NULL if the header has no such number. */
const char *gradebook_title(struct arena *arena, const char *header);

void gradebook_note(struct gradebook *book, const char *format, ...) PRINTF_LIKE(2);

/* A clause to end a message with, if the sheet may have been read in the wrong encoding. */
const char *gradebook_encoding_hint(const struct gradebook *book);

struct gradebook_entry *gradebook_add_entry(struct gradebook *book, struct sheet_row *row);

/* `decimal_marks` are those that cannot be grouping thousands here. */
bool gradebook_read_maximum(const struct gradebook *book, const struct sheet_row *row,
                            size_t column, const char *decimal_marks, struct sheet_number *maximum,
                            struct error *error);
