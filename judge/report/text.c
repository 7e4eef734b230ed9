/* The text format: a row for each candidate, then each one's first failure. */
#include "judge/report/text.h"
#include "harness/base/map.h"
#include "harness/base/units.h"
#include "judge/report/audit_view.h"
#include "judge/report/evaluation_view.h"
#include "judge/results/expectation.h"

enum { MOST_COMPILER_LINES = 12, MOST_UNJUDGED_SHOWN = 10 };

static void print_heading(const struct report *report, const struct suite_result *suite)
{
    terminal_print(report, BOLD, "%s", suite->name);
    fprintf(report->out, ": %zu case%s, with %s and %s each\n", suite->case_count,
            text_plural(suite->case_count), units_time(suite->cpu_limit_us).text,
            units_size(suite->memory_limit_bytes).text);
    if (suite->cpu_limit_origin)
        terminal_print(report, DIM, "The time limit is %s.\n", suite->cpu_limit_origin);
    fputc('\n', report->out);
}

static bool shows_scores(const struct suite_result *suite, const struct summary *summaries)
{
    bool shows = suite->is_class || suite->aggregations;
    for (size_t i = 0; i < suite->candidate_count; i++)
        shows |= summaries[i].has_checkers_score;
    return shows;
}

static void print_rows(const struct report *report, const struct suite_result *suite,
                       const struct summary *summaries)
{
    bool has_scores = shows_scores(suite, summaries);
    SCOPED(table_free)
    struct table table =
        table_headed(suite->is_class ? "student|verdict|score|passed|slowest|total|memory"
                     : has_scores    ? "candidate|verdict|score|passed|slowest|total|memory"
                                     : "candidate|verdict|passed|slowest|total|memory",
                     ~3U);
    for (size_t i = 0; i < suite->candidate_count; i++) {
        const struct summary *summary = &summaries[i];
        if (suite->is_shard && !summary->run && summary->verdict == VERDICT_SKIP)
            continue;
        table_add(&table, PLAIN, "%s", suite->candidates[i].name);
        table_add(&table, colour_of_verdict(summary->verdict), "%s",
                  verdict_code(summary->verdict));
        if (has_scores)
            text_add_score(&table, summary);
        table_add(&table, PLAIN, "%zu/%zu", summary->passed, summary->judged);
        bool has_run = summary->peak_memory_kib > 0;
        table_add(&table, PLAIN, "%s", has_run ? units_time(summary->slowest_cpu_us).text : "-");
        table_add(&table, PLAIN, "%s", has_run ? units_time(summary->total_cpu_us).text : "-");
        table_add(&table, PLAIN, "%s",
                  has_run ? units_size(summary->peak_memory_kib * KIB).text : "-");
    }
    table_print(report, &table);
}

/* A package may rank failures, or forgive them, so the first one need not be what counts. */
static bool is_right_only_overall(const struct candidate_result *candidate,
                                  const struct summary *summary)
{
    return summary->verdict != candidate->expected &&
           summary->overall_verdict == candidate->expected && candidate->expectations.count &&
           !candidate->expectations.items->is_partial;
}

static void print_verified_rows(const struct report *report, const struct suite_result *suite,
                                const struct summary *summaries)
{
    bool has_scores = shows_scores(suite, summaries);
    SCOPED(table_free)
    struct table table =
        has_scores ? table_headed("solution|expected|verdict|score|passed|", table_columns(3, 4))
                   : table_headed("solution|expected|verdict|passed|", table_columns(3, 3));
    for (size_t i = 0; i < suite->candidate_count; i++) {
        const struct summary *summary = &summaries[i];
        bool is_excused = candidate_is_excused(&suite->candidates[i]);
        SCOPED_BUFFER(due);
        expectations_describe(&due, &suite->candidates[i]);
        table_add(&table, PLAIN, "%s", suite->candidates[i].name);
        table_add(&table, PLAIN, "%s", buffer_text(&due));
        table_add(&table, PLAIN, "%s", verdict_code(summary->verdict));
        if (has_scores)
            text_add_score(&table, summary);
        table_add(&table, PLAIN, "%zu/%zu", summary->passed, summary->judged);
        if (is_excused)
            table_add(&table, DIM, "not graded");
        else if (summary->is_as_it_should_be &&
                 is_right_only_overall(&suite->candidates[i], summary))
            table_add(&table, GREEN, "ok, %s overall", verdict_code(summary->overall_verdict));
        else if (summary->is_as_it_should_be)
            table_add(&table, GREEN, "ok");
        else
            table_add(&table, RED,
                      summary->verdict == VERDICT_AC     ? "HOLE"
                      : summary->verdict == VERDICT_SKIP ? "unfinished"
                                                         : "WRONG");
    }
    table_print(report, &table);
}

