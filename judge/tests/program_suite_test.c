/* Suites that feed a whole program's standard input and check its standard output. */
#include "judge/tests/support.h"

SUITE_IN_FOLDER(program_suite);

static const char echo[] =
    "int main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); return 0; }\n";

/* The texts are the insides of YAML's double quotes. No message: accepted. */
struct comparison {
    const char *expected, *got, *message;
};

static void compare(const char *settings, const struct comparison *rows, size_t count)
{
    SCOPED_BUFFER(suite);
    buffer_printf(&suite, "%s\ncases:\n", settings);
    for (size_t i = 0; i < count; i++)
        buffer_printf(&suite, "  - {expected: \"%s\", input: \"%s\"}\n", rows[i].expected,
                      rows[i].got);
    json_t *candidate = candidate_named(grade(buffer_text(&suite), echo, ""), NULL);
    for (size_t i = 0; i < count; i++) {
        json_t *result = case_at(candidate, i);
        cr_expect_str_eq(text_at(result, "verdict"), rows[i].message ? "WA" : "AC", "%s for %s",
                         rows[i].got, rows[i].expected);
        expect_contains(text_at(result, "message"), rows[i].message ? rows[i].message : "");
    }
}

Test(program_suite, tokens_ignore_only_white_space)
{
    static const struct comparison rows[] = {
        {"1 2\\n", " 1\\r\\n\\t2", NULL},
        {"", " \\n", NULL},
        {"1 2", "12", "line 1: expected \"1\", got \"12\""},
        {"a\\nb", "a\\n\\nB", "line 3: expected \"b\", got \"B\""},
        {"1", "1.0", "got \"1.0\""},
        {"1 2", "1", "expected \"2\", got the end of the output"},
        {"1", "1 2", "expected the end of the output, got \"2\""},
        {"1", "", "got no output"},
    };
    compare("", rows, COUNT_OF(rows));
}

Test(program_suite, lines_ignore_only_trailing_white_space)
{
    static const struct comparison rows[] = {
        {"a b\\nc\\n", "a b \\r\\nc\\n\\n\\n", NULL},
        {"a\\n\\n", "a", NULL},
        {"a b", "a  b", "line 1, column 2: expected \"a b\", got \"a  b\""},
        {"a", " a", "line 1, column 1"},
        {"a\\nb", "a\\n\\nb", "line 2, column 1: expected \"b\", got \"\""},
        {"a\\nb", "a\\n", "got the end of the output"},
    };
    compare("check: lines", rows, COUNT_OF(rows));
}

Test(program_suite, exact_shows_invisible_differences)
{
    static const struct comparison rows[] = {
        {"a \\n", "a \\n", NULL},
        {"a\\n", "a", "line 1, column 2: expected \"a\\n\", got \"a\""},
        {"a\\n", "a\\r\\n", "got \"a\\r\\n\""},
        {"a b", "a\\tb", "got \"a\\tb\""},
        {"a b", "a\\u00a0b", "got \"a\\u00a0b\""},
        {"ab", "a\\u200bb", "got \"a\\u200bb\""},
        {"a", "a\\0", "got \"a\\x00\""},
        {"a", "\\e[31ma", "got \"\\x1b[31ma\""},
        {"x\\n\\u00e9t\\u00e9", "x\\n\\u00e9te", "line 2, column 3"},
        {"\\u00e9", "\\u00e8", "line 1, column 1"},
    };
    compare("check: exact", rows, COUNT_OF(rows));
}

Test(program_suite, tolerance_is_absolute_or_relative)
{
    static const struct comparison rows[] = {
        {"0.5", "0.501", NULL},
        {"0.5", "0.5011", "got \"0.5011\""},
        {"1000000", "1.0009e6", NULL},
        {"1000000", "1001001", "got \"1001001\""},
        {"0", "-0.0", NULL},
        {"1", "nan", "got \"nan\""},
        {"1", "0x1", "got \"0x1\""},
        {"1", "1e999", "got \"1e999\""},
        {"x=1", "x=1.0", "got \"x=1.0\""},
    };
    compare("tolerance: 0.001", rows, COUNT_OF(rows));
}

