/* A message says what differs, where the eye would miss it. */
#include <fcntl.h>

#include "judge/check/judgement.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(difference);

#define ECHO "int main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n"

/* What follows the first "; " of the message. */
static const char *note_on(enum check check, const char *expected, const char *got)
{
    SCOPED(judgement_free) struct judgement judgement = {.verdict = VERDICT_AC};
    judge_output(&judgement, &(struct text_rules){.check = check}, content_of(bytes_of(expected)),
                 content_of(bytes_of(got)));
    cr_expect_eq(judgement.verdict, VERDICT_WA, "%s for %s", got, expected);
    const char *note = strstr(buffer_text(&judgement.message), "; ");
    return format("%s", note ? note + 2 : "");
}

Test(difference, an_outputs_look_alikes_are_named_by_code_point)
{
    static const char *const rows[][3] = {
        {"caf\u00e9\n", "cafe\u0301\n", "U+0065 U+0301 in place of U+00E9"},
        {"yes", "y\u0435s", "U+0435 in place of U+0065"},
        {"\u00e9", "\u00e8", "U+00E8 in place of U+00E9"},
        {"a b", "a\u00a0b", "U+00A0 in place of U+0020"},
        {"a\n", "a\u200b\n", "U+200B is extra"},
        {"e\u0301", "e", "U+0301 is missing"},
        {"\u00e9", "\xe9", "the byte 0xE9 in place of U+00E9"},
        {"\u00e9", "\xc3", "the byte 0xC3 in place of U+00E9"},
        {"\u00e9a", "\u00e9b", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        for (enum check check = CHECK_EXACT; check <= CHECK_SPACING; check++)
            cr_expect_str_eq(note_on(check, rows[i][0], rows[i][1]), rows[i][2],
                             "row %zu, check %d", i, check);
}

Test(difference, an_output_may_be_right_but_for_its_order)
{
    static const char lines[] = "only the order of the lines differs",
                      words[] = "only the order of the words differs";
    cr_expect_str_eq(note_on(CHECK_TOKENS, "1 2\n3 4\n", "3  4\n1 2"), lines);
    cr_expect_str_eq(note_on(CHECK_LINES, "1 2\n3 4\n", "3 4\n1 2"), lines);
    cr_expect_str_eq(note_on(CHECK_TOKENS, "1 2 3\n", "3 1 2\n"), words);
    cr_expect_str_empty(note_on(CHECK_TOKENS, "1 1 2", "1 2 2"));
    cr_expect_str_empty(note_on(CHECK_TOKENS, "12 3", "21 3"));
    cr_expect_str_empty(note_on(CHECK_LINES, "1 2", "1\n2"));
    cr_expect_str_empty(note_on(CHECK_LINES, "1 2", "2  1"));
}

static const char *shown(const char *suite, const char *source)
{
    write_files("suite.yaml", suite, "solution.c", source, NULL);
    return shell("COLUMNS=300 rookjudge grade suite.yaml solution.c").out;
}

Test(difference, a_functions_notes_show_in_the_terminal)
{
    static const char swaps[] = "int *both(int a, int b, int *returnSize) { static int r[2];\n"
                                "  r[0] = b; r[1] = a; *returnSize = 2; return r; }\n",
                      both[] = "function: int* both(int a, int b, int* returnSize)\ncases: ";
    expect_contains(shown(format("%s[{a: 1, b: 2, expected: [1, 2]}]", both), swaps),
                    "only the order differs, which \"check: unordered\" would allow");
    expect_lacks(shown(format("%s[{a: 1, b: 3, expected: [1, 2]}]", both), swaps), "order");
    expect_contains(shown("function: char* same(char* s)\n"
                          "cases: [{s: \"cafe\\u0301\", expected: \"caf\\u00e9\"}]",
                          "char *same(char *s) { return s; }"),
                    "U+0065 U+0301 in place of U+00E9");
    expect_contains(
        shown("function: char** same(char** s, int sSize, int* returnSize)\n"
              "cases: [{s: [a, \"\\u0430\"], expected: [a, a]}]",
              "char **same(char **s, int n, int *returnSize) { *returnSize = n; return s; }"),
        "U+0430 in place of U+0061");
    struct run run =
        grade("function: int** same(int** g, int gSize, int* gColSize, int* returnSize, int** "
              "returnColumnSizes)\ncheck: unordered\ncases: [{g: [[1, 2], [3]], expected: [[3], "
              "[2, 1]]}]",
              "int **same(int **g, int n, int *c, int *returnSize, int **returnColumnSizes) {\n"
              "  *returnSize = n; *returnColumnSizes = c; return g; }",
              "");
    expect_verdict(run, "WA", "\"check: unordered-deep\" would allow");
}

Test(difference, an_input_without_a_final_newline_is_noted)
{
    static const char note[] = "the input has no final newline";
    write_file("open.txt", "t");
    json_t *candidate = candidate_named(
        grade("limits: {time: 50ms}\ncases:\n- {input_file: open.txt, expected: ok}\n"
              "- {input: r, expected: ok}\n- {input: \"r\\n\", expected: ok}\n- {input: w, "
              "expected: ok}\n",
              OBEYS(0), ""),
        NULL);
    for (size_t i = 0; i < 4; i++)
        (i < 2 ? expect_contains : expect_lacks)(text_at(case_at(candidate, i), "message"), note);
    expect_lacks(grade("function: int f(int n)\ncases: [{n: 1, expected: 1}]",
                       "int f(int n) { abort(); }", "")
                     .out,
                 note);
}

Test(difference, a_folder_of_pairs_defines_online_judge)
{
    write_files("t/1.in", "1 2\n", "t/1.out", "3\n", "sum.c",
                "#ifdef ONLINE_JUDGE\n" SUM "#endif\n", NULL);
    expect_verdict(shell("rookjudge grade t sum.c --format json"), "AC", "");
}

Test(difference, no_output_names_a_file_that_was_written_in_its_place)
{
    static const char suite[] = "cases: [{input: \"\", expected: 3}]";
    expect_verdict(
        grade(suite, "int main(void) { freopen(\"o\\33t\", \"w\", stdout); puts(\"3\"); }", ""),
        "WA", "got no output; it wrote the file \"o\\x1bt\"");
    expect_lacks(
        grade(suite, "int main(void) { fputs(\"3\", fopen(\"log\", \"w\")); puts(\"4\"); }", "")
            .out,
        "wrote the file");
}

Test(difference, an_answer_or_an_output_that_cannot_be_read_is_the_graders_fault)
{
    write_file("shrunk", "1 ");
    SCOPED(release_fd) int fd = open("shrunk", O_RDONLY | O_CLOEXEC);
    const struct content texts[] = {{.size = 3 * MIB, .fd = fd}, content_of(bytes_of("1 "))};
    for (size_t i = 0; i < 2; i++) {
        SCOPED(judgement_free) struct judgement judgement = {.verdict = VERDICT_AC};
        judge_output(&judgement, &(struct text_rules){.check = CHECK_TOKENS}, texts[i],
                     texts[1 - i]);
        cr_expect_eq(judgement.verdict, VERDICT_JE);
        expect_contains(buffer_text(&judgement.message), "cannot read the answer or the output");
    }
}

Test(difference, a_tolerance_that_is_too_wide_gets_a_warning)
{
    expect_contains(grade("tolerance: 1e6\ncases: [{input: 5.5, expected: 1.5}]", ECHO, "").err,
                    "suite.yaml:1: a tolerance of 1e+06");
    expect_contains(grade("function: double f(int n)\ntolerance: 1\ncases: [{n: 1, expected: 1}]",
                          "double f(int n) { return n; }", "")
                        .err,
                    "suite.yaml:2: a tolerance of 1 ");
    write_file("large.txt", "0.5 -1000000000\n");
    expect_contains(grade("tolerance: 1e-6\ncases: [{expected_file: large.txt}]", ECHO, "").err,
                    "a wrong integer can pass for -1000000000");
    expect_contains(
        grade("tolerance: 0.01\nreference: solution.c\ncases: [{input: 100}]", ECHO, "").err,
        "a wrong integer can pass for 100");
    cr_expect_str_empty(
        grade("tolerance: 1e-6\ncases: [{expected: 1000 1000000000.0 1e9 x1000000000}]", ECHO, "")
            .err);
}
