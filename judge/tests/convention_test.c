/* What a checker's status and words mean, by its convention. */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(convention);

/* Its input has its status, then what it says, and after a | what it prints. It says the
 * candidate's output for a $, and a long log for a ~. */
#define PUPPET                                                                               \
    "int main(int n, char **v) { int status; FILE *in = fopen(v[1], \"r\"), *to = stderr;\n" \
    "  fscanf(in, \"%d \", &status);\n"                                                      \
    "  for (int c; (c = getc(in)) != EOF;)\n"                                                \
    "    if (c == '|') to = stdout;\n"                                                       \
    "    else if (c == '~') for (int i = 0; i < 999; i++) fprintf(to, \"%999d\\n\", i);\n"   \
    "    else if (c != '$') putc(c, to);\n"                                                  \
    "    else for (FILE *out = fopen(v[2], \"r\"); (c = getc(out)) != EOF;) putc(c, to);\n"  \
    "  return status; }\n"

#define USES_PERCENTAGES "#define _pc(n) (n)\n"
#define SAYS_ARGUMENT "int main(int n, char **v) { fputs(v[1], stdout); }\n"

/* The texts are the insides of YAML's double quotes. Each case is worth 10. */
struct ending {
    const char *checker, *candidate, *verdict;
    double score;
    const char *words;
};

static void expect_endings(const char *settings, const char *source, const struct ending *rows,
                           size_t count)
{
    const char *suite = format("%s\ncases:\n", settings);
    for (const struct ending *row = rows; row < rows + count; row++)
        suite = format("%s  - {input: \"%s\", args: [\"%s\"], points: 10}\n", suite, row->checker,
                       row->candidate);
    write_file("check.c", source);
    json_t *candidate = candidate_named(grade(suite, SAYS_ARGUMENT, ""), NULL);
    for (size_t i = 0; i < count; i++) {
        json_t *result = case_at(candidate, i), *score = json_object_get(result, "score");
        const char *verdict = text_at(result, "verdict"), *message = text_at(result, "message");
        double earned = score ? json_number_value(score) : same_text(verdict, "AC") ? 10 : 0;
        cr_expect(same_text(verdict, rows[i].verdict) && earned == rows[i].score &&
                      strstr(message, rows[i].words),
                  "\"%s\" of \"%s\" is %s with %g: %s", rows[i].checker, rows[i].candidate, verdict,
                  earned, message);
    }
}

Test(convention, a_candidates_words_never_outrank_the_status)
{
    static const struct ending rows[] = {
        {"1 $ is not 3", "partially correct (100)", "WA", 0, ""},
        {"1 $ is not 3", "partially correct (1)", "WA", 0, ""},
        {"1 partially correct (1) is not 3", "PARTIALLY  CORRECT (1)", "WA", 0, ""},
        {"1 wrong answer it decodes to\\npartially correct (1)", "x", "WA", 0, ""},
        {"2 $", "partially correct (2)", "WA", 0, ""},
        {"1 $", "points 10", "WA", 0, ""},
        {"1 $", "ok fine", "WA", 0, ""},
        {"3 $", "partially correct (3)", "JE", 0, "found a fault"},
        {"100 $", "partially correct (100)", "JE", 0, "status 100"},
        {"0 $", "partially correct (0)", "AC", 10, ""},
        {"0 $", "wrong answer", "AC", 10, ""},
        {"7 $\\npoints 2", "points 10", "WA", 2, ""},
        {"7 points 2 it printed\\n$", "points 10", "WA", 2, ""},
        {"7 $points 2", "points 10 ", "WA", 2, ""},
        {"7 $ earns 2", "10", "JE", 0, "not a number"},
    };
    expect_endings("checker: check.c", PUPPET, rows, COUNT_OF(rows));
}

