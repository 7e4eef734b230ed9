#include "judge/class/sheet.h"

#include <ctype.h>
#include <math.h>

#include "harness/base/files.h"
#include "harness/base/text.h"

enum { MOST_SHEET_BYTES = 32 * MIB };
enum { ROWS_SAMPLED = 50, FEWEST_COLUMNS = 2, MOST_COLUMNS = 10000, MOST_EXPONENT = 99 };

struct reader {
    const struct sheet *sheet;
    struct arena *arena;
    char separator;
    size_t at;
    unsigned line;
    unsigned open_quote_line; /* of a quote that the file never closes */
};

static bool is_at_end(const struct reader *reader)
{
    return reader->at >= reader->sheet->text.size;
}

/* NUL at the end. */
static char peek(const struct reader *reader)
{
    return reader->sheet->text.data[reader->at];
}

static bool take(struct reader *reader, int wanted)
{
    bool is_there = !is_at_end(reader) && peek(reader) == wanted;
    reader->at += is_there;
    return is_there;
}

static void take_into(struct reader *reader, struct buffer *text)
{
    buffer_add(text, peek(reader) ? reader->sheet->text.data + reader->at : " ", 1);
    reader->at++;
}

static bool take_line_end(struct reader *reader)
{
    bool has_return = take(reader, '\r');
    bool has_ended = take(reader, '\n') || has_return;
    reader->line += has_ended;
    return has_ended;
}

static void read_quoted(struct reader *reader, struct buffer *text)
{
    unsigned line = reader->line;
    while (!is_at_end(reader)) {
        if (take_line_end(reader))
            buffer_add_char(text, '\n');
        else if (!take(reader, '"'))
            take_into(reader, text);
        else if (take(reader, '"'))
            buffer_add_char(text, '"');
        else
            return;
    }
    reader->open_quote_line = line;
}

static struct sheet_cell read_cell(struct reader *reader)
{
    SCOPED_BUFFER(text);
    struct sheet_cell cell = {.start = reader->at};
    while (take(reader, ' '))
        continue;
    cell.is_quoted = take(reader, '"');
    if (cell.is_quoted)
        read_quoted(reader, &text);
    while (!is_at_end(reader) && peek(reader) != reader->separator && peek(reader) != '\r' &&
           peek(reader) != '\n')
        take_into(reader, &text);
    cell.end = reader->at;
    SCOPED_BUFFER(plain); /* East Asian keyboards type full-width digits and brackets */
    text_add_normalised(&plain, buffer_bytes(&text), TEXT_PLAIN_FORMS);
    cell.text = arena_text(reader->arena, text_trim(buffer_bytes(&plain)));
    cell.as_typed = bytes_equal(buffer_bytes(&plain), buffer_bytes(&text))
                        ? cell.text
                        : arena_text(reader->arena, text_trim(buffer_bytes(&text)));
    return cell;
}

/* Passes over rows that hold nothing. */
static bool read_row(struct reader *reader, struct sheet_row *row)
{
    while (!is_at_end(reader)) {
        SCOPED(release_memory) struct sheet_cell *cells = NULL;
        *row = (struct sheet_row){.line = reader->line};
        bool has_text = false;
        do {
            cells = must_grow(cells, row->count, sizeof *cells);
            cells[row->count] = read_cell(reader);
            has_text |= cells[row->count++].text[0] != '\0';
        } while (row->count <= MOST_COLUMNS && take(reader, reader->separator));
        take_line_end(reader);
        if (has_text) {
            row->cells = arena_copy(reader->arena, cells, row->count, sizeof *cells);
            return true;
        }
    }
    return false;
}

/* Excel's way to name the separator: a first line such as sep=; */
static bool take_separator_line(struct reader *reader)
{
    struct reader ahead = *reader;
    ahead.separator = '\n';
    bool is_quoted = take(&ahead, '"');
    for (const char *letter = "sep="; *letter; letter++)
        if (!take(&ahead, *letter) && !take(&ahead, toupper(*letter)))
            return false;
    char separator = peek(&ahead);
    if (!separator || (separator & 0x80) || !take(&ahead, separator))
        return false;
    if (is_quoted)
        take(&ahead, '"');
    read_cell(&ahead);
    *reader = ahead;
    reader->separator = separator;
    return true;
}

/* The true separator gives the most rows of one width. Dates and decimals hold commas too, but
 * the header does not. */
static size_t fitness(struct reader reader, char separator)
{
    SCOPED_ARENA(arena);
    reader.arena = &arena;
    reader.separator = separator;
    size_t widths[ROWS_SAMPLED], count = 0, best = 0;
    for (struct sheet_row row; count < ROWS_SAMPLED && read_row(&reader, &row);) {
        widths[count++] = row.count;
        size_t alike = 0;
        for (size_t i = 0; i < count; i++)
            alike += widths[i] == row.count;
        if (row.count >= FEWEST_COLUMNS)
            best = larger(best, alike * MOST_COLUMNS + row.count);
    }
    return best;
}

static char guess_separator(const struct reader *reader)
{
    char best = ',';
    for (const char *other = ";\t|"; *other; other++)
        if (fitness(*reader, *other) > fitness(*reader, best))
            best = *other;
    return best;
}

/* Under the default encoding a stray byte is let through, since ids match whatever the names are.
 */
