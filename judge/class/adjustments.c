#include "judge/class/adjustments.h"

#include <ctype.h>

#include "harness/base/text.h"
#include "judge/class/name_index.h"
#include "judge/class/sheet_words.h"

enum { MOST_MISTAKES = 10 };
enum column { STUDENT, ID, LATE_DAYS, ADJUSTMENT, SCORE, COMMENT, COLUMN_COUNT };

static const char *const headers[COLUMN_COUNT] = {"student",    "id",    "late_days",
                                                  "adjustment", "score", "comment"};

struct reading {
    struct arena *arena; /* for what is kept */
    struct sheet sheet;
    const struct sheet_row *header;
    size_t columns[COLUMN_COUNT];
    struct suite_result *roll;
    struct name_index index;
    unsigned *lines; /* of each student's row so far */
    bool has_gradebook;
    gradebook_warn *warn;
    struct error *error;
};

static void reading_free(struct reading *reading)
{
    name_index_free(&reading->index);
    arena_free(&reading->sheet.arena);
}

PRINTF_LIKE(3)
static bool mistake(const struct reading *reading, const struct sheet_row *row, const char *format,
                    ...)
{
    SCOPED_BUFFER(cause);
    BUFFER_ADD_FORMATTED(&cause, format);
    return error_input(reading->error, "%s:%u: %s", reading->sheet.path, row->line,
                       buffer_text(&cause));
}

static enum column column_headed(struct arena *arena, const char *header)
{
    enum column column = 0;
    if (same_text(sheet_key(arena, header), "dayslate")) /* as the text report has it */
        return LATE_DAYS;
    while (column < COLUMN_COUNT &&
           !same_text(sheet_key(arena, headers[column]), sheet_key(arena, header)))
        column++;
    return column;
}

/* A misspelt header would lose marks, but a column of the teacher's own does no harm. */
static bool pass_over_column(struct reading *reading, const char *header)
{
    struct arena *arena = &reading->sheet.arena;
    const struct words words = sheet_words(arena, header, WITHOUT_ACCENTS);
    struct suggestion meant = {.typed = words_join(arena, &words, "_")};
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        if (reading->columns[column] == NO_COLUMN)
            suggestion_offer(&meant, headers[column]);
    if (*header && meant.best)
        return mistake(reading, reading->header, "unknown column \"%.80s\"; did you mean \"%s\"?",
                       header, meant.best);
    if (*header)
        reading->warn("%s:%u: the column \"%.80s\" is not used", reading->sheet.path,
                      reading->header->line, header);
    return true;
}

static bool read_header(struct reading *reading)
{
    struct sheet *sheet = &reading->sheet;
    for (size_t i = 0; !reading->header && i < sheet->row_count; i++)
        for (size_t at = 0; at < sheet->rows[i].count; at++)
            if (column_headed(&sheet->arena, sheet_text(&sheet->rows[i], at)) == STUDENT)
                reading->header = &sheet->rows[i];
    const struct sheet_row *header = reading->header;
    if (!header)
        return error_input(reading->error,
                           "%s:%u: the sheet needs a header with \"student\", and any of id, "
                           "late_days, adjustment, score and comment",
                           sheet->path, sheet->row_count ? sheet->rows->line : 1);
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        reading->columns[column] = NO_COLUMN;
    for (size_t at = 0; at < header->count; at++) {
        enum column column = column_headed(&sheet->arena, sheet_text(header, at));
        if (column < COLUMN_COUNT && reading->columns[column] != NO_COLUMN)
            return mistake(reading, header, "two columns are called \"%s\"", headers[column]);
        if (column < COLUMN_COUNT)
            reading->columns[column] = at;
    }
    for (size_t at = 0; at < header->count; at++)
        if (column_headed(&sheet->arena, sheet_text(header, at)) == COLUMN_COUNT &&
            !pass_over_column(reading, sheet_text(header, at)))
            return false;
    return true;
}

/* Takes off a sign, which a spreadsheet or a word processor may have made a dash. */
static double take_sign(const char **text)
{
    static const char *const signs[] = {"+", "-", "−", "–", "‐"};
    *text += **text == '\'';
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (bytes_start_with(bytes_of(*text), signs[i])) {
            *text += strlen(signs[i]);
            *text += strspn(*text, " ");
            return i ? -1 : 1;
        }
    }
    return 1;
}

static bool read_number(struct reading *reading, const struct sheet_row *row, enum column column,
                        bool *is_there, double *value)
{
    const char *typed = sheet_text(row, reading->columns[column]), *digits = typed;
    double sign = take_sign(&digits);
    struct sheet_number number;
    *is_there = *digits || (*typed && sign > 0); /* a lone dash is a spreadsheet's nothing */
    if (!*is_there)
        return true;
    if (*digits == '.' || *digits == ',')
        digits = arena_printf(&reading->sheet.arena, "0%s", digits);
    if (!sheet_number(digits, &number) || number.value > 1e9 ||
        (column == LATE_DAYS && sign * number.value < 0))
        return mistake(reading, row, "\"%s\" should be %s, not \"%.80s\"", headers[column],
                       column == LATE_DAYS ? "a number of days from 0 up" : "a number of points",
                       typed);
    *value = sign * number.value + 0.0;
    return !number.is_ambiguous || number.mark == (reading->sheet.separator == ';' ? ',' : '.') ||
           mistake(reading, row,
                   "\"%s\" may have thousands or three decimals; write it with digits alone, or "
                   "with two decimals",
                   typed);
}

