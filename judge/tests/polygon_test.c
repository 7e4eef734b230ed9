/* Polygon packages. */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(polygon);

#define SOURCE(path) "<source path=\"" path "\" type=\"c.gcc\"/>"
#define SOLUTION(tag, name) "<solution tag=\"" tag "\">" SOURCE("solutions/" name) "</solution>\n"
#define TYPED "<tests><test method=\"manual\" sample=\"true\"/></tests>\n"

struct parts {
    const char *judging; /* attributes */
    const char *tests;
    const char *assets;
    const char *solutions;
};

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void write_package(struct parts parts)
{
    write_files(
        "p/problem.xml",
        format("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<problem short-name=\"sum\">\n"
               "<judging %s><testset name=\"tests\">\n<time-limit>200</time-limit>\n"
               "<memory-limit>67108864</memory-limit>\n"
               "<input-path-pattern>tests/%%02d</input-path-pattern>\n"
               "<answer-path-pattern>tests/%%02d.a</answer-path-pattern>\n%s</testset></judging>\n"
               "<files><executables><executable>" SOURCE(
                   "files/gen.c") "</executable></executables></files>\n"
                                  "<assets>%s<solutions>" SOLUTION(
                                      "main", "sum.c") "%s</solutions></assets>\n</problem>\n",
               or_empty(parts.judging), parts.tests ? parts.tests : TYPED, or_empty(parts.assets),
               or_empty(parts.solutions)),
        "p/tests/01", "1 2\r\n", "p/solutions/sum.c", SUM, "p/files/gen.c",
        "int main(int n, char **v) { if (n == 3) return !printf(\"%s %s\\n\", v[1], v[2]);\n"
        "  fputs(\"5 5\", fopen(\"3\", \"w\")); fputs(\"6 6\", fopen(\"04\", \"w\")); return n - "
        "1; }",
        NULL);
}

Test(polygon, missing_tests_and_answers_are_made_and_tags_are_expected)
{
    write_package((struct parts){
        .tests = "<tests><test method=\"manual\" sample=\"true\"/><test cmd=\"gen 2 2\"/>"
                 "<test cmd=\"gen\" from-file=\"3\"/><test cmd=\"gen\" from-file=\"4\"/></tests>",
        .solutions = SOLUTION("wrong-answer", "ten.c") SOLUTION("do-not-run", "absent.c")
            SOLUTION("time-limit-exceeded", "four.c")});
    write_files("p/solutions/ten.c", PRINTS("10"), "p/solutions/four.c", PRINTS("4"), NULL);
    pack_folder("p", "p.zip");
    static const char *const paths[] = {"p", "p.zip", "p/problem.xml"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct run run = shell("rookjudge verify %s --format json", paths[i]);
        cr_expect_eq(run.status, 1, "%s", run.err);
        cr_expect_str_eq(verdicts_of(run, "sum.c"), "AC AC AC AC");
        cr_expect_str_eq(verdicts_of(run, "ten.c"), "WA WA AC WA");
        cr_expect_str_eq(verdicts_of(run, "four.c"), "WA AC WA WA");
    }
    struct run run = shell("rookjudge verify p");
    expect_contains(run.out, "the tag time-limit-exceeded permits only AC and TLE");
    expect_contains(run.out, "3 candidates: 1 did not");
    cr_expect_str_eq(shell("ls -A p/tests .tmp").out, ".tmp:\n\np/tests:\n01\n");
}

Test(polygon, an_accepted_solution_stands_in_for_a_main_one_that_does_not_compile)
{
    write_package(
        (struct parts){.solutions = SOLUTION("rejected", "ten.c") SOLUTION("accepted", "other.c")});
    write_files("p/solutions/sum.c", "#include <windows.h>", "p/solutions/ten.c", PRINTS("10"),
                "p/solutions/other.c", SUM, NULL);
    struct run run = shell("rookjudge grade p p/solutions/ten.c --format json");
    expect_verdict(run, "WA", "");
    expect_contains(run.err, "the missing answers come from other.c");
    write_file("p/solutions/other.c", "(");
    expect_refusal(shell("rookjudge grade p"), "the main solution does not compile");
}

Test(polygon, groups_score_by_their_policy_and_dependencies)
{
    write_package((struct parts){
        .tests = "<tests><test group=\"a\" points=\"10\"/><test cmd=\"gen 2 1\" group=\"b\" "
                 "points=\"20\"/>"
                 "<test cmd=\"gen 2 2\" group=\"a\" points=\"5\"/><test cmd=\"gen 0 3\" "
                 "group=\"c\" points=\"1\"/>"
                 "<test cmd=\"gen 0 0\" group=\"c\" points=\"2\"/></tests><groups>"
                 "<group name=\"a\" points-policy=\"each-test\"/>"
                 "<group name=\"b\" points-policy=\"each-test\"><dependencies><dependency "
                 "group=\"a\"/></dependencies></group>"
                 "<group name=\"c\" points-policy=\"complete-group\"/></groups>"});
    write_file("three.c", PRINTS("3"));
    struct run run = shell("rookjudge grade p p/solutions/sum.c three.c --format json");
    cr_expect_eq(score_of(run, "sum.c"), 38, "%s", run.err);
    cr_expect_eq(score_of(run, "three.c"), 10);
    run = shell(
        "cp three.c p/solutions; sed -i 's|</solutions>|<solution tag=\"rejected\"><source "
        "path=\"solutions/three.c\"/><extra-tags><extra-tag group=\"b\" "
        "tag=\"wrong-answer\"/></extra-tags></solution>&|' p/problem.xml; rookjudge verify p");
    expect_contains(run.out, "the tag wrong-answer requires WA");
    expect_refusal(shell("sed -i 's/dependency group=.a/&x/' p/problem.xml; rookjudge verify p"),
                   "there is no group \"ax\"");
}

