/* The table of problems that ends a verify of several. */
#include "harness/base/units.h"
#include "judge/report/text.h"

struct standing {
    size_t as_expected;
    size_t graded;
    uint64_t slowest_us; /* of the solutions that have to pass every case */
    bool has_too_slow;   /* one of those is past the limit */
};

static bool has_to_pass(const struct candidate_result *solution)
{
    const struct expectations *rules = &solution->expectations;
    bool has_to = !rules->count && solution->expected == VERDICT_AC;
    for (size_t i = 0; i < rules->count; i++)
        has_to |= !rules->items[i].cases && rules->items[i].permitted == OUTCOME_AC;
    return has_to;
}

static struct standing standing_of(const struct suite_result *suite)
{
    struct standing standing = {0};
    for (const struct candidate_result *solution = suite->candidates;
         solution < suite->candidates + suite->candidate_count; solution++) {
        const struct summary summary = summary_of(suite, solution);
        if (candidate_is_excused(solution))
            continue;
        standing.graded++;
        standing.as_expected += summary.is_as_it_should_be;
        if (has_to_pass(solution)) {
            standing.slowest_us = larger(standing.slowest_us, summary.slowest_cpu_us);
            standing.has_too_slow |= summary.verdict == VERDICT_TLE;
        }
    }
    return standing;
}

static void add_row(struct table *table, const struct results *results,
                    const struct suite_result *suite)
{
    enum { CLOSE_PERCENT = 50 };
    const struct standing standing = standing_of(suite);
    uint64_t percent =
        (100 * standing.slowest_us + suite->cpu_limit_us - 1) / larger(suite->cpu_limit_us, 1);
    bool is_wrong = standing.as_expected < standing.graded,
         is_faulty = words_contain(&results->faulty_suites, suite->path);
    table_add(table, PLAIN, "%s", suite->path);
    table_add(table, PLAIN, "%zu", suite->case_count);
    table_add(table, PLAIN, "%zu/%zu", standing.as_expected, standing.graded);
    table_add(table, PLAIN, "%s", units_time(suite->cpu_limit_us).text);
    table_add(table, PLAIN, "%s", standing.slowest_us ? units_time(standing.slowest_us).text : "-");
    if (standing.has_too_slow || !standing.slowest_us)
        table_add(table, standing.has_too_slow ? RED : PLAIN, standing.has_too_slow ? "over" : "-");
    else
        table_add(table, percent > CLOSE_PERCENT ? YELLOW : PLAIN, "%ju%%", (uintmax_t)percent);
    table_add(table, is_wrong || is_faulty ? RED : GREEN,
              is_wrong    ? "WRONG"
              : is_faulty ? "FAULTY"
                          : "ok");
}

void text_print_contest(const struct report *report)
{
    const struct results *results = report->results;
    SCOPED(table_free)
    struct table table =
        table_headed("problem|cases|as expected|limit|slowest AC|of limit|", table_columns(1, 5));
    SCOPED_ARENA(arena);
    struct words listed = {0};
    for (size_t i = 0; i < results->suite_count; i++) {
        words_add(&arena, &listed, results->suites[i]->path);
        add_row(&table, results, results->suites[i]);
    }
    for (size_t i = 0; i < results->faulty_suites.count; i++) {
        if (words_contain(&listed, results->faulty_suites.items[i]))
            continue;
        table_add(&table, PLAIN, "%s", results->faulty_suites.items[i]);
        while (table.cell_count % table.column_count < table.column_count - 1)
            table_add(&table, PLAIN, "-");
        table_add(&table, RED, "not verified");
    }
    if (table.cell_count <= 2 * table.column_count)
        return;
    table_print(report, &table);
    fputc('\n', report->out);
}
