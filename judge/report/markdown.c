/* GitHub's Markdown, for a job summary. */
#include <ctype.h>

#include "harness/base/units.h"
#include "judge/report/changes.h"
#include "judge/report/evaluation_view.h"
#include "judge/report/ranking.h"
#include "judge/report/report.h"
#include "judge/report/terminal.h"
#include "judge/report/test_view.h"
#include "judge/results/expectation.h"

/* A job summary may be 1 MiB at most. */
enum { MOST_FAILURES_SHOWN = 50, MOST_BLOCK_LINES = 60 };

/* As code, which makes no link or mention. Where that could be broken out of, as entities. */
static void write_name(FILE *out, const char *text)
{
    if (text[0] && !strpbrk(text, "`|\\<>&[")) {
        fprintf(out, "`%s`", text);
        return;
    }
    fputs("<code>", out);
    for (; *text; text++)
        fprintf(out, ispunct((unsigned char)*text) ? "&#%d;" : "%c", *text);
    fputs("</code>", out);
}

static void write_block(FILE *out, const char *text, size_t most_lines)
{
    size_t longest_run = 0;
    for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest_run = larger(longest_run, strspn(at, "`"));
    SCOPED_BUFFER(fence);
    buffer_repeat(&fence, "`", larger(3, longest_run + 1));
    fprintf(out, "\n%stext\n", fence.data);
    size_t more = terminal_first_lines(out, text, 0, most_lines);
    if (more)
        fprintf(out, "... %zu more\n", more);
    fprintf(out, "%s\n", fence.data);
}

static void write_row(FILE *out, const struct suite_result *suite,
                      const struct candidate_result *candidate)
{
    struct summary summary = summary_of(suite, candidate);
    fputs("| ", out);
    write_name(out, candidate->name);
    fprintf(out, summary.is_as_it_should_be ? " | %s" : " | **%s**", verdict_code(summary.verdict));
    SCOPED_BUFFER(due);
    expectations_describe(&due, candidate);
    if (candidate_is_excused(candidate))
        fputs(", not graded", out);
    else if (candidate->expected != VERDICT_SKIP)
        fprintf(out, summary.is_as_it_should_be ? ", as expected" : ", not %s", buffer_text(&due));
    fprintf(out, " | %zu/%zu |", summary.passed, summary.judged);
    if (summary.run)
        fprintf(out, " %s | %s | %s |\n", units_time(summary.slowest_cpu_us).text,
                units_time(summary.total_cpu_us).text,
                units_size(summary.peak_memory_kib * KIB).text);
    else
        fputs(" | | |\n", out);
}

static void write_failure(FILE *out, const struct candidate_tests *tests)
{
    const struct summary *summary = &tests->summary;
    bool has_failed_case = summary->deciding_case < tests->suite->case_count;
    fputs("\n### ", out);
    write_name(out, tests->candidate->name);
    fprintf(out, ": %s",
            verdict_is_failure(summary->verdict) ? verdict_words(summary->verdict)
            : summary->verdict == VERDICT_AC     ? "a hole in the suite"
                                                 : "no verdict");
    SCOPED_BUFFER(text);
    if (has_failed_case && tests->objection[0])
        buffer_printf(&text, "%s\n", tests->objection);
    if (has_failed_case ||
        (tests->count > tests->suite->case_count && tests->candidate->build != VERDICT_CE)) {
        struct test_view view = test_view_at(tests, summary->deciding_case);
        if (has_failed_case) {
            fputs(" on ", out);
            write_name(out, view.name);
        }
        buffer_printf(&text, "%s\n", view.message);
        fields_add_plainly(&text, &view.input);
        fields_add_plainly(&text, &view.details);
    }
    fputc('\n', out);
    write_block(out, text.size ? text.data : tests->candidate->build_message, MOST_BLOCK_LINES);
    if (tests->candidate->stress && tests->candidate->stress->case_yaml)
        write_block(out, tests->candidate->stress->case_yaml, MOST_BLOCK_LINES);
}

