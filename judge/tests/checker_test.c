
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(checker);

/* It reads from its input what to say and how to end. */
#define TESTLIB_PUPPET                                                                             \
    "#include <unistd.h>\n"                                                                        \
    "int main(int n, char **v) { int status; char said[99] = \"\"; FILE *in = fopen(v[1], "        \
    "\"r\");\n"                                                                                    \
    "  fscanf(in, \"%d %98[^\\n]\", &status, said); fputs(said, stderr);\n"                        \
    "  if (status == -1) abort(); if (status == -2) pause(); for (volatile int s = status == -3; " \
    "s;);\n"                                                                                       \
    "  return status; }\n"

static const char *message_at(struct run run, size_t index)
{
    return text_at(case_at(candidate_named(run, NULL), index), "message");
}

Test(checker, testlibs_statuses_and_scores)
{
    write_file("check.c", TESTLIB_PUPPET);
    struct run run =
        grade("checker: check.c\ncases:\n"
              "  - input: 0 ok fine\n  - input: 1 wrong answer too small\n  - input: 2 wrong "
              "output format\n"
              "  - {input: 7 points 2.5 nearly, points: 10}\n  - {input: 7 points 10, points: 10}\n"
              "  - {input: 3 partially correct (3), points: 100}\n",
              PRINTS("x"), "-o run.jsonl");
    cr_expect_str_eq(verdicts_of(run, NULL), "AC WA WA WA AC WA");
    cr_expect_eq(score_of(run, NULL), 1 + 2.5 + 10 + 3);
    cr_expect_str_eq(message_at(run, 0), "ok fine");
    cr_expect_str_eq(message_at(run, 1), "wrong answer too small");
    cr_expect_eq(number_at(case_at(candidate_named(run, NULL), 3), "score"), 2.5);
    cr_expect_str_eq(shell("rookjudge report run.jsonl --format json").out, run.out);
    expect_contains(shell("rookjudge report run.jsonl").out, "16.5/123");
    run = grade("checker: {path: check.c, out_of: 100}\ncases: [{input: 7 points 25, points: 8}]",
                PRINTS("x"), "");
    cr_expect_eq(score_of(run, NULL), 2);
}

Test(checker, one_that_crashes_hangs_or_exits_oddly_is_never_a_pass)
{
    static const char *const reasons[] = {
        "SIGABRT",         "wall-clock",          "CPU time",    "status 5", "convention icpc",
        "bad jury answer", "not between 0 and 1", "not a number"};
    write_file("check.c", TESTLIB_PUPPET);
    struct run run =
        grade("checker: check.c\nlimits: {checker_time: 200ms}\ncases:\n"
              "  - input: -1\n  - input: -2\n  - input: -3\n  - input: 5\n  - input: 42\n"
              "  - input: 3 FAIL bad jury answer\n  - input: 7 points 2\n  - input: 7 points nan\n",
              PRINTS("x"), "");
    cr_expect_str_eq(verdicts_of(run, NULL), "JE JE JE JE JE JE JE JE");
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        expect_contains(message_at(run, i), reasons[i]);
    cr_expect(run.status == 3 &&
              json_is_null(json_object_get(candidate_named(run, NULL), "score")));
    expect_verdict(
        grade("checker: check.c\ncases: [{input: 0}]", "int main(void) { return 3; }", ""), "RE",
        "status 3");
    write_file("cms.c", PRINTS("0.0"));
    expect_verdict(grade("checker: cms.c\ncases: [{input: 0 0}]", SUM, ""), "JE", "as in CMS");
    write_file("broken.c", "#include \"testlib.h\"\n");
    expect_refusal(grade("checker: broken.c\ncases: [{input: 0}]", SUM, ""),
                   "put testlib.h beside it");
    expect_refusal(grade("checker: absent.c\ncases: [{input: 0}]", SUM, ""),
                   "suite.yaml:1:10: cannot read absent.c");
}

