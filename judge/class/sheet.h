/* A CSV file as a spreadsheet saves it, read so that cells can be changed and no other byte is. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/encoding.h"

struct sheet_cell {
    const char *text;     /* UTF-8, without its quotes or the space around it */
    const char *as_typed; /* the same, but that x² has not become x2 */
    size_t start;         /* these two are offsets in the sheet's text */
    size_t end;
    bool is_quoted;
};

struct sheet_edit {
    size_t column;
    const char *text;
};

struct sheet_row {
    struct sheet_cell *cells;
    size_t count; /* at least one */
    unsigned line;
    struct sheet_edit edits[2]; /* by column */
    size_t edit_count;
};

/* Rows that hold nothing, and a sep= line, are left out of `rows`. */
struct sheet {
    struct arena arena;
    const char *path;
    struct bytes saved;
    const char *encoding;
    struct bytes text;   /* the same as UTF-8 */
    bool may_be_garbled; /* it is not Unicode, and --encoding did not say what it is */
    char separator;
    struct sheet_row *rows;
    size_t row_count;
};

/* Free its arena even after a failure. */
bool sheet_read(struct sheet *sheet, const char *path, struct error *error);

/* For a cell in any row but the first. The sheet's encoding has to be able to hold the text. */
void sheet_set(struct sheet_row *row, size_t column, const char *text);

/* The saved bytes, with each new text in its place. */
void sheet_write(const struct sheet *sheet, struct buffer *out);

/* Empty past the end of a short row. */
static inline const char *sheet_text(const struct sheet_row *row, size_t column)
{
    return column < row->count ? row->cells[column].text : "";
}

struct sheet_number {
    double value;
    char mark; /* the decimal point or comma; 0 if there is none */
    int decimals;
    bool is_ambiguous; /* as 1,000 is */
};

/* Reads a number that is not negative, with either decimal mark and any grouping of thousands. */
bool sheet_number(const char *text, struct sheet_number *number);
