#include "judge/class/sheet.h"

#include <ctype.h>
#include <math.h>

#include "harness/base/files.h"
#include "harness/base/text.h"

enum { MOST_SHEET_BYTES = 32 * MIB, BYTE_ORDER_MARK = 0xfeff, NO_BREAK_SPACE = 0xa0 };
enum { ROWS_SAMPLED = 50, FEWEST_COLUMNS = 3, MOST_COLUMNS = 10000, MOST_EXPONENT = 99 };
enum { WIDE_SPACE = 0x3000, FIRST_FULL_WIDTH = 0xff01, LAST_FULL_WIDTH = 0xff5e };

struct reader {
    const struct sheet *sheet;
    struct arena *arena;
    char separator;
    size_t at;
    unsigned line;
    unsigned open_quote_line; /* of a quote that the file never closes */
};

/* Only the letters of Windows-1252 matter, since the text serves to match names and headers. */
static uint32_t from_windows_1252(unsigned char byte)
{
    static const uint32_t letters[][2] = {{0x8a, 0x160}, {0x8c, 0x152}, {0x8e, 0x17d},
                                          {0x92, '\''},  {0x9a, 0x161}, {0x9c, 0x153},
                                          {0x9e, 0x17e}, {0x9f, 0x178}};
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (letters[i][0] == byte)
            return letters[i][1];
    return byte;
}

static bool is_at_end(const struct reader *reader)
{
    return reader->at >= reader->sheet->saved.size;
}

/* Returns the size of the next character; 0 at the end. */
static size_t peek(const struct reader *reader, uint32_t *code)
{
    struct bytes rest = bytes_after(reader->sheet->saved, reader->at);
    struct wide_form form = reader->sheet->form;
    *code = 0;
    if (is_at_end(reader))
        return 0;
    if (form.unit_size > 1)
        return encoding_decode_wide(rest, form, code);
    size_t size = text_decode(rest, code);
    if (!size)
        *code = from_windows_1252((unsigned char)rest.data[0]);
    return size ? size : 1;
}

static bool take(struct reader *reader, uint32_t wanted)
{
    uint32_t code;
    size_t size = peek(reader, &code);
    if (!size || code != wanted)
        return false;
    reader->at += size;
    return true;
}

static bool take_line_end(struct reader *reader)
{
    bool has_return = take(reader, '\r');
    bool has_ended = take(reader, '\n') || has_return;
    reader->line += has_ended;
    return has_ended;
}

/* Odd spaces and the full-width forms of East Asian keyboards become ASCII. */
static void take_into(struct reader *reader, struct buffer *text)
{
    uint32_t code;
    reader->at += peek(reader, &code);
    if (code >= FIRST_FULL_WIDTH && code <= LAST_FULL_WIDTH)
        code -= FIRST_FULL_WIDTH - '!';
    text_add_utf8(text, code == NO_BREAK_SPACE || code == WIDE_SPACE || !code ? ' ' : code);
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
    for (uint32_t code; peek(reader, &code) && code != (uint32_t)reader->separator &&
                        code != '\r' && code != '\n';)
        take_into(reader, &text);
    cell.end = reader->at;
    cell.text = arena_text(reader->arena, text_trim(buffer_bytes(&text)));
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
        } while (row->count <= MOST_COLUMNS && take(reader, (uint32_t)reader->separator));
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
        if (!take(&ahead, (uint32_t)*letter) && !take(&ahead, (uint32_t)toupper(*letter)))
            return false;
    uint32_t code;
    if (!peek(&ahead, &code) || !code || code > 0x7f || !take(&ahead, code))
        return false;
    if (is_quoted)
        take(&ahead, '"');
    read_cell(&ahead);
    *reader = ahead;
    reader->separator = (char)code;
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
    sheet->form = encoding_form_of(sheet->saved);
    struct reader reader = {.sheet = sheet, .arena = &sheet->arena, .line = 1};
    while (take(&reader, BYTE_ORDER_MARK))
        continue;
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

void sheet_write(const struct sheet *sheet, struct buffer *out)
{
    size_t copied = 0;
    for (size_t i = 0; i < sheet->row_count; i++) {
        const struct sheet_row *row = &sheet->rows[i];
        if (!row->new_text)
            continue;
        bool exists = row->new_column < row->count;
        const struct sheet_cell *cell = &row->cells[exists ? row->new_column : row->count - 1];
        SCOPED_BUFFER(text);
        for (size_t column = row->count; column <= row->new_column; column++)
            buffer_add_char(&text, sheet->separator);
        bool is_quoted = (exists && cell->is_quoted) || strchr(row->new_text, sheet->separator);
        buffer_printf(&text, is_quoted ? "\"%s\"" : "%s", row->new_text);
        buffer_add(out, sheet->saved.data + copied, (exists ? cell->start : cell->end) - copied);
        for (size_t j = 0; j < text.size; j++)
            encoding_add(out, (uint32_t)text.data[j], sheet->form);
        copied = cell->end;
    }
    buffer_add_bytes(out, bytes_after(sheet->saved, copied));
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
