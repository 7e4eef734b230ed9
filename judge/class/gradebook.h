/* The teacher's own Moodle worksheet or Canvas export, and filling in its grades. */
#pragma once

#include "judge/class/sheet.h"
#include "judge/results/results.h"

#define NO_COLUMN SIZE_MAX
#define NO_STUDENT SIZE_MAX

typedef void gradebook_warn(const char *format, ...) PRINTF_LIKE(1);

/* A student's row. */
struct gradebook_entry {
    struct sheet_row *row;
    const char *id; /* or empty */
    const char *name;
    struct words logins;
    struct sheet_number maximum; /* 0 where the sheet states none */
    bool is_locked;
    bool keeps_other_grade; /* --keep-grades kept a grade that differs from the run's */
    bool is_late;           /* as Moodle's status says */
    size_t student;         /* whose grade goes here, by position in the roll; or NO_STUDENT */
};

/* Its name, or else its id, safe to show. */
static inline const char *gradebook_entry_name(struct arena *arena,
                                               const struct gradebook_entry *entry)
{
    return visible_line(arena, *entry->name ? entry->name : entry->id);
}

struct gradebook {
    struct sheet sheet;
    bool is_canvas;
    const struct sheet_row *header;
    size_t id_column;
    size_t name_column; /* these three may be NO_COLUMN */
    size_t team_column;
    size_t comment_column;
    size_t grade_column;
    char decimal_mark;
    struct gradebook_entry *entries;
    size_t entry_count;
    struct words warnings; /* kept for the end of the run, where they will be seen */
};

/* Finds all that filling in will need, so that a wrong sheet costs no grading. `wanted_column` is
 * what --grade-column says, or NULL. Free the gradebook even after a failure. */
bool gradebook_open(struct gradebook *book, const char *path, const char *suite_name,
                    const char *wanted_column, struct error *error);
void gradebook_free(struct gradebook *book);

/* Finds each student's rows, from only the names, paths and ids. Any doubt is an error. */
bool gradebook_join(struct gradebook *book, const struct candidate_result *students, size_t count,
                    struct error *error);

struct gradebook_filling {
    const struct suite_result *suite;
    const size_t *positions; /* in it, of each student that was joined; NO_STUDENT if left out */
    bool keeps_grades;       /* only empty cells are filled */
    bool comments_on_all;    /* and not only on those whose score was changed or commented on */
    gradebook_warn *warn;
};

/* Adds the sheet to `out`, with the grades in it, and warns of each student who got none. */
void gradebook_fill(struct gradebook *book, const struct gradebook_filling *filling,
                    struct buffer *out);
