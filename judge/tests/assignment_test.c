/* Scores, groups, the teacher's files and feedback. */
#include "judge/tests/fixtures.h"

SUITE_IN_FOLDER(assignment);

#define GROUPED                                                                                   \
    DOUBLING "groups:\n  easy: {points: 10}\n  edges: {points: 60, scoring: all, hidden: true}\n" \
             "cases:\n  - {name: a, group: easy, n: 1, expected: 2, points: 4}\n"                 \
             "  - {name: b, group: easy, n: 2, expected: 4}\n"                                    \
             "  - {name: c, group: easy, n: 3, expected: 6}\n"                                    \
             "  - {name: secret name, group: edges, n: 70707, expected: 141414}\n"                \
             "  - {name: e, group: edges, n: 2, expected: 4}\n"                                   \
             "  - {name: f, n: 0, expected: 0, points: 0.5}\n"                                    \
             "  - {name: g, n: 80808, expected: 161616, hidden: true}\n"

static double score_of(struct run run)
{
    return number_at(candidate_named(run, NULL), "score");
}

Test(assignment, points_follow_cases_and_groups)
{
    struct run run = grade(GROUPED, DOUBLES, "");
    cr_expect(score_of(run) == 71.5 && number_at(candidate_named(run, NULL), "max_score") == 71.5);
    run = grade(GROUPED, SQUARES, "-o run.jsonl");
    cr_expect_eq(score_of(run), 3.5, "half of what is left of easy, none of edges, and f");
    cr_expect_str_eq(shell("rookjudge report run.jsonl --format json").out, run.out);
    cr_expect_eq(score_of(grade(GROUPED, ADDS_ONE, "")), 4);
    cr_expect_eq(score_of(grade(GROUPED, "", "")), 0);
    write_file("reference.c", DOUBLES);
    cr_expect_eq(
        score_of(grade(
            DOUBLING
            "reference: reference.c\ngroups: {r: {points: 60}}\nrandom: {count: 7, group: r}\n",
            DOUBLES, "")),
        60);
}