Test(polygon, a_solution_may_have_to_use_files)
{
    write_package((struct parts){.judging = "input-file=\"sum.in\" output-file=\"sum.out\""});
    write_files("p/solutions/sum.c",
                "int main(void) { int a, b; fscanf(fopen(\"sum.in\", \"r\"), \"%d %d\", &a, &b);\n"
                "  fprintf(fopen(\"sum.out\", \"w\"), \"%d\", a + b); }",
                "three.c", PRINTS("3"), NULL);
    expect_verdict(shell("rookjudge verify p --format json"), "AC", "");
    expect_verdict(shell("rookjudge grade p three.c --format json"), "WA", "sum.out");
}

Test(polygon, the_checker_reads_what_the_interactor_wrote)
{
    write_package((struct parts){
        .assets = "<checker>" SOURCE("files/check.c") "</checker><interactor>" SOURCE(
            "files/talk.c") "</interactor>"});
    write_files(
        "p/files/talk.c",
        "int main(int n, char **v) { int a; puts(\"20 22\"); fflush(stdout); scanf(\"%d\", &a);\n"
        "  fprintf(fopen(v[2], \"w\"), \"%d\", a + 1); }",
        "p/files/check.c",
        "int main(int n, char **v) { int a, b; fscanf(fopen(v[2], \"r\"), \"%d\", &a);\n"
        "  fscanf(fopen(v[3], \"r\"), \"%d\", &b); return a != b || a != 43; }",
        "three.c", PRINTS("3"), NULL);
    expect_verdict(shell("rookjudge verify p --format json"), "AC", "");
    expect_verdict(shell("rookjudge grade p three.c --format json"), "WA", "");
}

Test(polygon, the_validator_sees_each_generated_test)
{
    write_package((struct parts){
        .tests = "<tests><test/><test cmd=\"gen 99 1\" group=\"small\"/></tests>",
        .assets = "<validators><validator>" SOURCE("files/v.c") "</validator></validators>"});
    write_file("p/files/v.c", "int main(int n, char **v) { int a; scanf(\"%d\", &a);\n"
                              "  return n == 5 && !strcmp(v[4], \"small\") && a > 9 ? 3 : 0; }");
    struct run run = shell("rookjudge verify p");
    cr_expect_eq(run.status, 2);
    expect_contains(run.err, "p, test 2: the input validator v.c rejects it");
}

Test(polygon, a_mistake_is_refused_with_its_place)
{
    const struct {
        struct parts parts;
        const char *words;
    } faults[] = {
        {{.tests = "<tests>"}, "p/problem.xml:8: this is not valid XML"},
        {{.tests = "<tests><test/><test/></tests>"},
         "p/problem.xml:8: the input p/tests/02 is missing"},
        {{.tests = "<tests><test/><test cmd=\"other 1\"/></tests>"},
         "no <executable> is called \"other\""},
        {{.tests = "<tests><test/><test cmd=\"gen 1\"/></tests>"}, "gen.c fails on test 2"},
        {{.tests = "<tests><test points=\"many\"/></tests>"}, "points should be a number"},
        {{.tests = "<test-count>2</test-count>" TYPED}, "but 1 tests are listed"},
        {{.solutions = SOLUTION("fine", "sum.c")}, "unknown tag \"fine\""},
        {{.solutions = SOLUTION("accepted", "../../x.c")}, "leads outside the package"},
        {{.judging = "run-count=\"2\""}, "run a solution twice"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_package(faults[i].parts);
        expect_refusal(shell("rookjudge verify p"), faults[i].words);
    }
    write_package((struct parts){.solutions = SOLUTION("accepted", "sum.c") "&x;"});
    write_file("secret", "not to be read");
    expect_refusal(shell("sed -i '1a <!DOCTYPE problem [<!ENTITY x SYSTEM \"secret\">]>' "
                         "p/problem.xml; rookjudge verify p"),
                   "DOCTYPE");
}

Test(polygon, no_points_is_a_rejection_even_of_a_test_that_is_worth_none)
{
    write_package((struct parts){
        .tests = "<tests><test group=\"a\" points=\"0\"/><test cmd=\"gen 3 3\" group=\"a\" "
                 "points=\"100\"/></tests>"
                 "<groups><group name=\"a\" points-policy=\"complete-group\"/></groups>",
        .assets = "<checker>" SOURCE("files/check.c") "</checker>"});
    write_files("p/files/check.c",
                "int main(int n, char **v) { int a, b; fscanf(fopen(v[2], \"r\"), \"%d\", &a);\n"
                "  fscanf(fopen(v[3], \"r\"), \"%d\", &b); fputs(a == b ? \"ok\" : \"points 0\", "
                "stderr); return a == b ? 0 : 7; }",
                "six.c", PRINTS("6"), NULL);
    struct run run = shell("rookjudge grade p six.c --format json");
    cr_expect_str_eq(verdicts_of(run, NULL), "WA AC");
    cr_expect_eq(score_of(run, NULL), 0);
}
