/* The text format's view of a class as a whole. */
#include "judge/report/text.h"
#include "judge/results/class_overview.h"
#include "judge/results/copies.h"
#include "judge/results/marks.h"

enum { LONGEST_BAR = 40 };

void text_add_score(struct table *table, const struct summary *summary)
{
    if (summary->has_score)
        table_add(table, PLAIN, "%.15g/%.15g", scoring_shown(summary->score, summary->max_score),
                  scoring_shown(summary->max_score, summary->max_score));
    else
        table_add(table, PLAIN, "-");
}

static void print_distribution(const struct report *report, const struct suite_result *suite,
                               const struct class_overview *overview)
{
    double full = overview->max_score;
    if (!overview->scored || full <= 0)
        return;
    terminal_print(report, BOLD, "\nScores");
    fprintf(report->out, ": mean %.15g, median %.15g, out of %.15g\n",
            scoring_shown(overview->mean, full), scoring_shown(overview->median, full),
            scoring_shown(full, full));
    size_t longest = smaller(overview->fullest_band, LONGEST_BAR);
    for (size_t band = CLASS_BANDS; band-- > 0;) {
        size_t count = overview->bands[band];
        SCOPED_BUFFER(bar);
        buffer_repeat(&bar, "#",
                      (count * longest + overview->fullest_band - 1) / overview->fullest_band);
        fprintf(report->out, "    %6s %4zu%s%s\n", class_band_name(band), count, count ? " " : "",
                buffer_text(&bar));
    }
    if (overview->not_built)
        fprintf(report->out, "    %zu scored 0 with nothing that compiles.\n", overview->not_built);
    if (overview->scored < suite->candidate_count)
        fprintf(report->out, "    %zu without a score: not counted.\n",
                suite->candidate_count - overview->scored);
}

static void print_hard_cases(const struct report *report, const struct suite_result *suite,
                             const struct class_overview *overview)
{
    if (!overview->hard_count)
        return;
    terminal_print(report, BOLD, "\nCases that most students fail");
    fputc('\n', report->out);
    SCOPED(table_free) struct table table = table_headed("    case|failed|mostly", 1U << 1);
    for (size_t i = 0; i < overview->hard_count; i++) {
        const struct hard_case *hard = &overview->hard[i];
        const struct case_info *info = &suite->cases[hard->index];
        table_add(&table, PLAIN, "    %s%s", info->name, info->is_hidden ? " (hidden)" : "");
        table_add(&table, PLAIN, "%zu of %zu", hard->failed, hard->tried);
        table_add(&table, colour_of_verdict(hard->verdict), "%s", verdict_code(hard->verdict));
    }
    table_print(report, &table);
}

static void print_late(const struct report *report, const struct suite_result *suite)
{
    SCOPED_BUFFER(names);
    size_t count = 0;
    for (size_t i = 0; i < suite->candidate_count; i++)
        if (marks_late_days(&suite->candidates[i]) > 0)
            buffer_printf(&names, "%s%s", count++ ? ", " : "", suite->candidates[i].name);
    if (!count)
        return;
    terminal_print(report, BOLD, "\nLate");
    fprintf(report->out, ": %zu, with %s\n", count,
            suite->late.per_day > 0 ? "points taken off" : "no points taken off");
    terminal_wrapped(report, buffer_text(&names));
}

static void print_marks(const struct report *report, const struct suite_result *suite)
{
    SCOPED(table_free)
    struct table table =
        table_headed("    student|raw|days late|adjustment|score|", table_columns(1, 4));
    for (size_t i = 0; i < suite->candidate_count; i++) {
        const struct candidate_result *student = &suite->candidates[i];
        const struct adjustment *row = student->adjustment;
        const struct summary summary = summary_of(suite, student);
        if (!summary.has_score || (summary.has_raw_score && summary.score == summary.raw_score))
            continue;
        table_add(&table, PLAIN, "    %s", student->name);
        table_add(&table, PLAIN, summary.has_raw_score ? "%.15g" : "-",
                  scoring_shown(summary.raw_score, summary.max_score));
        table_add(&table, PLAIN, marks_late_days(student) > 0 ? "%g" : "-",
                  marks_late_days(student));
        table_add(&table, PLAIN, row && row->points != 0 ? "%+g" : "-", row ? row->points : 0);
        text_add_score(&table, &summary);
        table_add(&table, PLAIN, "%s", row && row->has_score ? "set by the sheet" : "");
    }
    if (table.cell_count == table.column_count)
        return;
    terminal_print(report, BOLD, "\nChanged scores");
    fputc('\n', report->out);
    table_print(report, &table);
}

static void print_copies(const struct report *report, const struct suite_result *suite)
{
    for (size_t i = 0, count = 0; i < suite->candidate_count; i++) {
        SCOPED_ARENA(arena);
        if (!copies_start_at(suite, i))
            continue;
        if (!count++) {
            terminal_print(report, BOLD, "\nThe same code");
            fputs(", but for comments, layout and names; no score is changed\n", report->out);
        }
        terminal_wrapped(report, words_join(&arena, suite->candidates[i].copies, ", "));
    }
}

void text_print_notes(const struct report *report, const struct suite_result *suite)
{
    bool has_heading = false;
    for (size_t i = 0; i < suite->candidate_count; i++) {
        const struct candidate_result *student = &suite->candidates[i];
        for (struct bytes rest = bytes_of(student->note), line; text_next_line(&rest, &line);) {
            if (!has_heading) {
                terminal_print(report, BOLD, "\nHow submissions were read");
                fputc('\n', report->out);
            }
            has_heading = true;
            SCOPED_BUFFER(text);
            buffer_printf(&text, "%s: %.*s", student->name, (int)line.size, line.data);
            terminal_wrapped(report, buffer_text(&text));
        }
    }
}

void text_print_class(const struct report *report, const struct suite_result *suite)
{
    struct class_overview overview = class_overview_of(suite);
    print_distribution(report, suite, &overview);
    print_hard_cases(report, suite, &overview);
    print_late(report, suite);
    print_marks(report, suite);
    print_copies(report, suite);
}
