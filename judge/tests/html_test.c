/* The html format, in a real browser. A cell's id is its matrix, row and column; row -1 is the
 * headings. */
#include "judge/report/report.h"
#include "judge/tests/browser.h"
#include "judge/tests/fixtures.h"

SUITE_WITH_BROWSER(html);

#define NAMES "[role=rowheader]"
#define CELL(row, column) "[id='matrix-0:" #row ":" #column "']"
#define HOSTILE "</script><!--<script><img src=x onerror=alert(1)>{{script}}&amp;"

static void expect_text(const char *selector, const char *text)
{
    const char *found = browser_text(selector);
    cr_expect_str_eq(found, text, "%s is \"%s\", not \"%s\"", selector, found, text);
}

static void expect_true(const char *expression)
{
    cr_expect_str_eq(browser_evaluate(expression), "true", "%s", expression);
}

/* Every candidate passes every case. */
static struct suite_result *add_suite(struct results *results, size_t candidates, size_t cases)
{
    struct arena *arena = &results->arena;
    struct suite_result *suite = results_add_suite(results);
    *suite = (struct suite_result){.name = "made up",
                                   .cases = arena_allocate(arena, cases, sizeof *suite->cases),
                                   .case_count = cases,
                                   .candidates =
                                       arena_allocate(arena, candidates, sizeof *suite->candidates),
                                   .candidate_count = candidates};
    for (size_t i = 0; i < cases; i++)
        suite->cases[i] = (struct case_info){.name = format("case %zu", i), .is_judged = true};
    for (size_t i = 0; i < candidates; i++) {
        struct case_result *runs = arena_allocate(arena, cases, sizeof *runs);
        for (size_t j = 0; j < cases; j++)
            runs[j] = (struct case_result){.verdict = VERDICT_AC, .has_run = true, .cpu_us = 90};
        suite->candidates[i] = (struct candidate_result){
            .name = format("s%zu", i), .build = VERDICT_AC, .cases = runs};
    }
    return suite;
}

/* Frees the results. */
static void open_results(struct results *results)
{
    FILE *out = must_have(fopen("out.html", "w"));
    report_html(&(struct report){.out = out, .results = results});
    fclose(out);
    results_free(results);
    browser_open("out.html");
}

Test(html, a_graded_class_sorts_and_opens_by_mouse)
{
    write_file("suite.yaml", "function: int f(char** board, int boardSize, int* boardColSize)\n"
                             "cases:\n  - {name: corner, board: [R., .p], expected: 1}\n"
                             "  - {name: edge, board: [Rp, ..], expected: 2}\n");
    write_file("class/a.c", "int f(char **b, int n, int *m) { return 1; }");
    write_file("class/b.c", "int f(char **b, int n, int *m) { return 1 + (b[0][1] == 'p'); }");
    write_file("class/c.c", "int f(char **b, int n, int *m) { return missing; }");
    write_file("class/d.c", "int f(char **b, int n, int *m) { puts(\"hello\"); return 7; }");
    cr_assert_eq(shell("rookjudge grade suite.yaml class -o out.html").status, 1);
    browser_open("out.html");
    expect_text("h1", "1 of 4 candidates accepted");
    expect_text(".run", "✓|WA|✓|✓|–|–|WA|WA");
    expect_text("aside h4", "WA edge");

    browser_click(CELL(3, 5));
    expect_text("aside h3", "d.c");
    expect_text("aside .board div", "R.|.p");
    expect_contains(browser_text("aside pre"), "1|7|hello");
    browser_click(CELL(2, 0));
    expect_contains(browser_text("aside pre"), "missing");

    browser_click(CELL(-1, 2));
    expect_text(NAMES, "c.c|d.c|a.c|b.c");
    browser_click(CELL(-1, 2));
    expect_text(NAMES, "b.c|a.c|c.c|d.c");
    expect_text("[aria-sort=descending]", "Score");
    browser_click("[type=checkbox]");
    expect_text(NAMES, "a.c|c.c|d.c");

    const char *background = "getComputedStyle(document.body).backgroundColor";
    browser_prefer("light");
    const char *light = browser_evaluate(background);
    browser_prefer("dark");
    cr_expect_str_neq(browser_evaluate(background), light);
}

Test(html, the_keyboard_reaches_all_of_a_large_matrix)
{
    struct results results = {0};
    struct case_result *last = &add_suite(&results, 300, 200)->candidates[299].cases[199];
    last->verdict = VERDICT_RE;
    last->explanation = &(struct explanation){.message = "the last of all"};
    open_results(&results);
    expect_true("document.querySelectorAll('[role=gridcell]').length < 3000");

    browser_press("Tab Tab Tab ArrowDown ArrowDown Enter");
    expect_text("aside h3", "s1");
    browser_press("Control+End Enter");
    expect_contains(browser_text("aside"), "the last of all");
    expect_true("(cell => { const {x, y} = cell.getBoundingClientRect();"
                "  return document.elementFromPoint(x + 9, y + 9) === cell; })"
                "(document.getElementById(document.activeElement"
                "  .getAttribute('aria-activedescendant')))");
    expect_true("document.querySelector('[role=rowheader]').getBoundingClientRect().x > 0");
    browser_press("ArrowUp ArrowLeft Enter");
    expect_text("aside h3, aside h4", "s298|AC case 198");
    browser_press("Control+Home End Enter ArrowDown Home");
    expect_text(".cursor", "s299");
    browser_press("Tab");
    expect_true("document.activeElement.matches('aside')");

    browser_click("[type=search]");
    browser_press("s 1 7 3");
    expect_text(NAMES, "s173");
}

