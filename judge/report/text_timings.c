/* A comparison in the terminal: a bar for each candidate, then time against size. */
#include <inttypes.h>
#include <math.h>

#include "harness/base/units.h"
#include "judge/report/ranking.h"
#include "judge/report/text.h"

enum {
    WIDEST_BAR = 40,
    NARROWEST_BAR = 8,
    BESIDE_NAME_AND_BAR = 48,
    USUAL_WIDTH = 80,
    SIZES_ACROSS = 5
};

/* Solid up to the interval, and light across it. */
static const char *bar(struct arena *arena, struct estimate time, double longest_ns, size_t width)
{
    size_t solid = larger(1, (size_t)lround(time.low_ns / longest_ns * (double)width));
    size_t whole = larger(solid, (size_t)lround(time.high_ns / longest_ns * (double)width));
    SCOPED_BUFFER(text);
    buffer_repeat(&text, "█", solid);
    buffer_repeat(&text, "░", whole - solid);
    return arena_text(arena, buffer_bytes(&text));
}

static void print_ranks(const struct report *report, const struct candidate_result **ranked)
{
    SCOPED(table_free)
    struct table table =
        table_headed("candidate|rank|time|95% within|ratio|memory|", table_columns(1, 5));
    double longest_ns = 0;
    size_t name_width = 0, width = report->width ? report->width : USUAL_WIDTH;
    for (const struct candidate_result **each = ranked; *each; each++) {
        longest_ns = fmax(longest_ns, (*each)->timing->time.high_ns);
        name_width = larger(name_width, text_width(bytes_of((*each)->name)));
    }
    size_t bar_width =
        smaller(WIDEST_BAR, larger(width, name_width + BESIDE_NAME_AND_BAR + NARROWEST_BAR) -
                                name_width - BESIDE_NAME_AND_BAR);
    for (const struct candidate_result **each = ranked; *each; each++) {
        const struct timing *timing = (*each)->timing;
        enum colour colour = timing->rank == 1 ? GREEN : PLAIN;
        table_add(&table, PLAIN, "%s%s", (*each)->name, ranking_caveat(timing)[0] ? " *" : "");
        table_add(&table, colour, "%u", timing->rank);
        table_add(&table, PLAIN, "%s", units_nanoseconds(timing->time.ns).text);
        table_add(&table, PLAIN, "%s", ranking_interval(&table.arena, timing->time));
        table_add(&table, PLAIN, "%.*f", timing->ratio < 99.5 ? 2 : 0, timing->ratio);
        table_add(&table, PLAIN, "%s", units_size(timing->memory_kib * KIB).text);
        table_add(&table, colour, "%s", bar(&table.arena, timing->time, longest_ns, bar_width));
    }
    table_print(report, &table);
}

static void print_notes(const struct report *report, const struct suite_result *suite,
                        const struct candidate_result **ranked)
{
    SCOPED_ARENA(arena);
    const struct timing *first = ranked[0]->timing;
    bool is_program = first->method == TIMED_AS_PROGRAM;
    terminal_print(report, DIM, "\n%s, the median of %u rounds. A shared rank is a tie.\n",
                   is_program ? "CPU time for one case" : "Time for one call", first->rounds);
    if (suite->floor_ns > 0)
        fprintf(report->out, "An empty program takes %s, which every time includes.\n",
                units_nanoseconds(suite->floor_ns).text);
    for (const struct candidate_result **each = ranked; *each; each++)
        if (ranking_caveat((*each)->timing)[0])
            terminal_wrapped(report, arena_printf(&arena, "* %s %s.", (*each)->name,
                                                  ranking_caveat((*each)->timing)));
}

static void print_sizes(const struct report *report, const struct candidate_result **ranked,
                        const struct growth *longest, size_t first, size_t count)
{
    SCOPED(table_free) struct table table = {.column_count = 1 + count, .right_aligned = ~1U};
    table_add(&table, DIM, "at size");
    for (size_t i = first; i < first + count; i++)
        table_add(&table, DIM, "%" PRIu64, longest->points[i].size);
    for (const struct candidate_result **each = ranked; *each; each++) {
        const struct growth *growth = (*each)->growth;
        if (!growth || growth->point_count <= first)
            continue;
        table_add(&table, PLAIN, "%s", (*each)->name);
        for (size_t i = first; i < first + count; i++)
            table_add(&table, PLAIN, "%s",
                      i < growth->point_count ? units_nanoseconds(growth->points[i].time.ns).text
                                              : "-");
    }
    fputc('\n', report->out);
    table_print(report, &table);
}

static void print_growth(const struct report *report, const struct candidate_result **ranked)
{
    SCOPED_ARENA(arena);
    const struct growth *longest = NULL;
    for (const struct candidate_result **each = ranked; *each; each++)
        if ((*each)->growth && (!longest || (*each)->growth->point_count > longest->point_count))
            longest = (*each)->growth;
    if (!longest)
        return;
    size_t most_across =
        smaller(TABLE_MOST_COLUMNS - 1,
                SIZES_ACROSS + (larger(report->width, USUAL_WIDTH) - USUAL_WIDTH) / 9);
    size_t tables = (longest->point_count + most_across - 1) / most_across,
           across = tables ? (longest->point_count + tables - 1) / tables : 0;
    for (size_t first = 0; first < longest->point_count; first += across)
        print_sizes(report, ranked, longest, first, smaller(across, longest->point_count - first));
    fputc('\n', report->out);
    for (const struct candidate_result **each = ranked; *each; each++)
        if ((*each)->growth)
            terminal_wrapped(report, arena_printf(&arena, "%s %s", (*each)->name,
                                                  ranking_growth(&arena, (*each)->growth)));
}

void text_print_timings(const struct report *report, const struct suite_result *suite)
{
    SCOPED(release_memory) const struct candidate_result **ranked = ranking_of(suite);
    if (!ranked[0]) {
        fputs("No candidate passed, so there is nothing to time.\n", report->out);
        return;
    }
    print_ranks(report, ranked);
    print_notes(report, suite, ranked);
    print_growth(report, ranked);
    for (size_t i = 0; i < suite->advice.count; i++) {
        terminal_print(report, YELLOW, "\nWarning:\n");
        terminal_wrapped(report, suite->advice.items[i]);
    }
}
