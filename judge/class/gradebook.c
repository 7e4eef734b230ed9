/* Opening a gradebook: what Moodle's and Canvas's sheets have in common. */
#include "harness/base/text.h"
#include "judge/class/gradebook_formats.h"
#include "judge/class/sheet_words.h"

size_t gradebook_column(const struct sheet_row *header, const char *names)
{
    SCOPED_ARENA(arena);
    char *rest = arena_text(&arena, bytes_of(names));
    for (const char *name; (name = strsep(&rest, "|"));) {
        const char *key = sheet_key(&arena, name);
        for (size_t column = 0; column < header->count; column++)
            if (same_text(key, sheet_key(&arena, sheet_text(header, column))))
                return column;
    }
    return NO_COLUMN;
}

const char *gradebook_title(struct arena *arena, const char *header)
{
    const char *open = strrchr(header, '(');
    size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    return digits && same_text(open + 1 + digits, ")")
               ? arena_text(arena, text_trim((struct bytes){header, (size_t)(open - header)}))
               : NULL;
}

void gradebook_note(struct gradebook *book, const char *format, ...)
{
    SCOPED_BUFFER(text);
    BUFFER_ADD_FORMATTED(&text, format);
    words_add(&book->sheet.arena, &book->warnings,
              arena_text(&book->sheet.arena, buffer_bytes(&text)));
}

const char *gradebook_encoding_hint(const struct gradebook *book)
{
    return book->sheet.may_be_garbled
               ? "; the sheet was read as Windows-1252, and --encoding names another"
               : "";
}

struct gradebook_entry *gradebook_add_entry(struct gradebook *book, struct sheet_row *row)
{
    book->entries =
        arena_grow(&book->sheet.arena, book->entries, book->entry_count, sizeof *book->entries);
    struct gradebook_entry *entry = &book->entries[book->entry_count++];
    *entry = (struct gradebook_entry){.row = row, .id = "", .name = "", .student = NO_STUDENT};
    for (size_t column = 0; column < row->count; column++) {
        const char *text = sheet_text(row, column);
        size_t size = strcspn(text, "@");
        if (text[size] && !strpbrk(text, " \n"))
            words_add(&book->sheet.arena, &entry->logins,
                      arena_text(&book->sheet.arena, (struct bytes){text, size}));
    }
    return entry;
}

bool gradebook_read_maximum(const struct gradebook *book, const struct sheet_row *row,
                            size_t column, const char *decimal_marks, struct sheet_number *maximum,
                            struct error *error)
{
    const char *text = sheet_text(row, column), *path = book->sheet.path;
    if (!sheet_number(text, maximum) || maximum->value <= 0 || maximum->value > 1e9)
        return error_input(error,
                           "%s:%u: the maximum under \"%s\" should be a number above zero, not "
                           "\"%s\"",
                           path, row->line, sheet_text(book->header, column), text);
    return !maximum->is_ambiguous || strchr(decimal_marks, maximum->mark) ||
           error_input(error,
                       "%s:%u: the maximum \"%s\" may have thousands or three decimals; write it "
                       "with digits alone, or with two decimals",
                       path, row->line, text);
}

/* The whole header counts first, and then a Canvas assignment's title. */
static bool take_wanted_column(struct gradebook *book, const char *wanted, struct error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(list);
    size_t matches = 0;
    for (size_t column = 0; column < book->header->count; column++) {
        const char *header = sheet_text(book->header, column);
        const char *title = gradebook_title(&arena, header);
        if (*header && same_text(header, wanted)) {
            book->grade_column = column;
            return true;
        }
        if (*header &&
            same_text(sheet_key(&arena, title ? title : header), sheet_key(&arena, wanted))) {
            book->grade_column = column;
            matches++;
        }
        buffer_printf(&list, "\n  %s", header);
    }
    return matches == 1 || error_input(error, "--grade-column \"%s\" fits %s of %s, which has:%s",
                                       wanted, matches ? "several columns" : "no column",
                                       book->sheet.path, buffer_text(&list));
}

/* Takes the decimal mark from the maximum, or else from any number in the sheet, or else guesses it
 * from the separator. */
static char decimal_mark_of(const struct gradebook *book)
{
    if (book->entries->maximum.mark)
        return book->entries->maximum.mark;
    struct sheet_number number;
    for (const struct sheet_row *row = book->header; row < book->sheet.rows + book->sheet.row_count;
         row++)
        for (size_t column = row->count; column-- > 0;)
            if (sheet_number(sheet_text(row, column), &number) && number.decimals &&
                !number.is_ambiguous)
                return number.mark;
    return book->sheet.separator == ';' ? ',' : '.';
}

/* A separator that is not in quotes would put the grade under another header. */
static bool check_widths(const struct gradebook *book, struct error *error)
{
    for (size_t i = 0; i < book->entry_count; i++) {
        const struct sheet_row *row = book->entries[i].row;
        for (size_t column = book->header->count; column < row->count; column++)
            if (*sheet_text(row, column))
                return error_input(error,
                                   "%s:%u: this row has %zu cells, but the header has %zu; a cell "
                                   "that holds the separator needs quotes",
                                   book->sheet.path, row->line, row->count, book->header->count);
    }
    return true;
}

bool gradebook_open(struct gradebook *book, const char *path, const char *suite_name,
                    const char *wanted_column, struct error *error)
{
    *book = (struct gradebook){.name_column = NO_COLUMN,
                               .team_column = NO_COLUMN,
                               .comment_column = NO_COLUMN,
                               .grade_column = NO_COLUMN};
    if (!sheet_read(&book->sheet, path, error))
        return false;
    if (!book->sheet.row_count)
        return error_input(error, "%s is empty", path);
    book->is_canvas = gradebook_is_canvas(book);
    if (!book->is_canvas && !gradebook_is_moodle(book))
        return error_input(error,
                           "%s is neither a Moodle grading worksheet (a header, then rows such as "
                           "\"Participant 4711\") nor a Canvas gradebook export (the columns "
                           "Student and ID)%s",
                           path, gradebook_encoding_hint(book));
    if (!book->entry_count)
        return error_input(error, "%s lists no students", path);
    if (!check_widths(book, error) ||
        (wanted_column && !take_wanted_column(book, wanted_column, error)) ||
        !(book->is_canvas ? gradebook_settle_canvas(book, suite_name, error)
                          : gradebook_settle_moodle(book, error)))
        return false;
    if (book->grade_column == book->id_column || book->grade_column == book->name_column)
        return error_input(
            error, "%s:%u: the column \"%s\" says whose a row is, so it cannot take the grades",
            path, book->header->line, sheet_text(book->header, book->grade_column));
    book->decimal_mark = decimal_mark_of(book);
    return true;
}

void gradebook_free(struct gradebook *book)
{
    arena_free(&book->sheet.arena);
}