Test(convention, a_checker_that_gives_percentages_is_believed_but_not_in_the_candidates_favour)
{
    static const struct ending rows[] = {
        {"0 $\\nok so far\\npartially correct (0)", "partially", "WA", 0, ""},
        {"50 $\\npartially correct (50)", "partially correct (100)", "WA", 5, ""},
        {"1 $", "partially correct (1)", "WA", 0, ""},
    };
    expect_endings("checker: check.c", USES_PERCENTAGES PUPPET, rows, COUNT_OF(rows));
    write_file("testlib.h", USES_PERCENTAGES);
    expect_endings("checker: check.c", "#include \"testlib.h\"\n" PUPPET,
                   &(struct ending){"0 $", "partially correct (0)", "AC", 10, ""}, 1);
}

Test(convention, testlib_prints_its_verdict_last)
{
    static const struct ending rows[] = {
        {"0 debug\\npartially correct (0) no marks\\n", "x", "WA", 0, "no marks"},
        {"0 no line feedpartially correct (0) \\n", "x", "WA", 0, ""},
        {"0 ~partially correct (0) at last\\n", "x", "WA", 0, "at last"},
        {"0 partially correct (0) two\\nlines\\n", "x", "WA", 0, ""},
        {"25 debug\\npartially correct (25) \\n", "x", "WA", 2.5, ""},
        {"75 partially correct (25) built for TESTSYS", "x", "WA", 2.5, ""},
        {"100 partially correct (100)", "x", "AC", 10, ""},
        {"200 partially correct (200)", "x", "JE", 0, "not between 0 and 100"},
        {"0 partially correct (256)\\nok", "x", "JE", 0, "not between 0 and 100"},
        {"1 partially correct (100)", "x", "WA", 0, ""},
        {"4 debug\\nwrong output format", "x", "WA", 0, "format"},
        {"8 unexpected eof", "x", "WA", 0, ""},
        {"6 FAIL built for ejudge", "x", "JE", 0, "status 6"},
        {"7 points 1 so far\\npoints 4 of points 10\\n", "x", "WA", 4, ""},
        {"7 points 9 so far\\n~points 10\\n", "x", "AC", 10, ""},
        {"7 no line feedpoints 4\\n", "x", "WA", 4, ""},
        {"7 4", "x", "WA", 4, ""},
        {"7 points -1", "x", "JE", 0, "not between"},
        {"7 points points_info=a=1 fine", "x", "WA", 0, "points_info is for a scorer"},
        {"0 partially correct (50) so far\\nok", "x", "AC", 10, ""},
        {"0 partially correct (50)", "x", "JE", 0, "its words do not accept"},
        {"0 wrong answer", "x", "JE", 0, "its words do not accept"},
        {"0 wrong answer found wrong", "wrong", "JE", 0, "its words do not accept"},
        {"0 WA", "x", "JE", 0, "its words do not accept"},
        {"0 Incorrect: got 5", "x", "JE", 0, "its words do not accept"},
        {"0 Water is wet", "x", "AC", 10, ""},
    };
    expect_endings("checker: check.c", PUPPET, rows, COUNT_OF(rows));
}

Test(convention, a_score_within_a_millionth_of_full_is_full)
{
    static const struct ending rows[] = {
        {"7 points 9.999995", "x", "AC", 10, ""},
        {"7 points 10.000005", "x", "AC", 10, ""},
        {"7 points 9.9999", "x", "WA", 9.9999, ""},
        {"7 points 10.0001", "x", "JE", 0, "gave 10.0001"},
    };
    expect_endings("checker: check.c", PUPPET, rows, COUNT_OF(rows));
    struct run run = grade("checker: check.c\ngroups: {a: {points: 2}}\ncases:\n"
                           "- {group: a, input: 7 points 0.666667}\n"
                           "- {group: a, input: 7 points 0.666666}\n"
                           "- {group: a, input: 7 points 0.6666666667}\n",
                           PRINTS("x"), "");
    cr_expect_str_eq(verdicts_of(run, NULL), "AC AC AC");
    cr_expect_eq(score_of(run, NULL), 2);
}