static void print_objection(const struct report *report, const struct suite_result *suite,
                            const struct candidate_result *candidate, const struct summary *summary)
{
    SCOPED_BUFFER(objection);
    summary_add_objection(&objection, suite, candidate, summary);
    terminal_wrapped(report, buffer_text(&objection));
}

static void print_holes(const struct report *report, const struct suite_result *suite,
                        const struct summary *summaries)
{
    for (size_t i = 0; i < suite->candidate_count; i++) {
        const struct candidate_result *candidate = &suite->candidates[i];
        if (summaries[i].is_as_it_should_be || summaries[i].verdict != VERDICT_AC)
            continue;
        terminal_print(report, RED, "\nHOLE");
        terminal_print(report, BOLD, " %s", candidate->name);
        fprintf(report->out, ": a hole in the %s\n",
                suite->is_selection ? "cases that --case chose" : "suite");
        if (candidate->expectations.count)
            print_objection(report, suite, candidate, &summaries[i]);
        else
            fprintf(report->out,
                    "    It should get %s, but passes every case.\n"
                    "    \"rookjudge stress\" can look for an input on which it fails.\n",
                    verdict_code(candidate->expected));
    }
}

static void print_excused(const struct report *report, const struct suite_result *suite)
{
    for (size_t i = 0, count = 0; i < suite->candidate_count; i++) {
        if (!candidate_is_excused(&suite->candidates[i]))
            continue;
        terminal_print(report, DIM, "%sSKIP", count++ ? "" : "\n");
        terminal_print(report, BOLD, " %s", suite->candidates[i].name);
        fprintf(report->out, " is %s\n", suite->candidates[i].build_message);
    }
}

static void print_verdict_line(const struct report *report, const struct suite_result *suite,
                               const struct candidate_result *candidate,
                               const struct summary *summary)
{
    terminal_verdict(report, summary->verdict, candidate->name);
    SCOPED_BUFFER(rest);
    buffer_add_text(&rest, verdict_words(summary->verdict));
    if (summary->deciding_case < suite->case_count)
        buffer_printf(&rest, " on \"%s\"", suite->cases[summary->deciding_case].name);
    if (candidate->expected != VERDICT_SKIP && !candidate->expectations.count)
        buffer_printf(&rest, ", but its folder says %s", verdict_code(candidate->expected));
    if (summary->failed > 1)
        buffer_printf(&rest, " (%zu cases fail)", summary->failed);
    size_t width =
        strlen("TLE : ") + text_width(bytes_of(candidate->name)) + text_width(buffer_bytes(&rest));
    bool fits = !report->width || width <= report->width;
    fprintf(report->out, ":%s%s\n", fits ? " " : "\n    ", buffer_text(&rest));
    if (candidate->expectations.count && summary->verdict != VERDICT_JE &&
        summary->verdict != VERDICT_CE)
        print_objection(report, suite, candidate, summary);
}

/* True if the message says no more than the fields below it will. */
static bool is_said_by_fields(const struct explanation *explanation)
{
    const struct fields *fields = &explanation->fields;
    return fields->count >= 2 && same_text(fields->items[0].label, "expected") &&
           bytes_start_with(bytes_of(explanation->message), "expected ") &&
           !strstr(explanation->message, " in any order");
}

void text_print_failure(const struct report *report, const struct suite_result *suite,
                        const struct candidate_result *candidate, const struct summary *summary)
{
    if (summary->deciding_case == suite->case_count) {
        /* A compiler's lines are laid out already, unlike a sentence of our own. */
        if (strchr(candidate->build_message, '\n'))
            terminal_indented(report, candidate->build_message, MOST_COMPILER_LINES);
        else
            terminal_wrapped(report, candidate->build_message);
        return;
    }
    const struct explanation *explanation = candidate->cases[summary->deciding_case].explanation;
    if (!explanation)
        return;
    if (!is_said_by_fields(explanation))
        terminal_wrapped(report, explanation->message);
    if (summary->verdict != VERDICT_JE)
        terminal_fields(report, &suite->cases[summary->deciding_case].input, &explanation->fields);
}

