/* Canvas's gradebook export: a column for each assignment, and a row of their maxima. */
#include <ctype.h>

#include "harness/base/text.h"
#include "judge/class/gradebook_formats.h"
#include "judge/class/sheet_words.h"

#define FIRST_NAME "FirstName"
#define LAST_NAME "LastName"

/* A script that took the column for numbers may have saved 1817 as 1817.0. NULL if it is no number.
 */
static const char *id_in(struct arena *arena, const char *text)
{
    size_t digits = strspn(text, "0123456789");
    const char *zeros = text + digits + (text[digits] == '.' || text[digits] == ',');
    return digits && !zeros[strspn(zeros, "0")] ? arena_text(arena, (struct bytes){text, digits})
                                                : NULL;
}

static bool has_titles(const struct sheet_row *row)
{
    SCOPED_ARENA(arena);
    for (size_t column = 0; column < row->count; column++)
        if (gradebook_title(&arena, sheet_text(row, column)))
            return true;
    return false;
}

static bool is_header(const struct sheet_row *row)
{
    if (gradebook_column(row, "ID") == NO_COLUMN)
        return false;
    return gradebook_column(row, "Student|" LAST_NAME "|SIS User ID|SIS Login ID") != NO_COLUMN ||
           has_titles(row);
}

static void add_entries(struct gradebook *book, struct sheet_row *first)
{
    struct arena *arena = &book->sheet.arena;
    const struct sheet_row *header = book->header;
    size_t id = gradebook_column(header, "ID"), first_name = gradebook_column(header, FIRST_NAME);
    size_t name = gradebook_column(header, "Student|" LAST_NAME);
    size_t logins[] = {gradebook_column(header, "SIS User ID"),
                       gradebook_column(header, "SIS Login ID")};
    if (name == NO_COLUMN)
        name = id - 1;
    book->id_column = id;
    book->name_column = name;
    book->team_column = gradebook_column(header, "Group|Group Name|Team");
    for (struct sheet_row *row = first; row < book->sheet.rows + book->sheet.row_count; row++) {
        const char *number = id_in(arena, sheet_text(row, id));
        if (!number && !*sheet_text(row, logins[0]) && !*sheet_text(row, logins[1]))
            continue;
        if (same_text(sheet_text(row, id), sheet_text(header, id)))
            continue;
        struct gradebook_entry *entry = gradebook_add_entry(book, row);
        entry->id = number ? number : sheet_text(row, id);
        entry->name = first_name == NO_COLUMN ? sheet_text(row, name)
                                              : arena_printf(arena, "%s, %s", sheet_text(row, name),
                                                             sheet_text(row, first_name));
        for (size_t i = 0; i < COUNT_OF(logins); i++)
            words_add(arena, &entry->logins, sheet_text(row, logins[i]));
    }
}

bool gradebook_is_canvas(struct gradebook *book)
{
    for (size_t i = 0; i < book->sheet.row_count; i++) {
        if (is_header(&book->sheet.rows[i])) {
            book->header = &book->sheet.rows[i];
            add_entries(book, &book->sheet.rows[i + 1]);
            return true;
        }
    }
    return false;
}

/* An export numbers its assignments. In a sheet made by hand, they are what follows Section. */
static const char *assignment_at(struct arena *arena, const struct gradebook *book, size_t column,
                                 bool is_export)
{
    static const char *const totals[] = {"Current Score", "Current Points", "Current Grade",
                                         "Final Score",   "Final Points",   "Final Grade"};
    const char *header = sheet_text(book->header, column);
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        if (strstr(header, totals[i]))
            return NULL;
    if (is_export)
        return gradebook_title(arena, header);
    return *header && column > gradebook_column(book->header, "Section") &&
                   column != book->team_column
               ? header
               : NULL;
}

/* False for N/A, EX and the like, which stand in place of a grade. */
static bool is_grade(const char *text)
{
    return isdigit((unsigned char)text[*text == '-']) ||
           text_matches_any(text, "[A-F] [A-F][+-] [Cc]omplete [Ii]ncomplete [Pp]ass [Ff]ail");
}

struct tally {
    size_t grades;
    size_t blanks;
};