static bool decode(struct sheet *sheet, struct error *error)
{
    SCOPED_BUFFER(text);
    sheet->encoding = encoding_of(sheet->saved);
    bool is_valid = encoding_decode(&text, sheet->saved, sheet->encoding);
    sheet->text = arena_bytes(&sheet->arena, buffer_bytes(&text));
    sheet->may_be_garbled =
        !encoding_chosen() && !bytes_start_with(bytes_of(sheet->encoding), "UTF");
    if (is_valid || (text.size && sheet->encoding != encoding_chosen()))
        return true;
    const char *stray = memmem(sheet->text.data, text.size, ENCODING_STRAY, strlen(ENCODING_STRAY));
    struct bytes before = {sheet->text.data, stray ? (size_t)(stray - sheet->text.data) : 0};
    return error_input(
        error, "%s:%zu: this line cannot be read as %s; give the sheet's encoding with --encoding",
        sheet->path, text_count(before, '\n') + 1, sheet->encoding);
}

bool sheet_read(struct sheet *sheet, const char *path, struct error *error)
{
    *sheet = (struct sheet){.path = path};
    SCOPED_BUFFER(saved);
    if (!file_read(path, MOST_SHEET_BYTES, &saved))
        return error_input_errno(error, "cannot read %s", path);
    sheet->saved = arena_bytes(&sheet->arena, buffer_bytes(&saved));
    if (bytes_start_with(sheet->saved, "PK\3\4") ||
        bytes_start_with(sheet->saved, "\xd0\xcf\x11\xe0"))
        return error_input(error, "%s is a workbook or an archive; save the sheet as CSV", path);
    if (!decode(sheet, error))
        return false;
    struct reader reader = {.sheet = sheet, .arena = &sheet->arena, .line = 1};
    while (bytes_start_with(bytes_after(sheet->text, reader.at), ENCODING_MARK))
        reader.at += strlen(ENCODING_MARK);
    if (!take_separator_line(&reader))
        reader.separator = guess_separator(&reader);
    sheet->separator = reader.separator;
    for (struct sheet_row row; read_row(&reader, &row);) {
        if (row.count > MOST_COLUMNS)
            return error_input(error, "%s:%u: a row has more than %d cells", path, row.line,
                               MOST_COLUMNS);
        sheet->rows = arena_grow(&sheet->arena, sheet->rows, sheet->row_count, sizeof row);
        sheet->rows[sheet->row_count++] = row;
    }
    return !reader.open_quote_line ||
           error_input(error, "%s:%u: a quote opens here and never closes; is the file cut short?",
                       path, reader.open_quote_line);
}

void sheet_set(struct sheet_row *row, size_t column, const char *text)
{
    size_t at = row->edit_count++;
    for (; at && row->edits[at - 1].column > column; at--)
        row->edits[at] = row->edits[at - 1];
    row->edits[at] = (struct sheet_edit){column, text};
}

static void add_cell(struct buffer *out, const char *text, bool is_quoted)
{
    buffer_add_text(out, is_quoted ? "\"" : "");
    buffer_add_replacing(out, bytes_of(text), "\"", "\"\"");
    buffer_add_text(out, is_quoted ? "\"" : "");
}

/* Unedited bytes are copied, not encoded again: a legacy encoding may spell a character two
 * ways. */
void sheet_write(const struct sheet *sheet, struct buffer *out)
{
    struct bytes rest = sheet->saved;
    size_t done = 0; /* of the text */
    for (const struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        size_t width = row->count;
        for (const struct sheet_edit *edit = row->edits; edit < row->edits + row->edit_count;
             edit++) {
            bool exists = edit->column < row->count;
            const struct sheet_cell *cell = &row->cells[exists ? edit->column : row->count - 1];
            /* The cut is before a separator or line end, where no encoding holds a letter back. */
            size_t start = exists ? cell->start - 1 : cell->end;
            SCOPED_BUFFER(text);
            buffer_add(&text, sheet->text.data + start, exists);
            for (; width <= edit->column; width++)
                buffer_add_char(&text, sheet->separator);
            add_cell(&text, edit->text,
                     (exists && cell->is_quoted) || strchr(edit->text, sheet->separator) ||
                         strpbrk(edit->text, "\" \n"));
            size_t kept = encoding_span(rest, sheet->encoding, start - done);
            buffer_add(out, rest.data, kept);
            encoding_encode(out, buffer_bytes(&text), sheet->encoding);
            rest = bytes_after(rest, kept);
            rest = bytes_after(rest, encoding_span(rest, sheet->encoding, cell->end - start));
            done = cell->end;
        }
    }
    buffer_add_bytes(out, rest);
}

bool sheet_number(const char *text, struct sheet_number *number)
{
    *number = (struct sheet_number){0};
    text += *text == '\''; /* a spreadsheet's mark of a number kept as text */
    size_t whole = strspn(text, "0123456789");
    if (!whole)
        return false;
    const char *at = text + whole;
    number->is_ambiguous = whole <= 3 && *text != '0' && (*at == '.' || *at == ',') &&
                           strspn(at + 1, "0123456789") == 3 && !at[4];
    const char grouping = *at;
    bool may_be_grouped = !strpbrk(text, "Ee") && whole <= 3 && *text != '0' && grouping &&
                          strchr("., '", grouping) && !number->is_ambiguous;
    while (may_be_grouped && *at == grouping && strspn(at + 1, "0123456789") == 3)
        at += 4;
    if (*at == '.' || *at == ',') {
        number->mark = *at++;
        number->decimals = (int)strspn(at, "0123456789");
    }
    at += number->decimals;
    for (; text < at; text++)
        if (isdigit((unsigned char)*text))
            number->value = number->value * 10 + (*text - '0');
    char *end = NULL;
    long exponent = *at == 'E' || *at == 'e' ? strtol(at + 1, &end, 10) : 0;
    if ((end ? end == at + 1 || *end : *at) || exponent < -MOST_EXPONENT ||
        exponent > MOST_EXPONENT)
        return false;
    number->decimals -= (int)exponent;
    number->value /= pow(10, number->decimals);
    if (number->decimals < 0)
        number->decimals = 0;
    return isfinite(number->value);
}
