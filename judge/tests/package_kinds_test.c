/* ICPC problem packages that go beyond one run and one check, and a contest of several. */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(package_kinds);

#define NEW "problem_format_version: 2025-09\n"
#define QUICK "limits: {time_limit: 0.2}\n"

static void write_sum(const char *folder, const char *config)
{
    write_files(format("%s/problem.yaml", folder), config, format("%s/data/secret/1.in", folder),
                "1 2\n", format("%s/data/secret/1.ans", folder), "3\n",
                format("%s/data/secret/2.in", folder), "2 2\n",
                format("%s/data/secret/2.ans", folder), "4\n",
                format("%s/submissions/accepted/sum.c", folder), SUM, NULL);
}

Test(package_kinds, a_custom_grader_gives_the_score_and_stored_results_keep_it)
{
    write_sum("p", "type: scoring\n" QUICK);
    write_files("p/data/secret/testdata.yaml",
                "grading: custom\ngrader_flags: '7'\non_reject: continue\n", "p/graders/g.c",
                "int main(int n, char **v) { char s[9]; double x, sum = 0;\n"
                "  while (scanf(\"%8s %lf\", s, &x) == 2) sum += strcmp(s, \"AC\") ? 0.5 : x;\n"
                "  printf(\"AC %g\\n\", sum * atoi(v[1])); }",
                "three.c", PRINTS("3"), NULL);
    static const char *const lines[] = {
        "rookjudge grade p p/submissions/accepted/sum.c three.c -o run.jsonl --format json",
        "rookjudge report run.jsonl --format json"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct run run = shell("%s", lines[i]);
        cr_expect_eq(score_of(run, "accepted/sum.c"), 14, "%s", run.err);
        cr_expect_eq(score_of(run, "three.c"), 10.5);
    }
    expect_refusal(shell("rookjudge grade p three.c --shard 1/2"), "cannot be sharded");
    write_file("p/graders/g.c", PRINTS("WA 0"));
    expect_verdict(shell("rookjudge grade p --format json"), "WA",
                   "the package's grader rejects it");
    expect_contains(shell("rookjudge verify p").out, "the grader gives it WA");
    write_files("p/graders/g.c", PRINTS("AC 50"), "p/data/testdata.yaml", "range: 0 40\n", NULL);
    expect_contains(shell("rookjudge verify p").err, "scores 50, where the most is 40");
    write_file("p/graders/g.c", PRINTS("fine"));
    struct run run = shell("rookjudge grade p three.c --format json");
    expect_verdict(run, "JE", "it should print such as \"AC 10\", not \"fine\"");
    cr_expect(run.status == 3 &&
              !json_is_number(json_object_get(candidate_named(run, NULL), "score")));
}

Test(package_kinds, each_pass_is_a_fresh_process_and_the_validator_keeps_its_notes)
{
    write_sum("p", NEW QUICK "type: multi-pass\n");
    write_files("p/output_validator/v.c",
                "int main(int n, char **v) { int got = 0, due; scanf(\"%d\", &got);\n"
                "  fscanf(fopen(v[2], \"r\"), \"%d\", &due); chdir(v[3]); FILE *f = "
                "fopen(\"note\", \"r\");\n"
                "  if (f) return got == 2 * due ? 42 : 43;\n"
                "  if (got != due) return 43;\n"
                "  fputs(\"x\", fopen(\"note\", \"w\")); fprintf(fopen(\"nextpass.in\", \"w\"), "
                "\"%d %d\", got, got);\n"
                "  return 42; }",
                "p/submissions/wrong_answer/first_only.c", PRINTS("3"),
                "p/submissions/accepted/forgets.c",
                "int main(void) { int a, b; scanf(\"%d %d\", &a, &b);\n"
                "  printf(\"%d\\n\", access(\"kept\", 0) ? a + b : 0); fopen(\"kept\", \"w\"); }",
                NULL);
    struct run run = shell("rookjudge verify p --format json");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    cr_expect_str_eq(verdicts_of(run, "accepted/forgets.c"), "AC AC");
    cr_expect_str_eq(verdicts_of(run, "wrong_answer/first_only.c"), "WA WA");
    expect_contains(shell("rookjudge grade p p/submissions/wrong_answer/first_only.c").out,
                    "pass input  3 3\n");
    write_file("p/output_validator/v.c", "int main(int n, char **v) { chdir(v[3]); fputs(\"1 1\", "
                                         "fopen(\"nextpass.in\", \"w\")); return 42; }");
    expect_verdict(shell("rookjudge grade p --format json"), "JE", "more than the 2 passes");
}

