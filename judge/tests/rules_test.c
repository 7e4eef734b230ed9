/* Verdict rules at their edges. */
#include <math.h>
#include <sys/wait.h>

#include "judge/check/judgement.h"
#include "judge/kinds/kinds.h"
#include "judge/results/expectation.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(rules);

Test(rules, reals_are_close_within_either_tolerance)
{
    const struct text_rules rules = {.absolute_tolerance = 0.1, .relative_tolerance = 0.1};
    cr_expect(reals_are_close(&rules, 0, 0.1) && reals_are_close(&rules, 100, 110));
    cr_expect(reals_are_close(&rules, 0.3, 0.4) && !reals_are_close(&rules, 0.3, 0.4001));
    cr_expect(reals_are_close(&rules, INFINITY, INFINITY));
    cr_expect(!reals_are_close(&rules, INFINITY, 1) && !reals_are_close(&rules, NAN, NAN));
}

static enum verdict verdict_on(struct text_rules rules, const char *expected, const char *got)
{
    SCOPED(judgement_free) struct judgement judgement = {.verdict = VERDICT_AC};
    judge_output(&judgement, &rules, content_of(bytes_of(expected)), content_of(bytes_of(got)));
    return judgement.verdict;
}

Test(rules, only_a_whole_finite_number_is_within_a_tolerance)
{
    const struct text_rules rules = {CHECK_TOKENS, .has_tolerance = true,
                                     .absolute_tolerance = 0.1};
    cr_expect_eq(verdict_on(rules, "1", format("1.%02000d", 1)), VERDICT_AC);
    cr_expect_eq(verdict_on(rules, "1", format("1.%02000dx", 1)), VERDICT_WA);
    cr_expect_eq(verdict_on(rules, "0", format("%02000d", 7)), VERDICT_WA);
    cr_expect_eq(verdict_on(rules, "1", "1-2"), VERDICT_WA);
    cr_expect_eq(verdict_on(rules, "1e999", "2e999"), VERDICT_WA);
}

static const char *verdicts_for(const char *check, const char *type, const char *cases)
{
    const char *prototype = format("%s same(%s a%s)", type, type,
                                   same_text(type, "char**") ? ", int aSize, int* returnSize" : "");
    return verdicts_of(
        grade(format("function: %s\ncheck: %s\ncases: [%s]", prototype, check, cases),
              format("%s { %s return a; }", prototype,
                     strstr(prototype, "aSize") ? "*returnSize = aSize;" : ""),
              ""),
        NULL);
}

Test(rules, the_order_in_a_string_or_a_tree_always_matters)
{
    cr_expect_str_eq(verdicts_for("unordered-deep", "char*", "{a: ab, expected: ba}"), "WA");
    cr_expect_str_eq(
        verdicts_for("unordered-deep", "char**",
                     "{a: [ab, c], expected: [c, ab]}, {a: [ab, c], expected: [c, ba]}"),
        "AC WA");
    cr_expect_str_eq(
        verdicts_for("unordered-deep", "struct TreeNode*", "{a: [1, 2], expected: [2, 1]}"), "WA");
    cr_expect_str_eq(verdicts_for("unordered", "struct ListNode*",
                                  "{a: [1, 2], expected: [2, 1]}, {a: [1, 2], expected: [1]}"),
                     "AC WA");
}