Test(assignment, mistakes_in_scoring_have_their_place)
{
    static const char *const mistakes[][2] = {
        {"groups: {easy: {points: 1}}\ncases: [{n: 1, group: esy}]",
         "suite.yaml:3:23: unknown word \"esy\" in \"group\"; did you mean \"easy\"?"},
        {"random: {group: easy}\ncases: [{n: 1}]", "has no \"groups\""},
        {"groups: {easy: {points: 1}}\ncases: [{n: 1}]",
         "suite.yaml:2:10: no case is in the group \"easy\""},
        {"groups: {easy: {points: 1}}\ncases: [{n: 1, expected: 2, group: easy, points: 2}]",
         "its cases' own add up to 2"},
        {"cases: [{n: 1, points: -1}]", "\"points\" should be a number from 0"},
        {"headers: [gone.h]\ncases: [{n: 1}]", "suite.yaml:2:11: cannot read gone.h"},
        {"cases: [{n: 1, files: {../x: y}}]", "a plain name, or one below folders"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        expect_refusal(grade(format(DOUBLING "%s\n", mistakes[i][0]), DOUBLES, ""), mistakes[i][1]);
}

Test(assignment, without_declared_groups_cases_make_their_own)
{
    grade(DOUBLING
          "cases: [{group: small, n: 1, expected: 2}, {group: large, n: 9, expected: 18},\n"
          "        {group: small, n: 2, expected: 4}]\n",
          ADDS_ONE, "--feedback out");
    expect_contains(read_file("out/solution.c.txt"),
                    "points\nsmall     1/2     1/2\nlarge     0/1     0/1\n");
}

Test(assignment, a_parameter_may_be_called_as_a_key_is)
{
    const char *head = "function: int f(int points, int group)\ngroups: {a: }\ncases:\n- ";
    const char *source = "int f(int a, int b) { return a + b; }\n";
    cr_expect_eq(
        score_of(grade(format("%s{group: a, points: 7, input: {points: 1, group: 2}, expected: 3}\n"
                              "- {points: 4, group: 5, expected: 9}\n",
                              head),
                       source, "")),
        8);
    expect_refusal(grade(format("%s{group: a, points: 1}\n", head), source, ""),
                   "\"group\" is also a parameter");
    expect_refusal(grade(format("%s{group: 1, points: 1, points: 7}\n", head), source, ""),
                   "\"points\" is also a parameter");
}

Test(assignment, a_missing_function_costs_only_its_group)
{
    const char *suite =
        "sizes: {n: a}\ngroups:\n  sum: {points: 30, function: 'int sum(const int *a, size_t n)'}\n"
        "  flip: {points: 50, function: 'void flip(char *s)'}\n"
        "cases:\n  - {group: sum, a: [1, 2], expected: 3}\n  - {group: flip, s: ab, expected: ba}\n"
        "  - {group: sum, a: [], expected: 0}\n";
    const char *sum =
        "int sum(const int *a, size_t n) { return n ? a[0] + sum(a + 1, n - 1) : 0; }\n";
    const char *flip = "void flip(char *s) { char c = s[0]; s[0] = s[1]; s[1] = c; }\n";
    cr_expect_eq(score_of(grade(suite, format("%s%s", sum, flip), "")), 80);
    struct run run = grade(suite, sum, "--feedback out");
    cr_expect_eq(score_of(run), 30);
    expect_verdict(run, "CE", "the function flip is missing");
    expect_contains(read_file("out/solution.c.txt"), "wanted: void flip(char *s)");
    cr_expect_eq(
        score_of(grade(suite, format("double sum(double x) { return x; }\n%s", flip), "-j 1")), 50);
    expect_verdict(grade(suite, "int sum(", ""), "CE", "solution.c:1");
    expect_refusal(grade(format("%s  - {a: []}\n", suite), sum, ""), "needs a group that has one");
}

Test(assignment, the_teachers_headers_and_sources_are_built_with_each_candidate)
{
    write_file("given/util.h", "typedef long long number;\nnumber add(number a, number b);\n");
    write_file("given/util.c", "#include \"util.h\"\nnumber add(number a, number b) { return a + "
                               "b; }\nint main(void) { return 9; }\n");
    const char *suite = DOUBLING "headers: given/util.h\nsources: [given/util.c]\ncflags: -std=c99 "
                                 "-Wall -Werror\n" DOUBLING_CASES;
    const char *source =
        "#include \"util.h\"\nnumber twice(number n) { return add(n, n); }\nint main(void) { }\n";
    expect_verdict(grade(suite, source, ""), "AC", "");
    expect_verdict(
        grade(suite, "\n#include <util.h>\nint twice(int n) { int unused; return add(n, n); }\n",
              ""),
        "CE", "solution.c:3:");
    write_file("given/util.c",
               "#include \"util.h\"\nnumber add(number a, number b) { return 0; }\n");
    expect_verdict(grade(suite, source, ""), "WA", "got 0");
    write_file("given/util.c",
               "#include \"util.h\"\n\n\nnumber add(number a, number b) { return a / (a - b); }\n");
    expect_verdict(grade(suite, source, "--sanitize"), "RE", "util.c:4: division by zero");

    expect_verdict(
        grade(suite, DOUBLES "long long add(long long a, long long b) { return a; }\n", ""), "CE",
        "error: 'add' is defined in more than one file");

    write_file("given/driver.c",
               "int twice(int);\nint main(void) { printf(\"%d\\n\", twice(4)); }\n");
    expect_verdict(grade("sources: given/driver.c\ncases: [{expected: 8}]\n",
                         DOUBLES "int main(void) { puts(\"mine\"); }\n", ""),
                   "AC", "");
}

Test(assignment, a_case_finds_its_own_files_and_no_others)
{
    static const char *const levels[] = {"auto", "none"};
    write_file("data/in.txt", "from disk\n");
    const char *suite = "cases:\n  - {files: {in.txt: written, other: x}, expected: written}\n  - "
                        "{expected: none}\n"
                        "  - {files: [data/in.txt], expected: from disk}\n";
    const char *source =
        "int main(void) { FILE *f = fopen(\"in.txt\", \"r+\"); if (!f) return puts(\"none\") < 0;\n"
        "for (int c; (c = getc(f)) != EOF;) putchar(c); fputs(\"spoilt\", f); }\n";
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        expect_verdict(grade(suite, source, format("-j 1 --sandbox %s", levels[i])), "AC", "");
    cr_expect_str_eq(read_file("data/in.txt"), "from disk\n");
    expect_verdict(grade("function: int first(void)\ncases: [{files: {a: Z}, expected: 90}]\n",
                         "int first(void) { return getc(fopen(\"a\", \"r\")); }", ""),
                   "AC", "");
}

Test(assignment, feedback_explains_visible_failures_and_nothing_hidden)
{
    write_file("suite.yaml", "cflags: -Wall\n" GROUPED);
    write_file("class/-a:b.c", "int twice(int n) { int unused; printf(\"n=%d\", n); "
                               "fprintf(stderr, \"n=%d\", n); assert(n < 80000); return n + 1; }");
    shell("rookjudge grade suite.yaml class --feedback out/lab -o run.jsonl");
    const char *page = read_file("out/lab/_a_b.c.txt");
    static const char *const shown[] = {"Score: 4 of 71.5",
                                        "easy ",
                                        "4/10",
                                        "0/60  all or nothing",
                                        "unused variable",
                                        "Case \"b\": wrong answer",
                                        "n=2",
                                        "3 hidden cases failed"};
    static const char *const secret[] = {"7070",        "141414",   "8080",    "161616",
                                         "secret name", "run-time", "ssertion"};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        expect_contains(page, shown[i]);
    for (size_t i = 0; i < COUNT_OF(secret); i++)
        expect_lacks(page, secret[i]);
    shell("rookjudge report run.jsonl --feedback later");
    cr_expect_str_eq(read_file("later/_a_b.c.txt"), page);

    cr_expect_eq(
        shell("CC=no-such-compiler rookjudge grade suite.yaml class --feedback out/lab").status, 3);
    expect_contains(read_file("out/lab/_a_b.c.txt"), "Not graded");
    expect_refusal(shell("rookjudge grade suite.yaml class --feedback suite.yaml"),
                   "cannot write feedback in suite.yaml");
}
