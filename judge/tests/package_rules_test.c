/* ICPC problem packages: scores, and what their own solutions have to get. */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(package_rules);

#define NEW "problem_format_version: 2025-09\n"
#define QUICK "limits: {time_limit: 0.05}\n"

/* Its input tells each solution, by its position, how to fare. */
static void add_case(const char *name, const char *fates)
{
    write_files(format("p/data/%s.in", name), fates, format("p/data/%s.ans", name), "ok\n", NULL);
}

static const char *group_scores(struct run run, const char *name)
{
    const char *scores = "";
    json_t *groups = json_object_get(candidate_named(run, name), "groups");
    for (size_t i = 0; i < json_array_size(groups); i++)
        scores =
            format("%s%s%s=%g", scores, i ? " " : "", text_at(json_array_get(groups, i), "name"),
                   number_at(json_array_get(groups, i), "score"));
    return scores;
}

static const char *objection_to(struct run run, const char *name)
{
    json_t *candidate = candidate_named(run, name);
    return json_is_true(json_object_get(candidate, "as_expected"))
               ? "none"
               : text_at(candidate, "objection");
}

static struct run verify(void)
{
    struct run run = shell("rookjudge verify p --format json -o run.jsonl"),
               stored = shell("rookjudge report run.jsonl --format json");
    cr_expect_str_eq(stored.out, run.out);
    cr_expect_eq(stored.status, run.status, "%s%s", run.err, stored.err);
    return run;
}

Test(package_rules, legacy_subtasks)
{
    write_files(
        "p/problem.yaml", "type: scoring\n" QUICK, "p/data/testdata.yaml",
        "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n",
        "p/data/sample/testdata.yaml", "grader_flags: first_error\nrange: 0 0\naccept_score: 0\n",
        "p/data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted\n",
        "p/data/secret/g1/testdata.yaml",
        "on_reject: break\naccept_score: 30\ngrader_flags: min\nrange: 0 30\n",
        "p/data/secret/g2/testdata.yaml",
        "on_reject: break\naccept_score: 70\ngrader_flags: min\nrange: 0 70\n",
        "p/submissions/accepted/a.c", OBEYS(0), "p/submissions/partially_accepted/b.c", OBEYS(1),
        "p/submissions/wrong_answer/c.c", OBEYS(2), "p/submissions/partially_accepted/full.c",
        OBEYS(0), "p/submissions/partially_accepted/none.c", OBEYS(2), NULL);
    add_case("sample/1", "awa");
    add_case("secret/g1/1", "aaa");
    add_case("secret/g1/2", "aaw");
    add_case("secret/g2/1", "arr");
    add_case("secret/g2/2", "aaa");
    struct run run = verify();
    cr_expect(score_of(run, "accepted/a.c") == 100 &&
              number_at(candidate_named(run, NULL), "max_score") == 100);
    cr_expect_str_eq(group_scores(run, "partially_accepted/b.c"),
                     "sample=0 secret=30 secret/g1=30 secret/g2=0");
    cr_expect_str_eq(objection_to(run, "partially_accepted/b.c"), "none");
    cr_expect_str_eq(objection_to(run, "wrong_answer/c.c"), "none");
    expect_contains(objection_to(run, "partially_accepted/full.c"), "gets the best");
    expect_contains(objection_to(run, "partially_accepted/none.c"), "rejected as a whole");
    cr_expect_eq(run.status, 1);
    expect_contains(shell("rookjudge report run.jsonl --format gradescope").out, "\"score\": 30");
}

Test(package_rules, the_legacy_graders_flags)
{
    static const struct {
        const char *settings;
        double score;
    } rows[] = {
        {"", 2},
        {"on_reject: continue", 6},
        {"on_reject: continue\ngrader_flags: avg", 1.5},
        {"on_reject: continue\nreject_score: -1\ngrader_flags: max min", -1},
        {"grader_flags: max", 2},
    };
    write_files("p/problem.yaml", "type: scoring\n" QUICK, "a.c", OBEYS(0), NULL);
    for (int i = 0; i < 4; i++)
        add_case(format("secret/%d", i), i == 1 ? "w" : "a");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file("p/data/testdata.yaml", format("accept_score: 2\n%s\n", rows[i].settings));
        cr_expect_eq(score_of(shell("rookjudge grade p a.c --format json"), NULL), rows[i].score,
                     "%s", rows[i].settings);
    }
}