Test(package_kinds, answers_are_handed_in_as_files)
{
    write_sum("p", NEW "type: submit-answer\n");
    write_files("all/1.out", "3\n", "all/2.out", "4\n", "some/2.txt", "4\n", "one.txt", "3\n",
                NULL);
    struct run run = shell("rookjudge grade p all some one.txt --format json");
    cr_expect_str_eq(verdicts_of(run, "all"), "AC AC", "%s", run.err);
    cr_expect_str_eq(verdicts_of(run, "some"), "WA AC");
    cr_expect_str_eq(verdicts_of(run, "one.txt"), "AC WA");
    expect_verdict(shell("rookjudge verify p --format json"), "AC", "");
    write_files("all/1.log", "took 1 s", "all/solve.py", "", "all/sample/2.out", "5\n", NULL);
    run = shell("mkdir p/data/sample; ln -s ../secret/1.in ../secret/1.ans ../secret/2.in "
                "../secret/2.ans p/data/sample; rookjudge grade p all -j1 --format json");
    cr_expect_str_eq(verdicts_of(run, "all"), "WA WA AC AC");
    run = shell("cp -r all p/submissions/accepted; rookjudge verify p --format json");
    cr_expect_str_eq(verdicts_of(run, "accepted/all"), "WA WA AC AC");
    pack_folder("all", "all.zip");
    expect_refusal(shell("rookjudge grade p --submission all.zip"), "unpack it");
    expect_refusal(shell("rookjudge autograder p"), "takes answers");
}

