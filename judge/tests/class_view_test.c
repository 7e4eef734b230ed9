/* What a teacher is shown of a class as a whole. */
#include <math.h>

#include "judge/class/feedback.h"
#include "judge/tests/browser.h"
#include "judge/tests/class_record.h"

SUITE_WITH_BROWSER(class_view);

static struct suite_result *mixed_class(void)
{
    struct suite_result *suite = class_record();
    suite->cases[3].is_hidden = true;
    class_add(suite, "Ada", "1", "AAAA");
    class_add(suite, "Bo", "=2", "AAAT")->is_late = true;
    class_add(suite, "Cy", NULL, "AWAT")->note = "Took b.c.\nLeft out <b>a.out</b>.";
    class_add(suite, "Di", "4", "C")->is_late = true;
    class_add(suite, "Ed", "5", "AAJW");
    return suite;
}

Test(class_view, the_terminal_shows_scores_hard_cases_lateness_and_notes)
{
    const char *text = class_rendered(mixed_class(), report_text);
    expect_contains(text, "mean 2.25, median 2.5, out of 4\n      100%    1 #\n    90-99%    0\n");
    expect_contains(text, "      0-9%    1 #\n    1 scored 0 with nothing that compiles.\n"
                          "    1 without a score: not counted.\n");
    expect_contains(text, "Late: 2, with no points taken off\n    Bo, Di\n");
    expect_contains(text, "    Cy: Took b.c.\n    Cy: Left out");
    text = shell("tr -s ' ' <rendered").out;
    expect_contains(text, "\n case 4 (hidden) 3 of 4 TLE\n case 2 1 of 4 WA\n\n");
    expect_contains(text, "student verdict score passed");
    expect_contains(text, "Ed JE - 2/4");
}

Test(class_view, other_candidates_get_none_of_it)
{
    struct suite_result *suite = mixed_class();
    suite->is_class = false;
    expect_lacks(class_rendered(suite, report_text), "core");
}

Test(class_view, a_class_with_no_score_has_no_distribution)
{
    struct suite_result *suite = class_record();
    class_add(suite, "Ed", "5", "JJJJ");
    expect_lacks(class_rendered(suite, report_text), "Scores");
}

Test(class_view, plain_csv_ends_with_id_and_lateness)
{
    const char *csv = class_rendered(mixed_class(), report_csv);
    expect_contains(csv, ",ratio,id,late\r\n");
    expect_contains(csv, ",1,no\r\nBo,");
    expect_contains(csv, ",'=2,yes\r\nCy,");
}

Test(class_view, the_page_shows_the_same)
{
    write_file("out.html", class_rendered(mixed_class(), report_html));
    browser_open("out.html");
    expect_contains(browser_text(".overview p"), "Mean 2.25, median 2.5, out of 4");
    expect_contains(browser_text(".bands td"), "100%|1||90-99%|0|");
    cr_expect_str_eq(browser_text(".hard td"), "case 4 (hidden)|3 of 4|TLE|case 2|1 of 4|WA");
    cr_expect_str_eq(browser_text(".late"), "Bo, Di");
    cr_expect_str_eq(browser_text(".notes td"), "Cy|Took b.c. Left out <b>a.out</b>.");
}

Test(class_view, less_than_full_never_shows_as_full)
{
    struct suite_result *suite = class_record();
    class_add(suite, "Ada", NULL, "AAAW");
    const double firsts[] = {97.9967, 97.99999999, 999997.999, 999999997.999};
    for (size_t i = 0; i < COUNT_OF(firsts); i++) {
        double full = ceil(firsts[i]) + 2;
        suite->cases[0].points = firsts[i];
        suite->cases[3].points = full - 2 - firsts[i];
        const char *text = class_rendered(suite, report_text), *near = format("%.2f", full - 0.01);
        expect_contains(text, format(" %s/%.0f ", near, full));
        expect_contains(
            text, format("mean %s, median %s, out of %.0f\n      100%%    0\n", near, near, full));
        const char *record = strstr(class_rendered(suite, report_html), "\"score\":");
        cr_expect_str_eq(format("%.2f", strtod(record + strlen("\"score\":"), NULL)), near);
        const char *row = strstr(class_rendered(suite, report_csv), "Ada,WA,");
        cr_expect_lt(strtod(row + strlen("Ada,WA,"), NULL), full);
        json_t *results = json_loads(class_rendered(suite, report_gradescope), 0, NULL);
        cr_expect_lt(number_at(results, "score"), full);
        json_decref(results);
        const char *line = strstr(feedback_page(&test_arena, suite, suite->candidates), "Score: ");
        cr_expect_lt(strtod(line + strlen("Score: "), NULL), full);
    }
}
