/* An evaluation's page. It shows tasks and not samples, so it stays small, and needs no script. */
#include "judge/report/evaluation_view.h"
#include "judge/report/html_text.h"

static void write_table(FILE *out, const struct table *table)
{
    static const char *const tones[] = {
        [PLAIN] = "",  [BOLD] = "strong",  [DIM] = "muted",    [GREEN] = "good",
        [RED] = "bad", [YELLOW] = "limit", [MAGENTA] = "crash"};
    fputs("<div class=\"card padded\"><table>\n", out);
    for (size_t i = 0; i < table->cell_count; i++) {
        char class[32];
        size_t column = i % table->column_count;
        snprintf(class, sizeof class, "%s%s", tones[table->cells[i].colour],
                 table->right_aligned >> column & 1 ? " figure" : "");
        fputs(column ? "" : "<tr>", out);
        html_write_element(out, i < table->column_count ? "th" : "td", class, table->cells[i].text);
    }
    fputs("</table></div>\n", out);
}

void html_write_evaluation(const struct report *report)
{
    FILE *out = report->out;
    SCOPED(evaluation_view_free)
    struct evaluation_view view = evaluation_view_of(report->results, SIZE_MAX);
    fputs("<main class=\"evaluation\">\n", out);
    html_write_element(out, "h1", "", view.evaluation.first->evaluation.benchmark);
    html_write_element(out, "p", "muted", view.heading);
    for (const struct view_section *section = view.sections;
         section < view.sections + view.section_count; section++) {
        fputs("<section>\n", out);
        html_write_element(out, "h2", "", section->title);
        write_table(out, &section->table);
        if (section->note)
            html_write_element(out, "p", "notice", section->note);
        fputs("</section>\n", out);
    }
    fputs("</main>\n", out);
}