Test(rules, an_array_of_characters_may_be_unordered_but_not_a_list_in_an_array)
{
    static const char *const rows[][3] = {
        {"char*", "{a: [a, b], expected: [b, a]}", "AC"},
        {"struct ListNode**", "{a: [[1, 2]], expected: [[2, 1]]}", "WA"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *prototype =
            format("%s same(%s a, int aSize, int* returnSize)", rows[i][0], rows[i][0]);
        expect_verdict(
            grade(format("function: %s\ncheck: unordered-deep\ncases: [%s]", prototype, rows[i][1]),
                  format("%s { *returnSize = aSize; return a; }", prototype), ""),
            rows[i][2], "");
    }
    expect_lacks(grade("function: char* f(char* a)\ncases: [{a: ab, expected: ba}]",
                       "char *f(char *a) { return a; }", "")
                     .out,
                 "order");
}

Test(rules, a_case_that_states_only_its_exit_leaves_the_output_free)
{
    expect_verdict(grade("cases: [{exit: 0}]", PRINTS("x"), ""), "AC", "");
}

Test(rules, a_fault_is_never_a_grade_and_what_was_not_built_does_not_compile)
{
    SCOPED(judgement_free) struct judgement judgement = {0};
    const struct test_case test = {.has_expected = true};
    struct case_run seen = {.run.artifact = &(struct artifact){.messages = "no such function"}};
    judge_case(&judgement, &(struct suite){.kind = &kind_program}, &test, &seen, "a.c");
    cr_expect_eq(judgement.verdict, VERDICT_CE);
    error_machine(&seen.run.fault, "cannot read the answer");
    judge_case(&judgement, &(struct suite){.kind = &kind_program}, &test, &seen, "a.c");
    cr_expect_eq(judgement.verdict, VERDICT_JE);
    error_free(&seen.run.fault);
}

static enum verdict verdict_on_files(enum score_use use, const char *score, const char *multiplier)
{
    SCOPED(judgement_free) struct judgement judgement = {0};
    const struct checker_result result = {
        .program = &(struct program){.path = "v.c", .convention = CONVENTION_ICPC},
        .run.outcome.usage.status = W_EXITCODE(ICPC_ACCEPTS, 0),
        .score = bytes_of(score),
        .multiplier = bytes_of(multiplier)};
    judge_by_checker(&judgement, &(struct test_case){.points = 1, .score_use = use}, &result,
                     "checker");
    return judgement.verdict;
}

Test(rules, a_validator_gives_one_sane_score_unless_that_is_ignored)
{
    cr_expect_eq(verdict_on_files(SCORE_UP_TO_POINTS, "1", "1"), VERDICT_JE);
    cr_expect_eq(verdict_on_files(SCORE_REQUIRED, "1e16", NULL), VERDICT_JE);
    cr_expect_eq(verdict_on_files(SCORE_IGNORED, "junk", "1"), VERDICT_AC);
}

/* Each case's input tells the solution how to fare. */
static void write_cases(const char *config, const char *names, const char *fates)
{
    shell("rm -rf p");
    write_files("p/problem.yaml", format("limits: {time_limit: 1}\n%s\n", config),
                "p/submissions/accepted/a.c", PRINTS("ok"), "mine.c", OBEYS(0), NULL);
    for (struct bytes rest = bytes_of(names), name; text_next_word(&rest, &name); fates++)
        write_files(format("p/data/%.*s.in", (int)name.size, name.data), format("%c", *fates),
                    format("p/data/%.*s.ans", (int)name.size, name.data), "ok", NULL);
}

static double my_score(void)
{
    return score_of(shell("rookjudge grade p mine.c --format json"), NULL);
}

static int status_as(const char *folder)
{
    write_file(format("p/submissions/%s/mine.c", folder), OBEYS(0));
    return shell("rookjudge verify p; status=$?; rm p/submissions/%s/mine.c; exit $status", folder)
        .status;
}

#define NEW_SCORING "problem_format_version: 2025-09\ntype: scoring"

Test(rules, a_legacy_groups_verdict_is_its_worst_unless_it_says)
{
    write_cases("type: scoring", "secret/1 secret/2", "wr");
    write_file("p/data/testdata.yaml", "on_reject: continue");
    cr_expect_eq(status_as("wrong_answer"), 1);
    write_file("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: first_error");
    cr_expect_eq(status_as("wrong_answer"), 0);
}

Test(rules, an_average_is_of_the_cases_before_a_break)
{
    write_cases("type: scoring", "secret/1 secret/2 secret/3 secret/4", "awaa");
    write_file("p/data/secret/testdata.yaml", "grader_flags: avg");
    cr_expect_eq(my_score(), 0.5);
    write_file("p/data/secret/testdata.yaml", "grader_flags: max\non_reject: continue");
    cr_expect_eq(my_score(), 1);
}

Test(rules, a_pass_fail_problem_counts_cases_and_the_best_score_may_be_the_least)
{
    write_cases("", "secret/1 secret/2", "aa");
    write_file("p/data/testdata.yaml", "accept_score: 7");
    cr_expect_eq(my_score(), 2);
    write_cases("type: scoring\ngrading: {objective: min}", "secret/1", "a");
    write_file("p/data/testdata.yaml", "range: 1 9");
    cr_expect_str_empty(shell("rookjudge verify p").err);
}

Test(rules, groups_of_a_draft_share_what_is_left)
{
    write_cases("problem_format_version: 2023-07-draft\ntype: scoring",
                "secret/a/1 secret/b/1 secret/b/2 secret/c/1", "waaw");
    write_files("p/data/secret/a/test_group.yaml", "max_score: 20",
                "p/data/secret/b/test_group.yaml", "score_aggregation: min",
                "p/data/secret/c/test_group.yaml", "", NULL);
    cr_expect_eq(my_score(), 40);
}

Test(rules, groups_have_to_fit_their_parent)
{
    write_cases(NEW_SCORING, "secret/a/1", "a");
    write_file("p/data/secret/a/test_group.yaml", "max_score: 101");
    expect_refusal(shell("rookjudge verify p"), "worth more together");
    write_files("p/data/secret/a/test_group.yaml", "max_score: 1", "p/data/secret/1.in", "",
                "p/data/secret/1.ans", "", NULL);
    expect_refusal(shell("rookjudge verify p"), "groups or cases, but not both");
}

Test(rules, a_group_is_void_if_what_it_requires_is)
{
    write_cases(NEW_SCORING, "secret/a/1 secret/b/1 secret/c/1", "waa");
    write_files("p/data/secret/a/test_group.yaml", "max_score: 1",
                "p/data/secret/b/test_group.yaml", "max_score: 2\nrequire_pass: secret/a",
                "p/data/secret/c/test_group.yaml", "max_score: 4\nrequire_pass: secret/b", NULL);
    cr_expect_eq(my_score(), 0);
}

Test(rules, what_does_not_compile_scores_nothing_and_meets_no_rule)
{
    write_cases("type: scoring", "secret/1", "a");
    write_files("p/data/testdata.yaml", "reject_score: 3\ngrader_flags: always_accept", "mine.c",
                "(", "p/submissions/accepted/b.c", "(", NULL);
    cr_expect_eq(my_score(), 0);
    cr_expect_eq(shell("rookjudge verify p").status, 1);
}

static bool meets(enum verdict verdict, struct expectation rule)
{
    SCOPED_BUFFER(why);
    struct candidate_result candidate = {.build = VERDICT_AC,
                                         .expectations = {&rule, 1},
                                         .cases = &(struct case_result){verdict, .has_run = true}};
    const struct suite_result suite = {.cases = &(struct case_info){"1", true, .points = 5},
                                       .case_count = 1};
    rule.origin = "the rule";
    const struct summary summary = {.verdict = verdict, .run = 1, .score = 5};
    return expectations_are_met(&suite, &candidate, &summary, &why);
}

Test(rules, our_other_verdicts_count_as_the_formats_own)
{
    const struct expectation crashes = {.permitted = OUTCOME_RTE, .required = OUTCOME_RTE},
                             errs = {.permitted = OUTCOME_WA, .required = OUTCOME_WA};
    cr_expect(meets(VERDICT_MLE, crashes) && meets(VERDICT_RF, crashes) &&
              meets(VERDICT_OLE, crashes));
    cr_expect(meets(VERDICT_OLE, errs) && !meets(VERDICT_MLE, errs) && !meets(VERDICT_JE, errs));
    struct expectation scores = {
        .permitted = OUTCOME_AC, .required = OUTCOME_AC, .has_score = true, .most_score = 9};
    cr_expect(meets(VERDICT_AC, scores));
    scores.least_score = 6;
    cr_expect(!meets(VERDICT_AC, scores));
}
