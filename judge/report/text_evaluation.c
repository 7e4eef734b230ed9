#include "judge/report/evaluation_view.h"

/* A reason's start says the most, so its end gives way, and not the task's name. */
static void clip_last_column(struct table *table, size_t width)
{
    enum { GAP = 2, NARROWEST = 20 };
    size_t columns = table->column_count, used = 0;
    for (size_t column = 0; column + 1 < columns; column++) {
        size_t widest = 0;
        for (size_t i = column; i < table->cell_count; i += columns)
            widest = larger(widest, text_width(bytes_of(table->cells[i].text)));
        used += widest + GAP;
    }
    size_t room = larger(width, used + NARROWEST) - used;
    for (size_t i = 2 * columns - 1; i < table->cell_count; i += columns) {
        const struct bytes text = bytes_of(table->cells[i].text);
        if (text_width(text) > room)
            table->cells[i].text = arena_printf(&table->arena, "%.*s...",
                                                (int)text_prefix(text, room - 3).size, text.data);
    }
}

void text_print_evaluation(const struct report *report, struct evaluation_view *view)
{
    enum { WIDTH_OF_A_FILE = 120 };
    terminal_print(report, BOLD, "%s", view->evaluation.first->evaluation.benchmark);
    fprintf(report->out, ": %s\n\n", view->heading);
    for (struct view_section *section = view->sections;
         section < view->sections + view->section_count; section++) {
        terminal_print(report, BOLD, "%s\n", section->title);
        clip_last_column(&section->table, report->width ? report->width : WIDTH_OF_A_FILE);
        table_print(report, &section->table);
        if (section->note)
            terminal_wrapped(report, section->note);
        fputc('\n', report->out);
    }
}