Test(package_rules, groups_of_the_newer_version)
{
    write_files("p/problem.yaml", NEW "type: scoring\n" QUICK, "p/data/secret/a/test_group.yaml",
                "max_score: 20\n", "p/data/secret/b/test_group.yaml",
                "max_score: 30\nscore_aggregation: sum\n", "p/data/secret/c/test_group.yaml",
                "max_score: 50\nscore_aggregation: min\nrequire_pass: secret/a\n",
                "p/submissions/accepted/a.c", OBEYS(0), "p/submissions/wrong_answer/b.c", OBEYS(1),
                "p/submissions/wrong_answer/c.c", OBEYS(2), "p/submissions/submissions.yaml",
                "wrong_answer/b.c: {score: 90, secret/b: {score: [15, 25]}}\nwrong_answer/c.c: "
                "{secret/b: {score: 29}}\n",
                NULL);
    add_case("sample/1", "awa");
    add_case("secret/a/1", "aaa");
    add_case("secret/a/2", "aaw");
    add_case("secret/b/1", "aaa");
    add_case("secret/b/more/2", "awa");
    add_case("secret/b/more/3", "aaa");
    add_case("secret/c/1", "aar");
    struct run run = verify();
    cr_expect_eq(score_of(run, "accepted/a.c"), 100);
    cr_expect_str_eq(group_scores(run, "wrong_answer/b.c"),
                     "sample=0 secret=90 secret/a=20 secret/b=20 secret/c=50");
    cr_expect_str_eq(objection_to(run, "wrong_answer/b.c"), "none");
    cr_expect_eq(score_of(run, "wrong_answer/c.c"), 30);
    /* Its crash is in a group that it would not have reached. */
    cr_expect_str_eq(objection_to(run, "wrong_answer/c.c"),
                     "it scores 30 on secret/b, but wrong_answer/c.c asks for 29");
    write_file("p/data/secret/a/test_group.yaml", "score_aggregation: sum\n");
    expect_refusal(shell("rookjudge verify p"),
                   "a/test_group.yaml: this group needs a \"max_score\"");
    write_file("p/data/secret/a/test_group.yaml",
               "scoring: {score: 20, aggregation: min, require_pass: secret/c}\n");
    expect_refusal(shell("rookjudge verify p"), "not an earlier group");
}

Test(package_rules, a_validators_score_files)
{
    static const char *const rows[][4] = {
        {NEW "type: scoring\n", "", "score.txt 42 30", "30"},
        {NEW "type: scoring\n", "", "score_multiplier.txt 42 0.25", "25"},
        {NEW "type: scoring\n", "", "other 42 0", "100"},
        {NEW "type: scoring\n", "", "score.txt 42 101", "not between 0 and 100"},
        {NEW "type: scoring\n", "", "score.txt 43 1", "it rejected"},
        {NEW "type: scoring\n", "", "score.txt 42 1x", "not one number"},
        {NEW "type: scoring\n", "score_aggregation: pass-fail", "score.txt 42 1",
         "can only pass or fail"},
        {NEW "type: scoring\n", "max_score: unbounded", "score.txt 42 1234.5", "1234.5"},
        {NEW "type: scoring\n", "max_score: unbounded", "score_multiplier.txt 42 1",
         "wrote no score.txt"},
        {"type: scoring\nvalidation: custom score\n", "", "score.txt 42 7.5e0", "7.5"},
        {"type: scoring\nvalidation: custom score\n", "", "other 42 1", "wrote no score.txt"},
        {"validation: custom\n", "", "score.txt 42 1", "can only pass or fail"},
    };
    write_files("a.c", PRINTS("x"), "p/output_validator/v.c",
                "int main(int n, char **v) { char name[99], text[99], path[999]; int status; "
                "fscanf(fopen(v[1], \"r\"), \"%s %d %s\", name, &status, text);\n"
                "  sprintf(path, \"%s%s\", v[3], name); fputs(text, fopen(path, \"w\")); return "
                "status; }\n",
                NULL);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_files("p/problem.yaml", rows[i][0], "p/data/secret/test_group.yaml", rows[i][1],
                    NULL);
        add_case("secret/1", rows[i][2]);
        struct run run = shell("rookjudge grade p a.c --limit time=1 --format json");
        if (strchr(rows[i][3], ' '))
            expect_verdict(run, "JE", rows[i][3]);
        else
            cr_expect_str_eq(format("%g", score_of(run, NULL)), rows[i][3]);
    }
}

