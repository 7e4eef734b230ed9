/* verify, and a suite's reference, random cases and generator. */
#include "judge/tests/fixtures.h"

SUITE_IN_FOLDER(verify);

Test(verify, a_wrong_solution_that_passes_is_a_hole)
{
    write_file("suites/deep/a.yaml",
               DOUBLING "solutions: ../../known\ncases: [{n: 2, expected: 4}]\n");
    write_file("known/accepted/doubles.c", DOUBLES);
    write_file("known/wrong_answer/adds_one.c", ADDS_ONE);
    write_file("known/drafts/sketch.c", "");
    struct run run = shell("rookjudge verify suites --format json");
    cr_expect_eq(run.status, 0);
    cr_expect_str_eq(text_at(candidate_named(run, "wrong_answer/adds_one.c"), "expected_verdict"),
                     "WA");
    expect_contains(run.err, "sketch.c is not verified");

    write_file("known/wrong_answer/squares.c", SQUARES);
    write_file("known/run_time_error/adds_one.c", ADDS_ONE);
    run = shell("rookjudge verify suites -o out.tap");
    cr_expect_eq(run.status, 1);
    expect_contains(run.out, "HOLE wrong_answer/squares.c: a hole in the suite");
    expect_contains(run.out,
                    "WA run_time_error/adds_one.c: wrong answer on \"1\", but its folder says RE");
    expect_lacks(run.out, "WA wrong_answer/adds_one.c");
    expect_contains(shell("rookjudge verify suites --case 1").out,
                    "squares.c: a hole in the cases that --case chose");
    expect_contains(read_file("out.tap"), "\nok 3 - a: wrong_answer/adds_one.c: 1\n");
    expect_contains(read_file("out.tap"),
                    "\nnot ok 5 - a: wrong_answer/squares.c: (expected verdict)\n");
}

Test(verify, reports_the_mistakes_of_every_suite_before_running_any)
{
    write_file("suites/a.yaml", "casse: []\n");
    write_file("suites/b.yml", DOUBLING "solutions: nowhere\n" DOUBLING_CASES);
    struct run run = shell("rookjudge verify suites");
    expect_refusal(run, "suites/a.yaml:1:1");
    expect_contains(run.err, "suites/b.yml:2:12");
    expect_refusal(shell("mkdir empty && rookjudge verify empty"), "holds no suite");
}

Test(verify, the_reference_answers_open_and_random_cases)
{
    write_file("reference.c", DOUBLES);
    const char *suite = DOUBLING "reference: reference.c\nconstraints: {n: 3..9}\nrandom: {count: "
                                 "20, seed: 5}\ncases: [{n: 4}]\n";
    struct run run = grade(suite, SQUARES, "");
    expect_verdict(run, "WA", "expected 8, got 16");
    cr_expect_eq(number_at(candidate_named(run, NULL), "max_score"), 21);
    cr_expect_str_eq(text_at(case_at(candidate_named(run, NULL), 20), "name"), "random 20");
    const char *seventh = text_at(case_at(candidate_named(run, NULL), 7), "message");
    cr_expect_str_eq(reason_of(candidate_named(
                         grade(suite, SQUARES, "--case 'random 7' --no-cache -j 1"), NULL)),
                     seventh);
    cr_expect_eq(
        number_at(candidate_named(grade(suite, DOUBLES, "--case '!random*'"), NULL), "max_score"),
        1);

    write_file("reference.c", SQUARES); /* its cached answers must not outlive it */
    expect_verdict(grade(suite, SQUARES, ""), "AC", "");
}

Test(verify, a_reference_that_fails_or_contradicts_is_a_mistake_in_the_suite)
{
    const char *suite =
        DOUBLING "reference: reference.c\nconstraints: {n: 0..5}\nrandom: 50\n" DOUBLING_CASES;
    expect_refusal(grade(suite, DOUBLES, ""),
                   "suite.yaml:2:12: the reference reference.c is not a source file");
    write_file("reference.c", "int twice(int n) { return }");
    expect_refusal(grade(suite, DOUBLES, ""), "the reference does not compile");
    write_file("reference.c", ADDS_ONE);
    expect_refusal(
        grade(suite, DOUBLES, ""),
        "suite.yaml:7:5: the reference contradicts the answer of \"two\" (WA): expected 4, got 3");
    write_file("reference.c", "int twice(int n) { assert(n != 5); return 2 * n; }");
    struct run run = grade(suite, DOUBLES, "");
    expect_refusal(run, "suite.yaml:4:1: the reference fails on \"random ");
    expect_contains(run.err, "    n: 5");
    expect_refusal(grade(DOUBLING "random: 5\n" DOUBLING_CASES, DOUBLES, ""),
                   "need a \"reference\"");
}

Test(verify, without_a_compiler_the_reference_is_not_blamed)
{
    write_file("suite.yaml", DOUBLING "reference: solution.c\n" DOUBLING_CASES);
    write_file("solution.c", DOUBLES);
    struct run run =
        shell("CC=no-such-compiler rookjudge grade suite.yaml solution.c --format json");
    cr_expect_eq(run.status, 3);
    expect_verdict(run, "JE", "no-such-compiler");
}

Test(verify, a_generator_makes_inputs_for_programs_and_functions)
{
    write_file("echo.c", "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }");
    write_file("seeds.c", "int main(int c, char **v) { printf(\"%d\\n\", atoi(v[1]) % 7 + 1); }");
    struct run run = grade("reference: echo.c\ngenerator: seeds.c\nrandom: 12\n",
                           "int main(void) { puts(\"0\"); }", "");
    expect_verdict(run, "WA", "got \"0\"");
    cr_expect_eq(number_at(candidate_named(run, NULL), "max_score"), 12);

    const char *suite =
        DOUBLING "reference: reference.c\ngenerator: even.c\nconstraints: {n: 0..99}\nrandom: 12\n";
    write_file("reference.c", DOUBLES);
    write_file("even.c",
               "int main(int c, char **v) { printf(\"{\\\"n\\\": %d}\", atoi(v[1]) % 50 * 2); }");
    expect_verdict(grade(suite, "int twice(int n) { return n % 2 ? -1 : 2 * n; }", ""), "AC", "");
    write_file("even.c", "int main(void) { puts(\"n: 100\"); }");
    expect_refusal(grade(suite, DOUBLES, ""), "breaks its constraints");
    write_file("even.c", "int main(void) { return 4; }");
    expect_refusal(grade(suite, DOUBLES, ""), "suite.yaml:3:12: the generator fails on the seed");
}
