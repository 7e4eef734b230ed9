#include "judge/report/terminal.h"

enum { GAP = 2, INDENT = 4, NARROWEST_NAME = 20 };

enum colour colour_of_verdict(enum verdict verdict)
{
    static const enum colour colours[VERDICT_COUNT] = {
        [VERDICT_AC] = GREEN,   [VERDICT_SKIP] = DIM,   [VERDICT_JE] = MAGENTA,
        [VERDICT_TLE] = YELLOW, [VERDICT_MLE] = YELLOW, [VERDICT_OLE] = YELLOW};
    return colours[verdict] ? colours[verdict] : RED;
}

void terminal_print(const struct report *report, enum colour colour, const char *format, ...)
{
    static const char *const codes[] = {"", "1", "2", "32", "1;31", "1;33", "1;35"};
    bool is_coloured = report->colour && colour != PLAIN;
    if (is_coloured)
        fprintf(report->out, "\033[%sm", codes[colour]);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(report->out, format, arguments);
    va_end(arguments);
    if (is_coloured)
        fputs("\033[0m", report->out);
}

void terminal_verdict(const struct report *report, enum verdict verdict, const char *name)
{
    terminal_print(report, colour_of_verdict(verdict), "%s", verdict_code(verdict));
    terminal_print(report, BOLD, " %s", name);
}

struct table table_headed(const char *headings, unsigned right_aligned)
{
    struct table table = {.right_aligned = right_aligned};
    for (char *rest = arena_text(&table.arena, bytes_of(headings)); rest; table.column_count++)
        table_add(&table, DIM, "%s", strsep(&rest, "|"));
    return table;
}

void table_add(struct table *table, enum colour colour, const char *format, ...)
{
    SCOPED_BUFFER(text);
    BUFFER_ADD_FORMATTED(&text, format);
    table->cells = arena_grow(&table->arena, table->cells, table->cell_count, sizeof *table->cells);
    table->cells[table->cell_count++] =
        (struct cell){arena_text(&table->arena, buffer_bytes(&text)), colour};
}

/* The end of a name says the most, so its start goes. */
static void print_cell(const struct report *report, struct cell cell, size_t width, bool to_right,
                       bool is_last)
{
    struct bytes text = bytes_of(cell.text);
    const char *cut = text_width(text) > width ? "..." : "";
    while (text_width(text) + strlen(cut) > width)
        text = bytes_after(text, text_prefix(text, 1).size);
    int padding = (int)(width - text_width(text) - strlen(cut));
    fprintf(report->out, "%*s", to_right ? padding : 0, "");
    terminal_print(report, cell.colour, "%s%s", cut, text.data);
    fprintf(report->out, is_last ? "%*s\n" : "%*s", is_last ? 0 : (to_right ? 0 : padding) + GAP,
            "");
}

void table_print(const struct report *report, const struct table *table)
{
    size_t widths[TABLE_MOST_COLUMNS] = {0}, others = 0, columns = table->column_count;
    for (size_t i = 0; i < table->cell_count; i++)
        widths[i % columns] =
            larger(widths[i % columns], text_width(bytes_of(table->cells[i].text)));
    for (size_t column = 1; column < columns; column++)
        others += GAP + widths[column];
    if (report->width)
        widths[0] = smaller(widths[0], larger(report->width, others + NARROWEST_NAME) - others);
    for (size_t start = 0; start < table->cell_count; start += columns) {
        const struct cell *row = &table->cells[start];
        size_t last = smaller(columns, table->cell_count - start) - 1;
        while (last && !row[last].text[0])
            last--;
        for (size_t i = 0; i <= last; i++)
            print_cell(report, row[i], widths[i], table->right_aligned >> i & 1, i == last);
    }
}

void table_free(struct table *table)
{
    arena_free(&table->arena);
}

size_t terminal_first_lines(FILE *out, const char *text, int indent, size_t most_lines)
{
    size_t count = 0;
    for (struct bytes rest = bytes_of(text), line; text_next_line(&rest, &line); count++)
        if (count < most_lines)
            fprintf(out, "%*s%.*s\n", indent, "", (int)line.size, line.data);
    return count - smaller(count, most_lines);
}

void terminal_indented(const struct report *report, const char *text, size_t most_lines)
{
    size_t more = terminal_first_lines(report->out, text, INDENT, most_lines);
    if (more)
        terminal_print(report, DIM, "%*s... %zu more line%s; --format json has them all\n", INDENT,
                       "", more, text_plural(more));
}

void terminal_wrapped(const struct report *report, const char *text)
{
    size_t room = report->width > INDENT + NARROWEST_NAME ? report->width - INDENT : SIZE_MAX;
    for (struct bytes rest = bytes_of(text); rest.size;) {
        struct bytes line = text_prefix(rest, room);
        const char *space = line.size < rest.size ? memrchr(line.data, ' ', line.size + 1) : NULL;
        line.size = space ? (size_t)(space - line.data) : line.size;
        fprintf(report->out, "%*s%.*s\n", INDENT, "", (int)line.size, line.data);
        rest = bytes_after(rest, line.size + (space != NULL));
    }
}

static void print_field(const struct report *report, const struct field *field, size_t label_width)
{
    struct bytes rest = bytes_of(field->text), line = {"", 0};
    text_next_line(&rest, &line);
    terminal_print(report, DIM, "%*s%s", INDENT, "", field->label);
    fprintf(report->out, "%*s%.*s\n", (int)(label_width - text_width(bytes_of(field->label))) + GAP,
            "", (int)line.size, line.data);
    while (text_next_line(&rest, &line))
        fprintf(report->out, "%*s%.*s\n", line.size ? INDENT + (int)label_width + GAP : 0, "",
                (int)line.size, line.data);
}

void terminal_fields(const struct report *report, const struct fields *first,
                     const struct fields *second)
{
    size_t label_width = strlen("expected"), count = first->count + second->count;
    for (int printing = 0; printing < 2; printing++) {
        for (size_t i = 0; i < count; i++) {
            const struct field *field =
                i < first->count ? &first->items[i] : &second->items[i - first->count];
            if (printing)
                print_field(report, field, label_width);
            else
                label_width = larger(label_width, text_width(bytes_of(field->label)));
        }
    }
}