Test(html, names_and_output_stay_text)
{
    struct results results = {0};
    struct suite_result *suite = add_suite(&results, 1, 1);
    struct candidate_result *candidate = suite->candidates;
    struct fields fields = {&(struct field){HOSTILE, HOSTILE}, 1};
    suite->name = suite->cases->name = candidate->name = candidate->build_message = HOSTILE;
    suite->cases->input = fields;
    candidate->cases->verdict = VERDICT_WA;
    candidate->cases->explanation = &(struct explanation){HOSTILE, .fields = fields};
    open_results(&results);
    expect_text("h2", HOSTILE);
    expect_text(NAMES, HOSTILE);
    expect_text("aside pre", HOSTILE "|" HOSTILE "|" HOSTILE);
    expect_true("document.images.length === 0 && document.scripts.length === 2");
    expect_lacks(read_file("out.html"), "<img");
    expect_contains(browser_evaluate("document.querySelector('[http-equiv]').content"),
                    "default-src 'none'; script-src 'sha256-");
}

Test(html, a_comparison_is_drawn_to_scale)
{
    struct results results = {0};
    struct suite_result *suite = add_suite(&results, 3, 1);
    struct growth_point points[] = {
        {10, {100, 90, 110}}, {100, {1e4, 9e3, 11e3}}, {1000, {1e6, 9e5, 1e6}}};
    suite->candidates[0].timing = &(struct timing){.time = {70, 60, 80}, .ratio = 3.5, .rank = 3};
    suite->candidates[1].timing = &(struct timing){.time = {20, 18, 22}, .ratio = 1, .rank = 1};
    suite->candidates[2].timing = &(struct timing){
        .time = {21, 19, 23}, .ratio = 1.05, .rank = 1, .method = TIMED_IN_FRESH_PROCESS};
    suite->candidates[0].growth = &(struct growth){points, 3, true, 2, 1.9, 2.1, 10, 0, NULL};
    suite->candidates[1].growth = &(struct growth){.dropped_at = 10, .drop_reason = "RE"};
    open_results(&results);
    expect_text("h1", "2 of 3 candidates tie for fastest");
    expect_text(".timings td:first-child", "=1|=1|3");
    expect_text(".timings tr:last-child td", "3|s0||70 ns|60 ns – 80 ns|3.50×|0 KiB");
    expect_text(".timings small", "only right in a fresh process");
    cr_expect_str_eq(browser_evaluate("[...document.querySelectorAll('rect.bar')]"
                                      ".map(bar => bar.getAttribute('width'))"),
                     "25.00%,26.25%,87.50%");
    expect_text(".legend tbody tr:first-child td", "|s0|2.00|1.90 – 2.10|10");
    expect_text(".legend small", "dropped out at 10 with RE");
    /* A power law is a straight, rising line. */
    expect_true("(([a, b, c]) => a.x < b.x && a.y > b.y &&"
                "  Math.abs(a.x + c.x - 2 * b.x) < 1 && Math.abs(a.y + c.y - 2 * b.y) < 1)"
                "([...document.querySelectorAll('.growth .mark')]"
                "  .map(mark => mark.getBoundingClientRect()))");
}

Test(html, holes_changes_and_counterexamples_are_shown)
{
    write_file("a.yaml", "name: first\nsolutions: known\n" DOUBLING DOUBLING_CASES
                         "reference: known/accepted/right.c\nconstraints: {n: {min: 0, max: 9}}\n");
    write_file("b.yaml",
               "name: second\nsolutions: known\n" DOUBLING "cases: [{n: 2, expected: 4}]\n");
    write_file("known/accepted/right.c", DOUBLES);
    write_file("known/wrong_answer/squares.c", SQUARES);
    shell("rookjudge verify a.yaml b.yaml --format html >verify.html");
    browser_open("verify.html");
    expect_text("nav a", "✓ first|✗ second");
    expect_text("#matrix-1 [role=gridcell][aria-colindex='3']", "AC ok|WA HOLE");
    expect_contains(browser_text("#suite-1 .notice"), "squares.c should get WA, but passes");

    struct run run = shell("rookjudge stress a.yaml known/wrong_answer/squares.c -o stress.html");
    cr_assert_eq(run.status, 1, "%s", run.err);
    browser_open("stress.html");
    expect_contains(browser_text(".stress pre"), "1|2|1|");
    expect_contains(browser_text(".stress code"), "--seed ");

    write_file("mine.c", DOUBLES);
    shell("rookjudge grade a.yaml mine.c -o old.jsonl");
    write_file("mine.c", SQUARES);
    shell("rookjudge grade a.yaml mine.c --baseline old.jsonl -o changes.html");
    browser_open("changes.html");
    expect_text("#baseline h2", "Since the baseline, something got worse");
    expect_contains(browser_text(".changes td"), "broke|mine.c|one|AC|WA|");
}