/* All that text_print_failure would show. */
static struct bytes failure_key(struct arena *arena, const struct suite_result *suite,
                                const struct candidate_result *candidate,
                                const struct summary *summary)
{
    SCOPED_BUFFER(key);
    buffer_printf(&key, "%d %zu %s", summary->verdict, summary->deciding_case,
                  candidate->build_message);
    const struct explanation *explanation =
        summary->deciding_case < suite->case_count
            ? candidate->cases[summary->deciding_case].explanation
            : NULL;
    buffer_add_text(&key, explanation ? explanation->message : "");
    for (size_t i = 0; explanation && i < explanation->fields.count; i++)
        buffer_printf(&key, "\r%s\r%s", explanation->fields.items[i].label,
                      explanation->fields.items[i].text);
    return arena_bytes(arena, buffer_bytes(&key));
}

/* Candidates that fail in the very same way share one block, which keeps a class readable. */
static void print_failures(const struct report *report, const struct suite_result *suite,
                           const struct summary *summaries)
{
    SCOPED_ARENA(arena);
    SCOPED_MAP(last_with_key);
    size_t *next_alike = arena_allocate(&arena, suite->candidate_count, sizeof *next_alike);
    bool *leads = arena_allocate(&arena, suite->candidate_count, sizeof *leads);
    for (size_t i = 0, last = 0; i < suite->candidate_count; i++) {
        if (summaries[i].is_as_it_should_be || !verdict_is_failure(summaries[i].verdict))
            continue;
        struct bytes key = failure_key(&arena, suite, &suite->candidates[i], &summaries[i]);
        leads[i] = !map_get(&last_with_key, key, &last);
        if (!leads[i])
            next_alike[last] = i;
        map_set(&last_with_key, key, i);
    }
    for (size_t i = 0; i < suite->candidate_count; i++) {
        if (!leads[i])
            continue;
        fputc('\n', report->out);
        size_t alike = i;
        do
            print_verdict_line(report, suite, &suite->candidates[alike], &summaries[alike]);
        while ((alike = next_alike[alike]));
        text_print_failure(report, suite, &suite->candidates[i], &summaries[i]);
    }
}

/* The reasons of two skips may differ only in their line numbers. */
static bool is_skipped_alike(const struct case_result *first, const struct case_result *other)
{
    if (other->verdict != VERDICT_SKIP || !other->explanation)
        return false;
    for (const char *a = case_message(first), *b = case_message(other);; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (!*a || *a != *b)
            return *a == *b;
    }
}

static void print_unjudged(const struct report *report, const struct suite_result *suite,
                           const struct candidate_result *candidate)
{
    size_t lines = 0, left_out = 0;
    for (size_t i = 0; i < suite->case_count; i++) {
        const struct case_result *result = &candidate->cases[i];
        if (result->verdict != VERDICT_SKIP || !result->explanation)
            continue;
        if (lines == MOST_UNJUDGED_SHOWN) {
            left_out++;
            continue;
        }
        if (!lines++) {
            terminal_print(report, DIM, "\nSKIP");
            terminal_print(report, BOLD, " %s\n", candidate->name);
        }
        SCOPED_BUFFER(line);
        size_t first = i;
        while (i + 1 < suite->case_count && is_skipped_alike(result, &candidate->cases[i + 1]))
            i++;
        buffer_printf(&line, "\"%s\"", suite->cases[first].name);
        if (i > first)
            buffer_printf(&line, " and %zu more", i - first);
        buffer_printf(&line, ": %s", case_message(result));
        terminal_wrapped(report, buffer_text(&line));
    }
    results_note_visit(suite);
    if (left_out)
        terminal_print(report, DIM, "    ... %zu more; --format json has them all\n", left_out);
}

struct totals {
    size_t candidates;
    size_t cases;
    size_t by_verdict[VERDICT_COUNT];
    size_t verified;
    size_t unexpected;
    size_t excused;
};