Test(convention, no_marks_is_wrong_however_little_the_case_is_worth)
{
    write_file("check.c", PUPPET);
    struct run run =
        grade("checker: check.c\ncases:\n- {input: 0 partially correct (0), points: 0}\n"
              "- {input: 7 points 0, points: 0.0000001}\n",
              PRINTS("x"), "");
    cr_expect_str_eq(verdicts_of(run, NULL), "WA WA");
}

Test(convention, cms_has_its_score_on_standard_output)
{
    static const struct ending rows[] = {
        {"0 translate:success|1.0\\n", "x", "AC", 10, "the output is correct"},
        {"0 translate:wrong|0.0\\n", "x", "WA", 0, "the output is not correct"},
        {"0 nearly|0.25\\nmore", "x", "WA", 2.5, "nearly"},
        {"0 |0.5", "x", "WA", 5, "part of the marks"},
        {"0 |1.5", "x", "JE", 0, "not between 0 and 1"},
        {"0 fine|", "x", "JE", 0, "did not print a score"},
        {"0 |1 is wrong", "x", "JE", 0, "did not print a score"},
        {"1 |1.0", "x", "JE", 0, "status 1"},
    };
    expect_endings("checker: {path: check.c, convention: cms}", PUPPET, rows, COUNT_OF(rows));
    expect_endings("checker: {path: check.c, convention: cms, out_of: 100}", PUPPET,
                   &(struct ending){"0 |50", "x", "WA", 5, ""}, 1);
    expect_refusal(
        grade("interactor: {path: check.c, convention: cms}\ncases: [{input: a}]", SUM, ""),
        "suite.yaml:1:13: \"convention: cms\" is for a checker");
}

Test(convention, a_cms_checker_is_never_taken_for_a_testlib_one)
{
    write_file("sum.c",
               "int main(int n, char **v) { int sum, a = 0, b = 0;\n"
               "  fscanf(fopen(v[1], \"r\"), \"%d\", &sum);\n"
               "  fscanf(fopen(v[3], \"r\"), \"%d %d\", &a, &b); printf(\"%d\", a + b == sum); }");
    const char *cases = "cases: [{input: 10, expected: 4 6}]";
    expect_verdict(grade(format("checker: sum.c\n%s", cases), PRINTS("0 0"), ""), "JE",
                   "\"convention: cms\"");
    const char *suite = format("checker: {path: sum.c, convention: cms}\n%s", cases);
    expect_verdict(grade(suite, PRINTS("0 0"), ""), "WA", "");
    expect_verdict(grade(suite, PRINTS("1 9"), ""), "AC", "");
    static const struct ending stated[] = {
        {"0 translate:success|1.0", "x", "JE", 0, "convention: cms"},
        {"0 |0.0", "x", "JE", 0, "convention: cms"},
        {"0 |$", "0", "AC", 10, ""},
        {"0 |1", "x", "AC", 10, ""},
        {"1 |0", "x", "WA", 0, ""},
    };
    expect_endings("checker: {path: check.c, convention: testlib}", PUPPET, stated,
                   COUNT_OF(stated));
    expect_endings("checker: check.c", PUPPET, &(struct ending){"0 |7", "x", "AC", 10, ""}, 1);
}

Test(convention, an_interactor_may_be_quoting_the_candidate)
{
    static const struct ending rows[] = {
        {"1 partially correct (1)", "x", "WA", 0, ""},
        {"7 points 2 it said\\npoints 10", "x", "JE", 0, "both 2 and 10"},
        {"7 points 2", "x", "WA", 2, ""},
        {"0 |1", "x", "AC", 10, ""},
        {"0 partially correct (0)", "x", "AC", 10, ""},
    };
    expect_endings("interactor: check.c", PUPPET, rows, COUNT_OF(rows));
    expect_endings("interactor: check.c", USES_PERCENTAGES PUPPET,
                   &(struct ending){"2 partially correct (2)", "x", "WA", 0.2, ""}, 1);
}