Test(checker, icpcs_convention_is_recognised_and_the_checker_is_confined)
{
    write_files(
        "secret", "1", "status.h", "enum { YES = 42, NO = 43 };\n", "check.c",
        format("#include \"status.h\"\nint main(int n, char **v) { int due, got; char path[999];\n"
               "  if (fopen(\"%s/secret\", \"r\") || fopen(\"left\", \"r\") || !fopen(\"left\", "
               "\"w\")) return 9;\n"
               "  fscanf(fopen(v[2], \"r\"), \"%%d\", &due); scanf(\"%%d\", &got);\n"
               "  sprintf(path, \"%%sjudgemessage.txt\", v[3]); fprintf(fopen(path, \"w\"), \"off "
               "by %%d \\33[2J%%s\\nmore\", got - due, v[4]);\n"
               "  if (abs(got - due) > 1) return NO;\n"
               "  sprintf(path, \"%%sscore_multiplier.txt\", v[3]); fputs(got == due ? \"1\" : "
               "\"5e-1\\n\", fopen(path, \"w\")); return YES; }\n",
               test_folder()),
        NULL);
    static const char *const sandboxes[] = {"auto", "landlock"};
    for (size_t i = 0; i < COUNT_OF(sandboxes); i++) {
        struct run run = grade("checker: {path: check.c, args: [x]}\ncases: [{input: 1 2, "
                               "expected: 3}, {input: 1 2, expected: 4, points: 6}, "
                               "{input: 1 2, expected: 9}]",
                               SUM, format("--sandbox %s", sandboxes[i]));
        cr_expect_str_eq(verdicts_of(run, NULL), "AC AC WA");
        cr_expect_eq(score_of(run, NULL), 4);
        expect_contains(message_at(run, 2), "off by -6 \\x1b[2J");
        expect_contains(run.out, "\\nmore");
    }
}

Test(checker, a_function_may_have_several_right_answers)
{
    write_files(
        "check.c",
        "int main(int n, char **v) { int of, got; char due[9];\n"
        "  if (fscanf(fopen(v[1], \"r\"), \"{\\\"n\\\": %d}\", &of) != 1 || fscanf(fopen(v[2], "
        "\"r\"), \"%d\", &got) != 1) return 3;\n"
        "  fscanf(fopen(v[3], \"r\"), \"%8s\", due); fprintf(stderr, \"jury %s\", due); return got "
        "< 2 || of % got; }\n",
        "whole.c", "int divisor(int n) { return n; }", "two.c", "int divisor(int n) { return 2; }",
        "least.c", "int divisor(int n) { int d = 2; while (n % d) d++; return d; }", "suite.yaml",
        "function: int divisor(int n)\nchecker: check.c\ncases: [{n: 6, expected: 3}, {n: 9}]\n",
        NULL);
    struct run run = shell("rookjudge compare suite.yaml whole.c two.c --budget 0.3 --format json");
    cr_expect_str_eq(verdicts_of(run, "whole.c"), "AC AC");
    cr_expect(json_object_get(candidate_named(run, "whole.c"), "timing"));
    cr_expect_str_eq(verdicts_of(run, "two.c"), "AC WA");
    cr_expect_str_eq(message_at(run, 0), "jury 3");
    cr_expect_str_eq(message_at(run, 1), "jury null");
    write_file("suite.yaml", "function: int divisor(int n)\nchecker: check.c\nreference: "
                             "least.c\nconstraints: {n: 2..99}\n");
    run = shell("rookjudge stress suite.yaml whole.c --budget 0.3 --seed 1 --format json");
    cr_expect_str_eq(verdicts_of(run, "whole.c"), "AC");
    run = shell("rookjudge stress suite.yaml two.c --budget 60 --seed 1 --format json");
    cr_expect_str_eq(verdicts_of(run, "two.c"), "WA");
}

Test(checker, it_may_be_in_any_language_and_an_exception_is_its_own_fault)
{
    static const char *const checkers[][3] = {
        {"python3", "check.py",
         "import sys\nsys.exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)\n"},
        {"node", "check.js",
         "const read = f => BigInt(require('fs').readFileSync(f, "
         "'utf8'));\nprocess.exit(read(process.argv[3]) === read(process.argv[4]) ? 0 : 1);\n"},
        {"javac", "Check.java",
         "import java.nio.file.*;\nclass Check { static int read(String f) throws Exception { "
         "return Integer.parseInt(Files.readString(Path.of(f)).trim()); }\n"
         "  public static void main(String[] v) throws Exception { System.exit(read(v[1]) == "
         "read(v[2]) ? 0 : 1); } }\n"},
        {"g++", "check.cpp",
         "#include <fstream>\nint read(char *f) { std::string s; std::ifstream(f) >> s; return "
         "std::stoi(s); }\n"
         "int main(int, char **v) { return read(v[2]) != read(v[3]); }\n"},
    };
    for (size_t i = 0; i < COUNT_OF(checkers); i++) {
        if (shell("command -v %s", checkers[i][0]).status != 0)
            cr_skip_test("%s is not installed", checkers[i][0]);
        write_file(checkers[i][1], checkers[i][2]);
        struct run run = grade(format("checker: %s\ncases: [{input: 1 2, expected: 03}, {input: 1 "
                                      "2, expected: 4}, {input: 1 2, expected: x}]",
                                      checkers[i][1]),
                               SUM, "");
        cr_expect_str_eq(verdicts_of(run, NULL), "AC WA JE", "%s: %s", checkers[i][1], run.out);
    }
}