static void print_suite(const struct report *report, const struct suite_result *suite,
                        struct totals *totals)
{
    SCOPED(release_memory)
    struct summary *summaries = must_allocate(suite->candidate_count, sizeof *summaries);
    for (size_t i = 0; i < suite->candidate_count; i++) {
        summaries[i] = summary_of(suite, &suite->candidates[i]);
        totals->candidates++;
        totals->cases += summaries[i].run;
        totals->by_verdict[summaries[i].verdict]++;
        totals->verified += suite->candidates[i].expected != VERDICT_SKIP;
        totals->excused += candidate_is_excused(&suite->candidates[i]);
        totals->unexpected += !summaries[i].is_as_it_should_be;
    }
    if (suite->candidates->stress) {
        totals->cases += suite->candidates->stress->inputs_tried - summaries->run;
        text_print_stress(report, suite, summaries);
        return;
    }
    print_heading(report, suite);
    if (suite->is_comparison)
        text_print_timings(report, suite);
    else if (suite->candidates->expected != VERDICT_SKIP && !suite->is_shard)
        print_verified_rows(report, suite, summaries);
    else
        print_rows(report, suite, summaries);
    print_holes(report, suite, summaries);
    print_failures(report, suite, summaries);
    print_excused(report, suite);
    for (size_t i = 0; i < suite->candidate_count; i++)
        print_unjudged(report, suite, &suite->candidates[i]);
    if (suite->is_class)
        text_print_class(report, suite);
    text_print_notes(report, suite);
    fputc('\n', report->out);
}

static void print_verdict_counts(const struct report *report, const struct totals *totals)
{
    const char *separator = ": ";
    fprintf(report->out, "%zu candidate%s", totals->candidates, text_plural(totals->candidates));
    if (totals->verified && totals->unexpected)
        terminal_print(report, RED, ": %zu did not get the expected verdict", totals->unexpected);
    else if (totals->verified && totals->excused)
        terminal_print(report, GREEN, ": %zu got the expected verdict",
                       totals->verified - totals->excused);
    else if (totals->verified)
        terminal_print(report, GREEN, ": each got the expected verdict");
    if (totals->verified && totals->excused)
        fprintf(report->out, ", %zu not graded", totals->excused);
    for (size_t i = 1; !totals->verified && i <= VERDICT_COUNT; i++) {
        enum verdict verdict = (enum verdict)(i % VERDICT_COUNT);
        if (!totals->by_verdict[verdict])
            continue;
        fputs(separator, report->out);
        terminal_print(report, colour_of_verdict(verdict), "%zu %s", totals->by_verdict[verdict],
                       verdict_code(verdict));
        separator = ", ";
    }
}

static void print_totals(const struct report *report, const struct totals *totals)
{
    const struct results *results = report->results;
    if (results->shard.count)
        fprintf(report->out, "This is shard %zu of %zu; \"rookjudge report\" merges them all.",
                results->shard.number, results->shard.count);
    else
        print_verdict_counts(report, totals);
    SCOPED_BUFFER(footer);
    buffer_printf(&footer, "%zu run%s", totals->cases, text_plural(totals->cases));
    if (results->elapsed_us)
        buffer_printf(&footer, " in %s", units_time(results->elapsed_us).text);
    buffer_add_text(&footer, results->sandbox.count ? "; sandbox: " : "; no sandbox");
    for (size_t i = 0; i < results->sandbox.count; i++)
        buffer_printf(&footer, "%s%s", i ? ", " : "", results->sandbox.items[i]);
    fputc('\n', report->out);
    terminal_print(report, DIM, "%s", buffer_text(&footer));
    fputc('\n', report->out);
}

static void print_evaluation(const struct report *report, struct totals *totals)
{
    enum { MOST_TASKS_SHOWN = 10 };
    SCOPED(evaluation_view_free)
    struct evaluation_view view = evaluation_view_of(report->results, MOST_TASKS_SHOWN);
    text_print_evaluation(report, &view);
    totals->cases = view.evaluation.run_count;
    for (size_t i = 0; i < view.evaluation.set_count; i++) {
        totals->candidates += view.evaluation.sets[i].sample_count;
        for (size_t j = 0; j < VERDICT_COUNT; j++)
            totals->by_verdict[j] += view.evaluation.sets[i].by_verdict[j];
    }
}

void report_text(const struct report *report)
{
    if (report->results->audit) {
        text_print_audit(report);
        return;
    }
    struct totals totals = {0};
    bool is_evaluation = results_are_evaluation(report->results);
    if (is_evaluation)
        print_evaluation(report, &totals);
    for (size_t i = 0; !is_evaluation && i < report->results->suite_count; i++)
        print_suite(report, report->results->suites[i], &totals);
    if (report->results->changes.baseline)
        text_print_changes(report, &report->results->changes);
    if (totals.verified && !report->results->shard.count)
        text_print_contest(report);
    print_totals(report, &totals);
}
