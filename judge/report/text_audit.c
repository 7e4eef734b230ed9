#include "harness/base/units.h"
#include "judge/report/audit_view.h"

static void print_line(const struct report *report, const struct survivor *survivor)
{
    SCOPED_BUFFER(marks);
    buffer_repeat(&marks, "^", text_width(bytes_of(survivor->changed)));
    fprintf(report->out, "    %s", survivor->before);
    terminal_print(report, RED, "%s", survivor->changed);
    fprintf(report->out, "%s\n    %*s", survivor->after,
            (int)text_width(bytes_of(survivor->before)), "");
    terminal_print(report, RED, "%s\n", buffer_text(&marks));
}

/* Holes that one input shows alike share one drawing of it. */
static bool is_shown_alike(const struct survivor *a, const struct survivor *b)
{
    return a == b || (a->counterexample && b->counterexample && a->verdict == b->verdict &&
                      same_text(a->counterexample, b->counterexample));
}

static void print_holes(const struct report *report, struct arena *arena)
{
    const struct audit_result *audit = report->results->audit;
    bool *is_printed = arena_allocate(arena, audit->survivor_count, sizeof *is_printed);
    for (size_t i = 0; i < audit->survivor_count; i++) {
        const struct survivor *hole = &audit->survivors[i];
        if (!hole->is_hole || is_printed[i])
            continue;
        for (size_t j = i; j < audit->survivor_count; j++) {
            if (!is_shown_alike(hole, &audit->survivors[j]))
                continue;
            is_printed[j] = true;
            terminal_print(report, RED, "HOLE");
            terminal_print(report, BOLD, " %s\n", audit_title_of(arena, &audit->survivors[j]));
            if (audit->survivors[j].line)
                print_line(report, &audit->survivors[j]);
        }
        if (hole->counterexample && hole->verdict != VERDICT_WA)
            terminal_wrapped(
                report, arena_printf(arena, "%s: %s", verdict_code(hole->verdict), hole->message));
        terminal_fields(report, &hole->fields, &(struct fields){0});
        fputc('\n', report->out);
    }
}

void text_print_audit(const struct report *report)
{
    SCOPED_ARENA(arena);
    const struct audit_result *audit = report->results->audit;
    const struct suite_result *suite = report->results->suites[0];
    size_t others = audit->survivor_count - audit->hole_count;
    terminal_print(report, BOLD, "%s", suite->name);
    fprintf(report->out, ": %zu case%s, against mistakes in %s\n\n", suite->case_count,
            text_plural(suite->case_count), suite->candidates->name);
    print_holes(report, &arena);
    if (others)
        terminal_print(report, BOLD, "%s\n", audit_words_for_alike(&arena, audit, others));
    for (const struct survivor *each = audit->survivors;
         each < audit->survivors + audit->survivor_count; each++) {
        if (!each->is_hole)
            fprintf(report->out,
                    text_ends_with(each->change, "lost") && audit->inputs_tried ? "    %s: %.40s\n"
                                                                                : "    %s\n",
                    audit_title_of(&arena, each), each->changed);
        if (!each->is_hole && !audit->inputs_tried)
            print_line(report, each);
    }
    fputs(others ? "\n" : "", report->out);
    if (audit->spare_cases.count) {
        terminal_print(report, BOLD, AUDIT_SPARE_CASES ": %zu\n", audit->spare_cases.count);
        terminal_wrapped(report, arena_printf(&arena, "\"%s\"",
                                              words_join(&arena, &audit->spare_cases, "\", \"")));
        fputc('\n', report->out);
    }
    const struct words summary = audit_summary(&arena, report->results);
    fprintf(report->out, "%s\n", words_join(&arena, &summary, "\n"));
    if (audit->unbuilt)
        terminal_print(report, DIM, "%zu more did not compile.\n", audit->unbuilt);
    terminal_print(report, DIM, "Audited in %s.\n", units_time(report->results->elapsed_us).text);
}