Test(package_kinds, the_validator_is_tried_on_valid_and_invalid_outputs)
{
    write_sum("p", NEW QUICK);
    write_files("p/data/valid_output/a.in", "1 2\n", "p/data/valid_output/a.ans", "3\n",
                "p/data/valid_output/a.out", " 3 \n", "p/data/invalid_output/b.in", "1 2\n",
                "p/data/invalid_output/b.ans", "3\n", "p/data/invalid_output/b.out", "03\n", NULL);
    cr_expect_eq(shell("rookjudge verify p").status, 0);
    write_files("p/data/sample/1.in", "1 2\n", "p/data/sample/1.ans", "3\n", "p/data/sample/1.out",
                "4\n", NULL);
    static const char *const formats[] = {"junit", "tap", "markdown", "json", "html"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        expect_contains(shell("rookjudge verify p --format %s", formats[i]).out,
                        "1.out: the output validator rejects this valid output");
    static const char *const faults[][2] = {
        {"42", "p/data/invalid_output/b.out: the output validator accepts this invalid output"},
        {"43", "p/data/valid_output/a.out: the output validator rejects this valid output"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_file("p/output_validator/v.c", format("int main(void) { return %s; }", faults[i][0]));
        struct run run = shell("rookjudge verify p");
        cr_expect_eq(run.status, 2);
        expect_contains(run.err, faults[i][1]);
    }
}

Test(package_kinds, only_a_package_that_includes_a_driver_may_fork)
{
    write_sum("p", NEW QUICK);
    write_file("forks.c",
               "#include <sys/wait.h>\nint main(void) { if (fork()) { wait(0); return 0; }\n"
               "  int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }");
    expect_verdict(shell("rookjudge grade p forks.c --format json"), "RF", "");
    write_file("add.c", ADD);
    expect_verdict(
        shell("mkdir -p p/include/c; sed 's/a + b/add(a, b)/; 1a int add(int, int);' forks.c "
              ">p/include/c/main.c; rookjudge grade p add.c --format json"),
        "AC", "");
}

Test(package_kinds, a_link_may_lead_to_what_a_contest_shares)
{
    write_sum("c/p", NEW QUICK);
    write_files("c/shared/codes.h", "#define YES 42\n", "c/p/output_validator/v.c",
                "#include \"codes.h\"\nint main(void) { return YES; }", NULL);
    shell("ln -s ../../shared/codes.h c/p/output_validator");
    expect_refusal(shell("rookjudge verify c/p"), "--include");
    expect_verdict(shell("rookjudge verify c/p --include c/shared --format json"), "AC", "");
    expect_verdict(shell("rookjudge verify c --format json"), "AC", "");
}

Test(package_kinds, a_contest_ends_with_a_table_of_its_problems)
{
    write_sum("c/good", NEW QUICK);
    write_sum("c/hole", NEW QUICK);
    write_file("c/hole/submissions/wrong_answer/sum.c", SUM);
    write_sum("c/strict", NEW QUICK);
    write_file("c/strict/input_validators/v.c", "int main(void) { return 43; }");
    write_sum("c/unread", "nme: x\n");
    shell("rookjudge verify c -o run.jsonl >first");
    static const char *const lines[] = {"cat first", "rookjudge report run.jsonl"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        cr_expect_str_eq(shell("%s | awk '/^c\\// { print $1, $2, $3, $NF, /%%/ }'", lines[i]).out,
                         "c/good 2 1/1 ok 1\nc/hole 2 1/2 WRONG 1\nc/strict 2 1/1 FAULTY 1\n"
                         "c/unread - - verified 0\n");
}

Test(package_kinds, a_linked_test_runs_once_unless_its_arguments_differ)
{
    write_files("p/problem.yaml", QUICK, "p/data/secret/a/1.in", "", "p/data/secret/a/1.ans",
                "OK\n", "p/data/secret/c/testdata.yaml", "output_validator_flags: case_sensitive\n",
                "ok.c", PRINTS("ok"), "random.c",
                "#include <sys/random.h>\nint main(void) { long n; getrandom(&n, 8, 0); "
                "printf(\"%lx\", n); }",
                NULL);
    shell("cd p/data/secret; mkdir b; ln -s ../a/1.in ../a/1.ans b; ln -s ../a/1.in ../a/1.ans c");
    struct run run = shell("rookjudge grade p ok.c random.c -j1 --format json");
    cr_expect_str_eq(verdicts_of(run, "ok.c"), "AC AC WA");
    json_t *random = candidate_named(run, "random.c");
    cr_expect_str_eq(text_at(case_at(random, 0), "message"),
                     text_at(case_at(random, 1), "message"));
    cr_expect_str_neq(text_at(case_at(random, 0), "message"),
                      text_at(case_at(random, 2), "message"));
}

Test(package_kinds, verify_stops_a_legacy_group_where_it_runs_out_of_time)
{
    static const char *const inputs[][2] = {
        {"a/1", "aa"}, {"a/2", "tt"}, {"a/3", "ar"}, {"b/1", "aa"}};
    write_files("p/problem.yaml", QUICK, "p/submissions/accepted/ok.c", PRINTS("ok"),
                "p/submissions/time_limit_exceeded/slow.c", OBEYS(0),
                "p/submissions/run_time_error/late.c", OBEYS(1), NULL);
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        write_files(format("p/data/secret/%s.in", inputs[i][0]), inputs[i][1],
                    format("p/data/secret/%s.ans", inputs[i][0]), "ok\n", NULL);
    for (int jobs = 1; jobs <= 4; jobs += 3) {
        struct run run = shell("rookjudge verify p -j%d --format json", jobs);
        cr_expect_eq(run.status, 0, "%s", run.out);
        cr_expect_str_eq(verdicts_of(run, "time_limit_exceeded/slow.c"), "AC TLE SKIP AC");
        cr_expect_str_eq(verdicts_of(run, "run_time_error/late.c"), "AC TLE RE AC");
    }
    cr_expect_str_eq(verdicts_of(shell("rookjudge verify p --resume r.jsonl >log; rookjudge grade "
                                       "p --resume r.jsonl --format json"),
                                 "time_limit_exceeded/slow.c"),
                     "AC TLE AC AC");
}

Test(package_kinds, a_problem_without_tests_is_named_as_one)
{
    write_sum("c/good", NEW QUICK);
    write_files("c/early/problem.yaml", NEW, "c/early/submissions/accepted/sum.c", SUM, NULL);
    write_sum("c/bare", "");
    write_sum("c/idle", NEW);
    struct run run = shell("rm -r c/bare/problem.yaml c/idle/submissions; rookjudge verify c");
    cr_expect_eq(run.status, 2);
    expect_contains(run.out, "c/bare");
    expect_contains(run.err, "so c/idle is not verified");
    expect_contains(run.err, "so c/early is not verified");
}
