/* An audit's page: the reference, with each survivor under its line. */
#include "judge/report/audit_view.h"
#include "judge/report/html_text.h"

static void write_survivor(FILE *out, const struct audit_result *audit, const struct survivor *each)
{
    fprintf(out, "<details class=\"%s\"><summary>%s: ", each->is_hole ? "hole" : "alike",
            each->is_hole         ? "Hole"
            : audit->inputs_tried ? "Alike"
                                  : "Survivor");
    html_write_text(out, bytes_of(each->line ? each->change : each->file));
    fputs("</summary>", out);
    if (each->line) {
        fputs("<pre>", out);
        html_write_text(out, bytes_of(each->before));
        fputs("<mark>", out);
        html_write_text(out, bytes_of(each->changed));
        fputs("</mark>", out);
        html_write_text(out, bytes_of(each->after));
        fputs("</pre>", out);
    }
    if (each->counterexample && each->verdict != VERDICT_WA)
        html_write_element(out, "p", "bad", each->message);
    for (size_t i = 0; i < each->fields.count; i++) {
        html_write_element(out, "p", "muted", each->fields.items[i].label);
        html_write_element(out, "pre", "", each->fields.items[i].text);
    }
    fputs("</details>\n", out);
}

static void write_source(FILE *out, const struct audit_result *audit, const struct field *source)
{
    const struct survivor *end = audit->survivors + audit->survivor_count;
    uint32_t number = 1;
    fputs("<section>", out);
    html_write_element(out, "h2", "", source->label);
    fputs("<div class=\"card source\">", out);
    for (struct bytes rest = bytes_of(source->text), line; text_next_line(&rest, &line); number++) {
        const char *class = "";
        for (const struct survivor *each = audit->survivors; each < end; each++)
            if (each->line == number && same_text(each->file, source->label))
                class = each->is_hole || same_text(class, "hole") ? "hole" : "alike";
        fprintf(out, "<pre class=\"%s\"><span class=\"muted\">%4u  </span>", class, number);
        html_write_text(out, line);
        fputs("</pre>\n", out);
        for (const struct survivor *each = audit->survivors; class[0] && each < end; each++)
            if (each->line == number && same_text(each->file, source->label))
                write_survivor(out, audit, each);
    }
    fputs("</div></section>\n", out);
}

void html_write_audit(const struct report *report)
{
    SCOPED_ARENA(arena);
    FILE *out = report->out;
    const struct audit_result *audit = report->results->audit;
    const struct words summary = audit_summary(&arena, report->results);
    bool has_heading = false;
    fputs("<main class=\"audit\">\n", out);
    html_write_element(out, "h1", "", report->results->suites[0]->name);
    html_write_element(out, "p", "muted", words_join(&arena, &summary, " "));
    for (size_t i = 0; i < audit->sources.count; i++)
        write_source(out, audit, &audit->sources.items[i]);
    for (size_t i = 0; i < audit->survivor_count; i++) {
        if (audit->survivors[i].line)
            continue;
        fputs(has_heading ? "" : "<section><h2>Wrong solutions that pass</h2>", out);
        has_heading = true;
        write_survivor(out, audit, &audit->survivors[i]);
    }
    fputs(has_heading ? "</section>\n" : "", out);
    if (audit->spare_cases.count) {
        fputs("<section><h2>" AUDIT_SPARE_CASES "</h2>", out);
        html_write_element(out, "p", "", words_join(&arena, &audit->spare_cases, "; "));
        fputs("</section>\n", out);
    }
    fputs("</main>\n", out);
}
