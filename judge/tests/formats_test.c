/* The CI formats, read by the tools that CI reads them with. */
#include "judge/tests/fixtures.h"

SUITE_IN_FOLDER(formats);

static void grade_unruly(void)
{
    write_file("suite.yaml",
               "name: '<s> & \"s\"'\n" DOUBLING
               "cases:\n  - {name: 'a # SKIP \\', n: 1, expected: 2}\n"
               "  - {name: \"]]>\\e\\nok 9\", n: 2, expected: 4}\n  - {name: '=open', n: 3}\n");
    write_file("class/right.c", DOUBLES);
    write_file("class/=1+1;@b|`<img src=x>\x1b\xff\n.c",
               "int twice(int n) { for (int c = 0; c < 256; c++) putchar(c); "
               "puts(\"]]>\\xef\\xbf\\xbe```\\n...\\nBail out!\"); return 0; }");
    write_file("class/broken.c", "#error ]]> <b> ``` \x01 \xfe\n");
    cr_assert_eq(
        shell("rookjudge grade suite.yaml class -o out.xml -o out.tap -o out.csv -o out.md").status,
        1);
}

Test(formats, junit_is_valid_with_a_test_for_each_candidate_and_case)
{
    grade_unruly();
    struct run run = shell("xmllint --xpath 'concat(count(//testcase), \" \", count(//failure), \" "
                           "\", count(//skipped), \" \", "
                           "/testsuites/@tests, \" \", /testsuites/@failures, \" \", "
                           "count(//failure[@type=\"CE\"]))' out.xml");
    cr_expect_str_eq(run.out, "9 5 2 9 5 3\n", "%s%s", run.out, run.err);
    shell("CC=no-such-compiler rookjudge grade suite.yaml class/right.c -o out.xml");
    cr_expect_str_eq(shell("xmllint --xpath 'count(//error)' out.xml").out, "3\n");
}

Test(formats, prove_reads_tap)
{
    grade_unruly();
    struct run run = shell("prove --exec cat out.tap");
    expect_contains(run.out, "Tests: 9 Failed: 5");
    expect_lacks(run.out, "Parse errors");
    expect_contains(
        shell("rookjudge grade suite.yaml class/right.c -o out.tap && prove --exec cat out.tap")
            .out,
        "Result: PASS");
}

Test(formats, no_csv_cell_is_a_formula)
{
    grade_unruly();
    const char *csv = read_file("out.csv");
    expect_contains(csv, "\r\n\"'=1+1;'@b|`<img src=x>\\x1b\\xff\\n.c\",WA,0,2,0,2,");
    expect_contains(csv, "\r\nright.c,AC,2,2,2,2,");
    cr_expect_str_eq(shell("wc -l < out.csv").out, "4\n");
}

Test(formats, markdown_keeps_names_and_output_as_text)
{
    grade_unruly();
    const char *markdown = read_file("out.md");
    expect_contains(markdown, "| `right.c` | AC | 2/2 |");
    expect_lacks(markdown, "<img");
    expect_contains(markdown, "````text\n");
    cr_expect_str_eq(shell("grep '^|' out.md | tr -cd '|\\n' | sort -u").out, "|||||||\n");
}