/* Moodle's worksheet has "Participant 4711". */
static const char *id_in(const char *text)
{
    const char *last = strrchr(text, ' ');
    return last && isdigit(last[1] & 0xff) ? last + 1 : text + (*text == '\'');
}

static bool find_student(struct reading *reading, const struct sheet_row *row, const char *id,
                         size_t *student)
{
    const char *name = sheet_text(row, reading->columns[STUDENT]);
    const struct candidate_result *all = reading->roll->candidates;
    const struct rows found = name_index_find(&reading->index, *name ? name : id, id);
    if (found.count == 1) {
        *student = found.items[0];
        return true;
    }
    if (found.count)
        return mistake(reading, row,
                       "\"%.80s\" fits both %s and %s; write one of those, or give an id",
                       *name ? name : id, all[found.items[0]].name, all[found.items[1]].name);
    if (!*name && !*id)
        return mistake(reading, row, "this row names no student");
    const char *meant = name_index_suggest(&reading->index, name);
    return mistake(reading, row, "\"%.80s\" matches nobody who handed in work%s%s%s",
                   *name ? name : id, meant ? "; did you mean \"" : "", meant ? meant : "",
                   meant ? "\"?"
                   : reading->sheet.may_be_garbled
                       ? "; the sheet was read as Windows-1252, and --encoding names another"
                       : "");
}

static bool take_id(struct reading *reading, const struct sheet_row *row, const char *id,
                    const struct candidate_result *student, struct adjustment *adjustment)
{
    bool is_own = student->student_id && same_text(student->student_id, id);
    /* With no name, a group's number could be taken for a student's, so the gradebook has to agree.
     */
    if (is_own && !*sheet_text(row, reading->columns[STUDENT]))
        adjustment->gradebook_id = student->student_id;
    if (!*id || is_own)
        return true;
    const struct rows owners = name_index_with_id(&reading->index, id);
    if (owners.count)
        return mistake(reading, row, "the name is %s's, but the id is %s's", student->name,
                       reading->roll->candidates[owners.items[0]].name);
    if (student->student_id && !reading->has_gradebook)
        return mistake(reading, row, "%s has the id %s in the download, and not %.40s",
                       student->name, student->student_id, id);
    adjustment->gradebook_id = visible_line(reading->arena, id);
    return true;
}

static bool read_row(struct reading *reading, const struct sheet_row *row)
{
    const char *id = id_in(sheet_text(row, reading->columns[ID]));
    size_t position = 0, comment = reading->columns[COMMENT];
    struct adjustment read = {0};
    for (size_t at = 0; at < row->count; at++)
        if (*sheet_text(row, at) && at >= reading->header->count)
            return mistake(reading, row,
                           "this row has %zu cells, but the header has %zu; a cell that holds "
                           "the separator needs quotes",
                           row->count, reading->header->count);
    if (!find_student(reading, row, id, &position))
        return false;
    struct candidate_result *student = &reading->roll->candidates[position];
    if (reading->lines[position])
        return mistake(reading, row, "%s has a row already, on line %u; put all of it in one",
                       student->name, reading->lines[position]);
    reading->lines[position] = row->line;
    if (!take_id(reading, row, id, student, &read) ||
        !read_number(reading, row, LATE_DAYS, &read.has_late_days, &read.late_days) ||
        !read_number(reading, row, ADJUSTMENT, &(bool){false}, &read.points) ||
        !read_number(reading, row, SCORE, &read.has_score, &read.score))
        return false;
    if (*sheet_text(row, comment))
        read.comment =
            visible_text(reading->arena, bytes_of(row->cells[comment].as_typed), TEXT_LINES);
    if (read.late_days > 0 && reading->roll->late.per_day == 0)
        reading->warn("%s:%u: the late days of %s cost nothing, as the suite has no \"late\"",
                      reading->sheet.path, row->line, student->name);
    student->adjustment = arena_copy(reading->arena, &read, 1, sizeof read);
    return true;
}

bool adjustments_read(struct arena *arena, const char *path, struct suite_result *roll,
                      bool has_gradebook, gradebook_warn *warn, struct error *error)
{
    SCOPED(reading_free)
    struct reading reading = {
        .arena = arena, .roll = roll, .has_gradebook = has_gradebook, .warn = warn, .error = error};
    struct sheet *sheet = &reading.sheet;
    if (!sheet_read(sheet, path, error) || !read_header(&reading))
        return false;
    name_index_fill(&reading.index, roll);
    reading.lines = arena_allocate(&sheet->arena, roll->candidate_count, sizeof *reading.lines);
    for (size_t i = 0; i < roll->candidate_count; i++)
        roll->candidates[i].adjustment = NULL;
    roll->is_adjusted = true;
    roll->has_inherited_marks = false;
    size_t mistakes = 0;
    for (const struct sheet_row *row = reading.header + 1;
         row < sheet->rows + sheet->row_count && mistakes < MOST_MISTAKES; row++)
        mistakes += !read_row(&reading, row);
    return !mistakes;
}