Test(package_rules, each_version_has_its_own_table_of_folders)
{
    write_files("p/problem.yaml", QUICK, "p/submissions/accepted/a.c", OBEYS(0),
                "p/submissions/wrong_answer/then_crashes.c", OBEYS(1),
                "p/submissions/time_limit_exceeded/first_wrong.c", OBEYS(2),
                "p/submissions/run_time_error/only_wrong.c", OBEYS(3), "p/submissions/rejected/r.c",
                OBEYS(3), "p/submissions/brute_force/passes.c", OBEYS(0),
                "p/submissions/odd/unchecked.c", OBEYS(0), "p/submissions/accepted/marked.c",
                "// @EXPECTED_RESULTS@: CORRECT, WRONG-ANSWER\n" OBEYS(3), NULL);
    add_case("sample/1", "awwa");
    add_case("secret/1", "artw");
    struct run run = verify();
    cr_expect_str_eq(objection_to(run, "wrong_answer/then_crashes.c"), "none");
    cr_expect_str_eq(objection_to(run, "time_limit_exceeded/first_wrong.c"), "none");
    cr_expect_str_eq(objection_to(run, "accepted/marked.c"), "none");
    cr_expect_str_eq(objection_to(run, "run_time_error/only_wrong.c"),
                     "run_time_error requires RE on some case, and it has none");
    expect_contains(run.err, "odd/unchecked.c is not verified");
    write_file("p/problem.yaml", NEW QUICK);
    run = verify();
    cr_expect_str_eq(objection_to(run, "wrong_answer/then_crashes.c"),
                     "it gets RE on \"secret/1\", but wrong_answer permits only AC and WA");
    expect_contains(objection_to(run, "time_limit_exceeded/first_wrong.c"),
                    "it gets WA on \"sample/1\"");
    expect_contains(objection_to(run, "brute_force/passes.c"), "requires TLE or RE");
    cr_expect_str_eq(objection_to(run, "rejected/r.c"), "none");
    static const char *const formats[] = {"text", "junit", "tap", "markdown", "html"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        expect_contains(shell("rookjudge report run.jsonl --format %s", formats[i]).out,
                        "but wrong_answer permits only AC and WA");
    write_file(
        "p/submissions/submissions.yaml",
        "wrong_answer: {permitted: [AC, WA, RTE]}\ntime_limit_exceeded/*: {permitted: [WA, TLE]}\n"
        "'{odd,rejected}/*.{c,py}':\n  s*t: {required: [WA]}\naccepted/a.c: {message: splendid}\n");
    run = verify();
    cr_expect_str_eq(objection_to(run, "wrong_answer/then_crashes.c"), "none");
    expect_contains(objection_to(run, "time_limit_exceeded/first_wrong.c"),
                    "permits only AC and TLE");
    cr_expect_str_eq(objection_to(run, "rejected/r.c"), "none");
    expect_contains(objection_to(run, "odd/unchecked.c"), "requires WA on some case of s*t");
    expect_contains(objection_to(run, "accepted/a.c"), "to say \"splendid\"");
}

Test(package_rules, filling_memory_past_the_time_limit_suits_either_folder)
{
    const char *fills = "int main(void) { for (;;) ((volatile char *)malloc(4000))[0] = 1; }";
    write_files("p/problem.yaml", NEW "limits: {time_limit: 0.01, memory: 200}\n",
                "p/submissions/accepted/a.c", OBEYS(0), "p/submissions/time_limit_exceeded/a.c",
                fills, "p/submissions/run_time_error/a.c", fills, NULL);
    add_case("secret/1", "a");
    struct run run = verify();
    cr_expect_eq(run.status, 0, "%s", run.out);
}

Test(package_rules, a_solution_that_is_only_just_too_slow_gets_a_warning)
{
    write_files("p/problem.yaml", "limits: {time_limit: 0.1, time_safety_margin: 5}\n",
                "p/submissions/accepted/a.c", OBEYS(0), "p/submissions/time_limit_exceeded/close.c",
                "int main(void) { while (clock() < 200000); puts(\"ok\"); }",
                "p/submissions/time_limit_exceeded/far.c", OBEYS(1), NULL);
    add_case("secret/1", "at");
    struct run run = verify();
    cr_expect_eq(run.status, 0);
    expect_contains(run.err, "p: time_limit_exceeded/close.c is too slow by only a little");
    expect_lacks(run.err, "far.c");
}

Test(package_rules, a_solution_that_ran_out_of_time_gets_no_warning_of_its_margin)
{
    write_files("p/problem.yaml", "limits: {time_limit: 0.1, time_multiplier: 9999}\n",
                "p/submissions/accepted/a.c", OBEYS(0), "p/submissions/accepted/b.c", OBEYS(1),
                NULL);
    add_case("secret/1", "aa");
    add_case("secret/2", "at");
    struct run run = verify();
    expect_contains(run.err, "a.c takes");
    expect_lacks(run.err, "b.c takes");
}