static struct tally tally_of(const struct gradebook *book, size_t column)
{
    struct tally tally = {0};
    for (size_t i = 0; i < book->entry_count; i++) {
        const char *text = sheet_text(book->entries[i].row, column);
        tally.grades += is_grade(text);
        tally.blanks += !*text;
    }
    return tally;
}

struct choice {
    size_t count;
    size_t column;
};

static void offer(struct choice *choice, size_t column, bool fits)
{
    if (fits)
        *choice = (struct choice){choice->count + 1, column};
}

/* Lab 1.1 is not Lab 11, and C++ is not C. */
static const char *title_key(struct arena *arena, const char *title)
{
    struct words words = sheet_words(arena, title, WITHOUT_ACCENTS);
    SCOPED_BUFFER(key);
    buffer_printf(&key, "%zu+%zu#", text_count(bytes_of(title), '+'),
                  text_count(bytes_of(title), '#'));
    for (size_t i = 0; i < words.count; i++)
        buffer_printf(
            &key, "%s%s",
            isdigit(key.data[key.size - 1] & 0xff) && isdigit(words.items[i][0] & 0xff) ? "." : "",
            words.items[i]);
    return arena_text(arena, buffer_bytes(&key));
}

static bool choose_assignment(struct gradebook *book, const char *suite_name, struct error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(list);
    struct choice any = {0}, named = {0}, empty = {0};
    bool has_other_candidate = false;
    bool is_export = has_titles(book->header);
    for (size_t column = 0; column < book->header->count; column++) {
        const char *title = assignment_at(&arena, book, column, is_export);
        if (!title)
            continue;
        offer(&any, column, true);
        offer(&named, column, same_text(title_key(&arena, title), title_key(&arena, suite_name)));
        struct tally tally = tally_of(book, column);
        bool is_empty = !tally.grades && tally.blanks;
        offer(&empty, column, is_empty);
        /* A column that is partly graded, or named like the suite, could be the wanted one too. */
        has_other_candidate |= !is_empty && (!tally.grades || tally.grades < tally.blanks ||
                                             sheet_words_agree(title, suite_name));
        buffer_printf(&list, "\n  %s", sheet_text(book->header, column));
    }
    if (any.count == 1 || named.count == 1) {
        book->grade_column = any.count == 1 ? any.column : named.column;
        return true;
    }
    if (!any.count)
        return error_input(error,
                           "%s has no column for an assignment, such as \"Lab 3 (5521)\"; create "
                           "it in Canvas and export again, or name a column with --grade-column",
                           book->sheet.path);
    if (empty.count != 1 || named.count || has_other_candidate)
        return error_input(error,
                           "cannot tell which assignment in %s is \"%s\"; choose one with "
                           "--grade-column:%s",
                           book->sheet.path, suite_name, buffer_text(&list));
    book->grade_column = empty.column;
    gradebook_note(
        book,
        "%s: the grades go under \"%s\", the only assignment that has none; --grade-column "
        "chooses another",
        book->sheet.path, sheet_text(book->header, empty.column));
    return true;
}

/* The row "Points Possible", wherever sorting has put it. In another language, it is the first row
 * above the students with a number in the grade column. */
static const struct sheet_row *row_of_maxima(const struct gradebook *book)
{
    const struct sheet_row *end = book->sheet.rows + book->sheet.row_count;
    for (const struct sheet_row *row = book->header + 1; row < end; row++)
        if (gradebook_column(row, "Points Possible") != NO_COLUMN)
            return row;
    struct sheet_number number;
    for (const struct sheet_row *row = book->header + 1; row < book->entries->row; row++)
        if (sheet_number(sheet_text(row, book->grade_column), &number))
            return row;
    return NULL;
}

bool gradebook_settle_canvas(struct gradebook *book, const char *suite_name, struct error *error)
{
    if (book->grade_column == NO_COLUMN && !choose_assignment(book, suite_name, error))
        return false;
    const struct sheet_row *maxima = row_of_maxima(book);
    struct sheet_number maximum = {0};
    if (!maxima)
        gradebook_note(book, "%s has no row of Points Possible, so the scores go in unscaled",
                       book->sheet.path);
    else if (!gradebook_read_maximum(book, maxima, book->grade_column, "", &maximum, error))
        return false;
    for (size_t i = 0; i < book->entry_count; i++)
        book->entries[i].maximum = maximum;
    return true;
}
