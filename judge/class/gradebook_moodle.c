/* Moodle's offline grading worksheet. Its headers are in the teacher's language, so one that is not
 * known here is found by its place. */
#include <ctype.h>

#include "judge/class/gradebook_formats.h"
#include "judge/class/sheet_words.h"

#define IDENTIFIER "Identifier|Identifiant|Identificador|Identificativo"
#define FULL_NAME "Full name|Vollständiger Name|Nom complet|Nombre completo|Nome completo"
#define TEAM "Group|Gruppe|Groupe|Grupo|Gruppo|Groep"
#define GRADE "Grade|Bewertung|Calificación|Valutazione|Cijfer|Note|Nota"
#define MAXIMUM "Maximum Grade|Bestwertung|Note maximale|Calificación máxima|Nota máxima"
#define SCALE "Scale|Skala|Barème|Escala|Scala|Schaal"

/* The 4711 of "Participant 4711", in any language; or NULL. */
static const char *participant_in(const char *text)
{
    const char *digits = text + strcspn(text, "0123456789");
    bool is_last = *digits && !digits[strspn(digits, "0123456789")];
    return is_last && (isalpha((unsigned char)*text) || (*text & 0x80)) ? digits : NULL;
}

static size_t filled_cells(const struct sheet_row *row)
{
    size_t count = 0;
    for (size_t column = 0; column < row->count; column++)
        count += *sheet_text(row, column) != '\0';
    return count;
}

static size_t first_filled(const struct sheet_row *row)
{
    size_t column = 0;
    while (!*sheet_text(row, column))
        column++;
    return column;
}

static void add_entries(struct gradebook *book, struct sheet_row *first, size_t id_column)
{
    size_t name_column = gradebook_column(book->header, FULL_NAME);
    size_t team_column = gradebook_column(book->header, TEAM);
    if (name_column == NO_COLUMN)
        name_column = id_column + 1;
    for (struct sheet_row *row = first; row < book->sheet.rows + book->sheet.row_count; row++) {
        const char *id = participant_in(sheet_text(row, id_column));
        if (!id || filled_cells(row) < 2)
            continue;
        struct gradebook_entry *entry = gradebook_add_entry(book, row);
        entry->id = id;
        entry->name = sheet_text(row, name_column);
        entry->team = sheet_key(&book->sheet.arena, sheet_text(row, team_column));
    }
}

bool gradebook_is_moodle(struct gradebook *book)
{
    struct sheet_row *rows = book->sheet.rows, *end = rows + book->sheet.row_count;
    for (struct sheet_row *row = rows; row < end; row++) {
        size_t column = gradebook_column(row, IDENTIFIER);
        if (column != NO_COLUMN) {
            book->header = row;
            add_entries(book, row + 1, column);
            return true;
        }
    }
    for (struct sheet_row *row = rows; row + 1 < end; row++) {
        size_t column = first_filled(row);
        if (filled_cells(row) >= 4 && !participant_in(sheet_text(row, column)) &&
            participant_in(sheet_text(row + 1, column))) {
            book->header = row;
            add_entries(book, row + 1, column);
            return true;
        }
    }
    return false;
}

/* The last one in which every student has the same number. */
static size_t constant_column(const struct gradebook *book)
{
    for (size_t column = book->header->count; column-- > 1;) {
        struct sheet_number first, number;
        bool is_constant = sheet_number(sheet_text(book->entries->row, column), &first);
        for (size_t i = 1; is_constant && i < book->entry_count; i++)
            is_constant = sheet_number(sheet_text(book->entries[i].row, column), &number) &&
                          number.value == first.value;
        if (is_constant)
            return column;
    }
    return NO_COLUMN;
}

static bool holds_only_grades(const struct gradebook *book, size_t column)
{
    struct sheet_number number;
    for (size_t i = 0; i < book->entry_count; i++) {
        const char *text = sheet_text(book->entries[i].row, column);
        if (*text && !sheet_number(text, &number))
            return false;
    }
    return true;
}

bool gradebook_settle_moodle(struct gradebook *book, struct error *error)
{
    const char *path = book->sheet.path;
    size_t maximum = gradebook_column(book->header, MAXIMUM);
    if (maximum == NO_COLUMN && gradebook_column(book->header, SCALE) == NO_COLUMN)
        maximum = constant_column(book);
    if (book->grade_column == NO_COLUMN)
        book->grade_column = gradebook_column(book->header, GRADE);
    if (maximum == NO_COLUMN || maximum == book->grade_column)
        return error_input(error,
                           "%s has no column for the maximum grade; in Moodle, the assignment's "
                           "grade type has to be Point, not Scale",
                           path);
    if (book->grade_column == NO_COLUMN && maximum && holds_only_grades(book, maximum - 1))
        book->grade_column = maximum - 1;
    if (book->grade_column == NO_COLUMN)
        return error_input(error,
                           "cannot tell which column of %s is the grade; give its header with "
                           "--grade-column",
                           path);
    for (struct gradebook_entry *entry = book->entries; entry < book->entries + book->entry_count;
         entry++)
        if (!gradebook_read_maximum(book, entry->row, maximum, &entry->maximum, error))
            return false;
    return true;
}
