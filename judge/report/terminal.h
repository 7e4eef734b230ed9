/* Pieces of the text format: colour, aligned tables and labelled blocks. */
#pragma once

#include "judge/report/report.h"

enum colour { PLAIN, BOLD, DIM, GREEN, RED, YELLOW, MAGENTA };

enum colour colour_of_verdict(enum verdict verdict);
void terminal_print(const struct report *report, enum colour colour, const char *format, ...)
    PRINTF_LIKE(3);

/* Such as "WA ada", in colour. */
void terminal_verdict(const struct report *report, enum verdict verdict, const char *name);

enum { TABLE_MOST_COLUMNS = 16 };

struct cell {
    const char *text;
    enum colour colour;
};

/* Its first row is the heading. A zeroed one is empty. */
struct table {
    struct arena arena;
    size_t column_count;
    unsigned right_aligned; /* a bit for each column */
    struct cell *cells;
    size_t cell_count;
};

/* The bits for the columns from `first` to `last`, counted from 0. */
static inline unsigned table_columns(unsigned first, unsigned last)
{
    return (2U << last) - (1U << first);
}

/* An empty table with this first row; "|" separates the headings. */
struct table table_headed(const char *headings, unsigned right_aligned);
void table_add(struct table *table, enum colour colour, const char *format, ...) PRINTF_LIKE(3);

/* On a narrow terminal, the first column gives way. */
void table_print(const struct report *report, const struct table *table);
void table_free(struct table *table);

/* One paragraph, indented, and broken between words to fit a terminal. */
void terminal_wrapped(const struct report *report, const char *text);

/* Prints at most `most_lines`, and returns how many more there are. */
size_t terminal_first_lines(FILE *out, const char *text, int indent, size_t most_lines);

/* Each line of the text, indented; at most `most_lines` of them. */
void terminal_indented(const struct report *report, const char *text, size_t most_lines);

/* Both lists in one block, with their texts aligned. */
void terminal_fields(const struct report *report, const struct fields *first,
                     const struct fields *second);
