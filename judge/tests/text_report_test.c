/* The text format: its layout on fixed results, and what it adds on a terminal. */
#include "judge/report/report.h"
#include "judge/tests/support.h"

SUITE_IN_FOLDER(text_report);

static struct field board[] = {{"board", "R.\n.p"}}, answers[] = {{"expected", "0"}, {"got", "1"}};
static const struct explanation miscount = {.message = "expected 0, got 1", .fields = {answers, 2}};
static struct case_info cases[] = {{.name = "first", .is_judged = true},
                                   {.name = "second", .is_judged = true, .input = {board, 1}}};
static struct case_result unrun[2];
static struct case_result passing[] = {
    {.verdict = VERDICT_AC, .has_run = true, .cpu_us = 90, .memory_kib = 900},
    {.verdict = VERDICT_AC, .has_run = true, .cpu_us = 1200, .memory_kib = 2048},
};
static struct case_result failing[] = {
    {.verdict = VERDICT_AC, .has_run = true, .cpu_us = 100, .memory_kib = 900},
    {.verdict = VERDICT_WA, .has_run = true, .memory_kib = 900, .explanation = &miscount},
};

static struct candidate_result built(const char *name, struct case_result *results)
{
    return (struct candidate_result){
        .name = name, .path = name, .build = VERDICT_AC, .build_message = "", .cases = results};
}

static const char *render(struct candidate_result *candidates, size_t count, size_t width)
{
    struct suite_result suite = {.name = "Rook",
                                 .cpu_limit_us = SECOND_US,
                                 .memory_limit_bytes = 64 * MIB,
                                 .cases = cases,
                                 .case_count = COUNT_OF(cases),
                                 .candidates = candidates,
                                 .candidate_count = count};
    struct suite_result *suites[] = {&suite};
    const struct results results = {.suites = suites, .suite_count = 1, .elapsed_us = 25000};
    FILE *out = fopen("report.txt", "we");
    cr_assert_not_null(out);
    report_text(&(struct report){.out = out, .results = &results, .width = width});
    fclose(out);
    return read_file("report.txt");
}

Test(text_report, rows_then_failures_then_totals)
{
    struct candidate_result candidates[] = {built("good.c", passing), built("bad.c", failing),
                                            built("broken.c", unrun), built("alike.c", failing)};
    candidates[2].build = VERDICT_CE;
    candidates[2].build_message = "broken.c:1:1: error: no";
    expect_contains(render(candidates, COUNT_OF(candidates), 0),
                    "Rook: 2 cases, with 1 s and 64 MiB each\n"
                    "\n"
                    "candidate  verdict  passed  slowest    total   memory\n"
                    "good.c     AC          2/2  1.20 ms  1.29 ms    2 MiB\n"
                    "bad.c      WA          1/2   100 us   100 us  900 KiB\n"
                    "broken.c   CE          0/2        -        -        -\n"
                    "alike.c    WA          1/2   100 us   100 us  900 KiB\n"
                    "\n"
                    "WA bad.c: wrong answer on \"second\"\n"
                    "WA alike.c: wrong answer on \"second\"\n"
                    "    board     R.\n"
                    "              .p\n"
                    "    expected  0\n"
                    "    got       1\n"
                    "\n"
                    "CE broken.c: compile error\n"
                    "    broken.c:1:1: error: no\n"
                    "\n"
                    "4 candidates: 1 AC, 2 WA, 1 CE\n"
                    "6 runs in 25 ms; no sandbox\n");
}

Test(text_report, wide_characters_keep_the_columns_aligned)
{
    struct candidate_result candidates[] = {built("张伟.c", passing), built("zoë.c", passing)};
    const char *text = render(candidates, COUNT_OF(candidates), 0);
    expect_contains(text, "\n张伟.c     AC ");
    expect_contains(text, "\nzoë.c      AC ");
}

Test(text_report, long_names_give_way_only_on_a_narrow_terminal)
{
    struct candidate_result candidate = built(format("%070d/end.c", 0), passing);
    expect_contains(render(&candidate, 1, 0), candidate.name);
    const char *text = render(&candidate, 1, 80);
    expect_contains(text, "/end.c  AC");
    for (struct bytes rest = bytes_of(text), line; text_next_line(&rest, &line);)
        cr_expect_leq(text_width(line), 80);
}

/* It takes long enough for a progress bar to appear, and tries to ring the terminal's bell. */
static struct run grade_slowly(const char *environment, bool on_terminal)
{
    write_file("suite.yaml", "function: int f(int n)\ncases: [{n: 1, expected: 2}]\n");
    write_file("slow.c", "#include <unistd.h>\n"
                         "int f(int n) { usleep(200000); puts(\"ring\\a\"); return n; }\n");
    const char *line = "rookjudge grade suite.yaml slow.c -o report.txt";
    struct run run = on_terminal ? shell("%s script -qec '%s' /dev/null", environment, line)
                                 : shell("%s %s", environment, line);
    cr_expect_eq(run.status, 1, "%s", run.err);
    expect_contains(run.out, "ring\\x07");
    expect_lacks(read_file("report.txt"), "\033");
    return run;
}

Test(text_report, a_terminal_gets_colour_and_progress)
{
    struct run run = grade_slowly("TERM=xterm", true);
    expect_contains(run.out, "\033[");
    expect_contains(run.out, "\r[#");
}

Test(text_report, no_color_leaves_only_the_progress)
{
    struct run run = grade_slowly("TERM=xterm NO_COLOR=1", true);
    expect_lacks(run.out, "\033");
    expect_contains(run.out, "\r[#");
}

Test(text_report, pipes_and_dumb_terminals_get_neither)
{
    struct run run = grade_slowly("TERM=xterm", false);
    expect_lacks(run.out, "\033");
    cr_expect_str_empty(run.err);
    run = grade_slowly("TERM=dumb", true);
    expect_lacks(run.out, "\033");
    expect_lacks(run.out, "\r[");
}