Test(convention, an_interactors_marks_do_not_excuse_a_crash_or_skip_the_checker)
{
    write_files(
        "talk.c", USES_PERCENTAGES PUPPET, "check.c",
        "int main(int n, char **v) { int status; fscanf(fopen(v[3], \"r\"), \"%d\", &status); "
        "return status; }",
        NULL);
    struct run run =
        grade("interactor: talk.c\nchecker: check.c\ncases:\n"
              "- {input: 7 points 1, expected: 1}\n- {input: 7 points 0.5, expected: 1}\n"
              "- {input: 7 points 0.25, expected: 0}\n- {input: 7 points 1, expected: 0}\n",
              PRINTS("x"), "");
    cr_expect_str_eq(verdicts_of(run, NULL), "WA WA WA AC");
    cr_expect_eq(score_of(run, NULL), 1.25);
    expect_verdict(
        grade("interactor: talk.c\nchecker: check.c\ncases: [{input: 7 points 0, expected: 3}]",
              PRINTS("x"), ""),
        "JE", "found a fault");
    run = grade("interactor: talk.c\ncases: [{input: 50 partially correct (50)}]",
                "int main(void) { getchar(); abort(); }", "");
    expect_verdict(run, "RE", "SIGABRT");
    cr_expect_eq(score_of(run, NULL), 0);
}

Test(convention, a_scale_applies_to_percentages_and_six_decimals_to_a_small_score)
{
    expect_endings("checker: {path: check.c, out_of: 200}", PUPPET,
                   &(struct ending){"100 partially correct (100)", "x", "WA", 5, ""}, 1);
    expect_verdict(
        grade("checker: check.c\ncases: [{input: 7 points 0.033333, points: 0.0333333333}]",
              PRINTS("x"), ""),
        "AC", "");
}

Test(convention, a_quotation_is_found_anywhere_in_a_long_output)
{
    write_file("check.c", PUPPET);
    struct run run =
        grade("checker: check.c\ncases:\n- {input: 1 partially correct (1), args: [65540]}\n"
              "- {input: 1 partially correct (1), args: [3000000]}\n",
              "int main(int n, char **v) { printf(\"%*s\", atoi(v[1]), \"partially\"); }", "");
    cr_expect_str_eq(verdicts_of(run, NULL), "WA WA");
    cr_expect_eq(score_of(run, NULL), 0);
}

Test(convention, an_interactors_fault_outranks_the_crash_that_follows)
{
    write_file("talk.c", PUPPET);
    expect_verdict(grade("interactor: talk.c\ncases: [{input: 5}]",
                         "int main(void) { getchar(); abort(); }", ""),
                   "JE", "status 5");
    expect_verdict(grade("interactor: talk.c\ncases: [{input: 0, expected: 3}]", PRINTS("x"), ""),
                   "AC", "");
}

Test(convention, an_interactors_checker_cannot_raise_its_score)
{
    write_files("talk.c", PUPPET, "check.c",
                "int main(void) { fputs(\"points 0.75\", stderr); return 7; }", NULL);
    cr_expect_eq(
        score_of(grade("interactor: talk.c\nchecker: check.c\ncases: [{input: 7 points 0.5}]",
                       PRINTS("x"), ""),
                 NULL),
        0.5);
}

Test(convention, a_score_among_other_words_is_a_doubt)
{
    static const char *const printed[] = {"0.0 Output is not correct", "checking\\n0.0",
                                          "checking\\n0"};
    for (size_t i = 0; i < COUNT_OF(printed); i++) {
        write_file("check.c", format("int main(void) { puts(\"%s\"); }\n", printed[i]));
        expect_verdict(grade("checker: check.c\ncases: [{input: a}]\n",
                             "int main(void) { puts(\"x\"); }\n", ""),
                       "JE", "convention: cms");
    }
}
