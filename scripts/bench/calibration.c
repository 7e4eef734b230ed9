/* Does compare call a tie a tie, and see a small difference? */
#include <jansson.h>
#include <stdio.h>

#include "scripts/bench/bench.h"

enum { RUNS = 20, RUNS_NEEDED = 19 };

/* Each step needs the one before, so the time is in proportion to the steps. */
static const char *chain(struct bench *bench, int steps)
{
    return bench_file(bench, arena_printf(&bench->arena, "chain_%d.c", steps),
                      arena_printf(&bench->arena,
                                   "volatile unsigned sink;\nint echo(int n) { unsigned x = n;\n"
                                   "for (int i = 0; i < %d; i++) x = (x ^ x >> 7) * 2654435761u;\n"
                                   "sink = x; return n; }\n",
                                   steps));
}

/* In how many runs the second candidate's rank is this much behind the first's. Of the others, it
 * counts those that admit to being too noisy. */
static int count_runs(const struct words *compare, int gap, int *admitted)
{
    int count = 0;
    for (int run = 0; run < RUNS; run++) {
        SCOPED_BUFFER(output);
        bench_time(compare, "", &output);
        json_t *results = json_loads(buffer_text(&output), 0, NULL);
        int first = 0, second = 0;
        bool is_due = json_unpack(results, "{s[{s{si}}{s{si}}]}", "candidates", "timing", "rank",
                                  &first, "timing", "rank", &second) == 0 &&
                      second - first == gap;
        count += is_due;
        *admitted += !is_due && strstr(buffer_text(&output), "could hide a gap");
        json_decref(results);
    }
    return count;
}

bool bench_calibration(struct bench *bench)
{
    const char *copy = bench_file(bench, "copy.c", bench_read(bench, ROOK_SOLUTION));
    const char *suite = bench_file(
        bench, "echo.yaml",
        "function: int echo(int n)\ncases: [{n: 1, expected: 1}, {n: 2, expected: 2}]\n");
    struct words copies = bench_command(
        bench, "'%s' compare cases/rook.yaml " ROOK_SOLUTION " '%s' --budget 1s --format json",
        bench->rookjudge, copy);
    struct words unequal =
        bench_command(bench, "'%s' compare '%s' '%s' '%s' --budget 1s --format json",
                      bench->rookjudge, suite, chain(bench, 200), chain(bench, 210));
    struct words close =
        bench_command(bench, "'%s' compare '%s' '%s' '%s' --budget 1s --format json",
                      bench->rookjudge, suite, chain(bench, 1000), chain(bench, 1020));
    struct words five = bench_command(
        bench, "sh -c '\"$0\" compare cases/rook.yaml solutions/rook/accepted/*.c --no-cache' '%s'",
        bench->rookjudge);
    int unused = 0, admitted = 0, ties = count_runs(&copies, 0, &unused),
        seen = count_runs(&unequal, 1, &unused), close_seen = count_runs(&close, 1, &admitted);
    double five_us = bench_time(&five, "", NULL);
    printf("compare, in %d runs of 1 s each (target: at least %d)\n", RUNS, RUNS_NEEDED);
    printf("  %-34s %6d\n  %-34s %6d\n", "two copies of one solution tie", ties,
           "5% more work is ranked slower", seen);
    printf("  %-34s %6d, and %d more say that they cannot tell\n", "2% more work is ranked slower",
           close_seen, admitted);
    printf("  %-34s %6.1f s (target: under 5)\n", "five rook solutions, by default", five_us / 1e6);
    return ties >= RUNS_NEEDED && seen >= RUNS_NEEDED && close_seen + admitted >= RUNS_NEEDED &&
           five_us < 5e6;
}
