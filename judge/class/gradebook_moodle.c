/* Moodle's offline grading worksheet. Its headers are in the teacher's language, so one that is not
 * known here is found by its place. */
#include <ctype.h>

#include "harness/base/text.h"
#include "judge/class/gradebook_formats.h"
#include "judge/class/sheet_words.h"

#define IDENTIFIER "Identifier|Identifiant|Identificador|Identificativo"
#define FULL_NAME "Full name|Vollständiger Name|Nom complet|Nombre completo|Nome completo|Name"
#define TEAM "Group|Gruppe|Groupe|Grupo|Gruppo|Groep"
#define GRADE "Grade|Bewertung|Calificación|Valutazione|Cijfer|Note|Nota"
#define MAXIMUM "Maximum Grade|Bestwertung|Note maximale|Calificación máxima|Nota máxima"
#define STATUS "Status|Statut|Estado|Stato"
#define CAN_CHANGE "Grade can be changed|Bewertung kann geändert werden"
#define NO                                                                                                     \
    "No|Nein|Non|Nee|Nej|Nei|Não|Nie|Ne|Nem|Nu|Ei|Hayır|Tidak|Không|Όχι|Нет|Ні|Не|לא|لا|否|" \
    "いいえ|아니오|아니요"
#define COMMENTS                                                                         \
    "Feedback comments|Feedback als Kommentar|Feedback par commentaires|Comentarios de " \
    "retroalimentación|Comentários de feedback|Commenti|Feedback met opmerkingen"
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

static bool is_one_of(const char *text, const char *choices)
{
    const struct sheet_row row = {.cells = &(struct sheet_cell){.text = text}, .count = 1};
    return gradebook_column(&row, choices) != NO_COLUMN;
}

static void add_entries(struct gradebook *book, struct sheet_row *first, size_t id_column)
{
    book->id_column = id_column;
    book->name_column = gradebook_column(book->header, FULL_NAME);
    book->team_column = gradebook_column(book->header, TEAM);
    /* A sheet for anonymous marking has no names. */
    if (book->name_column == NO_COLUMN &&
        !is_one_of(sheet_text(book->header, id_column + 1), STATUS "|" TEAM "|" GRADE))
        book->name_column = id_column + 1;
    for (struct sheet_row *row = first; row < book->sheet.rows + book->sheet.row_count; row++) {
        const char *id = participant_in(sheet_text(row, id_column));
        if (!id || filled_cells(row) < 2)
            continue;
        struct gradebook_entry *entry = gradebook_add_entry(book, row);
        entry->id = id;
        entry->name = sheet_text(row, book->name_column);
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

/* The last column in which every student has the same number. */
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

/* Moodle can be set to write three decimals, and it never groups thousands. A spreadsheet may,
 * but not with its own decimal mark, which goes with the separator. No maximum reaches 10,000. */
static const char *decimal_marks(const struct gradebook *book, const char *maximum)
{
    bool is_english = is_one_of(sheet_text(book->header, book->id_column), "Identifier");
    if (strspn(maximum, "0123456789") > 1)
        return ".,";
    if (is_english)
        return book->sheet.separator == ';' ? "," : ".";
    return book->sheet.separator == ';' ? "," : book->sheet.separator == ',' ? ".," : "";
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
    size_t can_change = gradebook_column(book->header, CAN_CHANGE);
    size_t status = gradebook_column(book->header, STATUS);
    book->comment_column = gradebook_column(book->header, COMMENTS);
    if (book->comment_column == book->grade_column || !book->comment_column)
        book->comment_column = NO_COLUMN;
    if (can_change == NO_COLUMN)
        can_change = maximum + 1;
    for (struct gradebook_entry *entry = book->entries; entry < book->entries + book->entry_count;
         entry++) {
        const char *marks = decimal_marks(book, sheet_text(entry->row, maximum));
        if (!gradebook_read_maximum(book, entry->row, maximum, marks, &entry->maximum, error))
            return false;
        entry->is_late = text_has_word(bytes_of(sheet_text(entry->row, status)), "late");
        entry->is_locked = is_one_of(sheet_text(entry->row, can_change), NO);
    }
    return true;
}