static void write_timings(FILE *out, const struct suite_result *suite)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(notes);
    SCOPED(release_memory) const struct candidate_result **ranked = ranking_of(suite);
    fputs(
        "\n\n| Candidate | Rank | Time | 95% within | Ratio | Memory |\n|---|--:|--:|--:|--:|--:|",
        out);
    for (const struct candidate_result **each = ranked; *each; each++) {
        const struct timing *timing = (*each)->timing;
        fputs("\n| ", out);
        write_name(out, (*each)->name);
        fprintf(out, " | %u | %s | %s | %.2f | %s |", timing->rank,
                units_nanoseconds(timing->time.ns).text, ranking_interval(&arena, timing->time),
                timing->ratio, units_size(timing->memory_kib * KIB).text);
        if (ranking_caveat(timing)[0])
            buffer_printf(&notes, "%s %s\n", (*each)->name, ranking_caveat(timing));
        if ((*each)->growth)
            buffer_printf(&notes, "%s %s\n", (*each)->name,
                          ranking_growth(&arena, (*each)->growth));
    }
    if (suite->floor_ns > 0)
        buffer_printf(&notes, "An empty program takes %s.\n",
                      units_nanoseconds(suite->floor_ns).text);
    for (size_t i = 0; i < suite->advice.count; i++)
        buffer_printf(&notes, "%s\n", suite->advice.items[i]);
    if (notes.size) {
        fputc('\n', out);
        write_block(out, notes.data, MOST_BLOCK_LINES);
    }
}

static void write_suite(FILE *out, const struct suite_result *suite, size_t *failures)
{
    fputs("## ", out);
    write_name(out, suite->name);
    if (suite->is_comparison)
        write_timings(out, suite);
    fputs("\n\n| Candidate | Verdict | Passed | Slowest | Total | Memory "
          "|\n|---|---|--:|--:|--:|--:|\n",
          out);
    for (size_t i = 0; i < suite->candidate_count; i++)
        write_row(out, suite, &suite->candidates[i]);
    for (size_t i = 0; i < suite->candidate_count; i++) {
        struct candidate_tests tests = candidate_tests_of(suite, i);
        if (!tests.summary.is_as_it_should_be && (*failures)++ < MOST_FAILURES_SHOWN)
            write_failure(out, &tests);
    }
    fputc('\n', out);
}

static void write_changes(FILE *out, const struct changes *changes)
{
    fprintf(out, "## Since the baseline: %s\n", changes_conclusion(changes));
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        SCOPED_BUFFER(lines);
        size_t count = changes_list(&lines, changes, kind);
        if (count) {
            fprintf(out, "\n**%s** (%zu)\n", change_kind_name(kind), count);
            write_block(out, lines.data, MOST_CHANGES_SHOWN);
        }
    }
    SCOPED_BUFFER(scores);
    changes_list_scores(&scores, changes);
    if (scores.size) {
        fprintf(out, "\n**scores** (%zu)\n", changes->score_count);
        write_block(out, scores.data, changes->score_count);
    }
    fputc('\n', out);
}

/* Words and figures that can make no link or mention stay as they are. */
static void write_cell(FILE *out, const char *text)
{
    bool is_plain = true;
    for (const char *at = text; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr(" %+-", *at) ||
                    (strchr(".:", *at) && (isdigit((unsigned char)at[1]) || at[1] == ' '));
    if (is_plain)
        fputs(text, out);
    else
        write_name(out, text);
}

static void write_table(FILE *out, const struct table *table)
{
    for (size_t i = 0, columns = table->column_count; i < table->cell_count; i++) {
        fputs("| ", out);
        write_cell(out, table->cells[i].text);
        fputs((i + 1) % columns ? " " : " |\n", out);
        for (size_t j = 0; i + 1 == columns && j < columns; j++)
            fprintf(out, "|---%s%s", table->right_aligned >> j & 1 ? ":" : "", j == i ? "|\n" : "");
    }
}

static void write_evaluation(FILE *out, const struct results *results)
{
    SCOPED(evaluation_view_free)
    struct evaluation_view view = evaluation_view_of(results, MOST_FAILURES_SHOWN);
    fputs("## ", out);
    write_name(out, view.evaluation.first->evaluation.benchmark);
    fprintf(out, "\n\n%s.\n", view.heading);
    for (const struct view_section *section = view.sections;
         section < view.sections + view.section_count; section++) {
        fputs("\n### ", out);
        write_cell(out, section->title);
        fputs("\n\n", out);
        write_table(out, &section->table);
        if (section->note)
            write_block(out, section->note, 1);
    }
}

void report_markdown(const struct report *report)
{
    const struct results *results = report->results;
    enum { MOST_FAULT_LINES = 40 };
    size_t failures = 0;
    if (results->changes.baseline)
        write_changes(report->out, &results->changes);
    if (results_are_evaluation(results)) {
        write_evaluation(report->out, results);
        return;
    }
    if (results->suite_faults) {
        fputs("## Faults of the suites\n", report->out);
        write_block(report->out, results->suite_faults, MOST_FAULT_LINES);
        fputc('\n', report->out);
    }
    for (size_t i = 0; i < results->suite_count; i++)
        write_suite(report->out, results->suites[i], &failures);
    if (failures > MOST_FAILURES_SHOWN)
        fprintf(report->out, "%zu more failures are not explained here.\n",
                failures - MOST_FAILURES_SHOWN);
}