Test(program_suite, a_difference_far_into_a_line_is_still_shown)
{
    const struct comparison row = {format("%05000dleft", 0), format("%05000dright", 0),
                                   "0000right\""};
    compare("check: lines", &row, 1);
    compare("check: tokens", &row, 1);
}

Test(program_suite, input_and_output_may_be_larger_than_a_pipe)
{
    const char *text = format("%0300000d", 7);
    compare("check: exact", &(struct comparison){text, text, NULL}, 1);
    const char *suite = format("cases: [{input: '%s', expected: ok}]", text);
    expect_verdict(grade(suite, "int main(void) { puts(\"ok\"); }", ""), "AC", "");
}

Test(program_suite, arguments_arrive_as_typed_and_standard_error_is_not_checked)
{
    static const char suite[] = "check: exact\ncases:\n"
                                "  - {args: [a b, '', '*', 007], expected: '[a b][][*][007]'}\n"
                                "  - {expected: ''}\n";
    static const char source[] = "int main(int argc, char **argv) {\n"
                                 "    fputs(\"noise\", stderr);\n"
                                 "    for (int i = 1; i < argc; i++) printf(\"[%s]\", argv[i]);\n"
                                 "    return argv[argc] != NULL || getchar() != EOF;\n"
                                 "}\n";
    expect_verdict(grade(suite, source, ""), "AC", "");
}

Test(program_suite, exit_status_has_to_match)
{
    static const char suite[] = "cases:\n"
                                "  - {args: [3], exit: 3, expected: done}\n"
                                "  - {args: [3], expected: done}\n"
                                "  - {args: [0], exit: 3, expected: done}\n"
                                "  - {args: [3], exit: 3, expected: other}\n";
    static const char source[] = "static void last(void) { printf(\"done\"); }\n"
                                 "int main(int c, char **v) { atexit(last); return atoi(v[1]); }\n";
    static const char *const verdicts[] = {"AC", "RE", "RE", "WA"};
    json_t *candidate = candidate_named(grade(suite, source, ""), NULL);
    for (size_t i = 0; i < COUNT_OF(verdicts); i++)
        cr_expect_str_eq(text_at(case_at(candidate, i), "verdict"), verdicts[i], "case %zu", i);
    expect_contains(text_at(case_at(candidate, 2), "message"), "status 0, not 3");
}

Test(program_suite, a_file_without_main_does_not_compile)
{
    expect_verdict(grade("cases: [{expected: ''}]", "int helper(void) { return 0; }", ""), "CE",
                   "main");
}

Test(program_suite, a_case_without_an_answer_is_run_but_not_judged)
{
    struct run run = grade("cases:\n  - {name: open, input: hi}\n  - {input: a, expected: a}\n",
                           echo, "--fail-fast -o report.txt");
    cr_expect_eq(run.status, 0);
    expect_contains(run.err, "suite.yaml:2: the case \"open\" has no \"expected\"");
    expect_verdict(run, "AC", "printed \"hi\"");
    json_t *candidate = candidate_named(run, NULL);
    cr_expect_str_eq(text_at(case_at(candidate, 0), "verdict"), "SKIP");
    cr_expect(number_at(candidate, "score") == 1 && number_at(candidate, "max_score") == 1);
    expect_contains(read_file("report.txt"), "\"open\": no expected answer; printed \"hi\"");
}

Test(program_suite, a_candidate_with_nothing_judged_is_not_accepted)
{
    struct run run =
        grade("function: int f(int n)\ncases: [{n: 4}]\n", "int f(int n) { return n + 1; }", "");
    cr_expect_eq(run.status, 0);
    expect_verdict(run, "SKIP", "got 5");
}
