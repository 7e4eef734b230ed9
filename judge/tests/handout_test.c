/* A handout grades as its suite does, and has no secret. Every secret here has "777" in it. */
#include "judge/handout/handout.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(handout);

/* Returns the starter's results, by the README's own command. */
static struct run hand_out(const char *suite)
{
    struct run run = shell("rm -rf out; rookjudge handout %s -o out", suite);
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_expect_str_empty(shell("grep -rl 777 out; find out -name '*777*'").out);
    cr_expect_str_eq(shell("find out -name '*.y*ml' | wc -l").out, "1\n");
    return shell("cd out && eval \"$(grep ^rookjudge README.md) --format json\"");
}

static void expect_both(const char *suite, const char *work, const char *real, const char *visible)
{
    cr_expect_str_eq(verdicts_of(shell("rookjudge grade %s %s --format json", suite, work), NULL),
                     real);
    cr_expect_str_eq(verdicts_of(shell("rookjudge grade out/*.yaml %s --format json", work), NULL),
                     visible);
}

Test(handout, of_functions_has_their_answers_and_no_reference_or_seed)
{
    write_files("lab.yaml",
                "# 777\nfunction: \"def f(self, points: List[int], k: int) -> int\"\nreference: "
                "r777.c\nheaders: {lab.h: \"\"}\n"
                "cflags: -Wall -Wextra -Werror\nconstraints: {points: {length: 1..3, range: 0..9}, "
                "k: 1..10^10}\n"
                "random: {count: 2, seed: 777, group: late}\ngroups:\n  open: {points: 9}\n  late: "
                "{hidden: true}\n"
                "cases:\n"
                "  - {group: open, input: {points: [1], k: 2}, hint: Add k.}\n  - {group: open, "
                "input: {points: [2], k: 1}, expected: 3}\n"
                "  - {group: open, name: n777, hidden: true, hint: h777, input: {points: [7], k: "
                "7777777777}, expected: 7777777784}\n",
                "r777.c", "long long f(int *p, int n, long long k) { return p[n - n] + k; }\n",
                "mine.c",
                "long long f(int *p, int n, long long k) { return p[n - n] + 1 + 0 * k; }\n", NULL);

    cr_expect_str_eq(verdicts_of(hand_out("lab.yaml"), "solution.py"), "WA WA");
    struct run run = shell("rookjudge grade out/suite.yaml mine.c --format json");
    cr_expect_str_eq(verdicts_of(run, NULL), "WA AC");
    cr_expect_eq(score_of(run, NULL), 3);
    expect_refusal(shell("rookjudge handout lab.yaml -o out"), "out is not empty");
}

Test(handout, a_starter_compiles_in_each_language_and_has_hidden_groups_functions_too)
{
    static const char *const entries[] = {"a.c", "a.cpp", "Solution.java", "a.js", "a.py"};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        write_file("lab.yaml",
                   format("entry: %s\ncflags: -Wall -Wextra -Werror\ngroups:\n"
                          "  a: {function: \"int* f(char** w, int wSize, struct ListNode* head, "
                          "int* returnSize)\"}\n"
                          "  b: {function: \"bool secret(long long n)\", hidden: true}\n"
                          "cases: [{group: a, w: [x], head: [1], expected: [1]}, {group: b, n: "
                          "777, expected: true}]\n",
                          entries[i]));
        const char *verdicts = verdicts_of(hand_out("lab.yaml"), entries[i]);
        cr_expect(same_text(verdicts, "WA") || same_text(verdicts, "SKIP"), "%s: %s", entries[i],
                  verdicts);
        expect_contains(read_file(format("out/%s", entries[i])), "secret(");
    }
    write_file("lab.yaml",
               "functions: [Box* boxCreate(int n), int boxGet(Box* obj), void boxFree(Box* obj)]\n"
               "cases: [{calls: [Box, get], args: [[1], []], expected: [null, 1]}]\n");
    cr_expect_str_eq(verdicts_of(hand_out("lab.yaml"), NULL), "WA");
}

Test(handout, of_a_project_keeps_every_kind_of_demand)
{
    write_files(
        "lab.yaml",
        "build: cc -o main main.c\nrun: ./main\nsources: {.config: \"1\"}\nlimits: {time: 1500ms}\n"
        "groups: {loose: {ignore_case: true}}\ncases:\n  - {group: loose, args: [a b], expected: "
        "OK}\n"
        "  - {expected: \"^o.$\", check: regex, exit: nonzero}\n  - {run: cat d/in .config >o; cat "
        ">b, input: !!binary /wA=, files: {d/in: x},"
        " output_files: {o: x1, b: {file: want}}}\n  - {steps: [{expect: ok}]}\n  - {stderr: "
        "oops}\n  - open\n  - {folder: closed, hidden: true}\n",
        "open/1.in", "\r\n", "open/1.out", "ok\r\n", "closed/1.in", "777", "closed/1.out", "777",
        "mine/main.c", "#include <stdio.h>\n" PRINTS("ok"), NULL);
    write_bytes("want", (struct bytes){"\xff", 2});
    hand_out("lab.yaml");
    expect_both("lab.yaml", "mine", "AC RE AC AC WA AC WA", "AC RE AC AC WA AC");
    expect_contains(read_file("out/suite.yaml"), "limits: {time: 1.5s}");
}

Test(handout, of_tests_that_are_code_takes_whole_files_and_only_their_helpers)
{
    write_files("lab.yaml",
                "tests: [test_open.c, test_more.c]\ncases: [{test: \"*secret\", hidden: true}, "
                "{test: test_one, points: 2}]\n",
                "add.h", "int add(int a, int b);\n", "add.c", "/* 777 */\n" ADD, "test_data.h",
                "enum { N = 777 };\n", "test_open.c",
                "#include <assert.h>\n#include \"add.h\"\nvoid test_one(void) { assert(add(1, 2) "
                "== 3); }\n",
                "test_more.c",
                "#include <assert.h>\n#include \"add.h\"\n#include \"test_data.h\"\nvoid "
                "test_secret(void) { assert(add(N, 0) == N); }\n",
                NULL);
    cr_expect_str_eq(verdicts_of(hand_out("lab.yaml"), NULL), "WA");
    cr_expect_eq(score_of(shell("rookjudge grade out/suite.yaml add.c --format json"), NULL), 2);
    shell("echo 'void test_two(void) { assert(add(0, 0) == 0); }' >>test_more.c");
    struct run run = shell("rookjudge handout lab.yaml -o new");
    expect_refusal(run, "test_more.c:4: the hidden test \"test_secret\" shares this file");
    expect_contains(run.err, "Split it");
    cr_expect_neq(access("new", F_OK), 0);
}

Test(handout, of_a_package_has_its_samples_and_states_the_time_limit)
{
    write_files("p/problem.yaml", "# 777\nvalidator_flags: float_absolute_tolerance 0.5\n",
                "p/data/sample/1.in", "1 2\n", "p/data/sample/1.ans", "3.4\n", "p/data/secret/1.in",
                "777 0\n", "p/data/secret/1.ans", "777\n", "p/submissions/accepted/a.c",
                "/* 777 */" SUM, "mine.c", PRINTS("3"), NULL);
    hand_out("p");
    expect_both("p", "mine.c", "AC WA", "AC");
    expect_contains(read_file("out/problem.yaml"), "time_limit: 1\n");
}

Test(handout, refuses_a_secret_that_comes_along_with_given_files)
{
    write_files(
        "given/ref.py", "print(sum(map(int, input().split())))\n", "given/big.txt",
        "a long hidden input, to be kept\n", "a.yaml",
        "reference: given/ref.py\nchecker: given/check.py\n" ADDING_SUITE, "given/check.py",
        "if False:\n    import ref\n", "b.yaml",
        "sources: [given/.]\ncases: [{expected: a}, {input_file: given/big.txt, hidden: true}]\n",
        NULL);
    write_file(
        "c.yaml",
        "cases: [{files: [given], expected: a}, {input_file: given/big.txt, hidden: true}]\n");
    expect_refusal(shell("rookjudge handout c.yaml"), "big.txt would give away");
    expect_refusal(shell("rookjudge handout a.yaml"),
                   "checker/ref.py would give away the reference");
    expect_refusal(shell("rookjudge handout b.yaml"),
                   "given/big.txt would give away a file of the hidden case 2");
}

Test(handout, of_a_project_refuses_a_solution_but_not_its_copy_of_a_given_file)
{
    write_files("suite.yaml",
                "build: cc *.c\nrun: ./a.out\nsources: [given/.]\nsolutions: known\n" ADDING_SUITE,
                "given/add.c", ADD, "known/accepted/a/add.c", ADD, "known/accepted/a/main.c",
                PRINTS_ADD, NULL);
    cr_expect_eq(shell("rookjudge handout suite.yaml").status, 0);
    write_file("given/draft.c", PRINTS_ADD);
    expect_refusal(shell("rookjudge handout suite.yaml -o other"),
                   "draft.c would give away the solution");
}

Test(handout, lists_every_given_file_and_goes_only_into_a_fresh_folder)
{
    write_files("suite.yaml", "sources: [given/.]\ncases: [{files: [data], expected: a}]\n",
                "data/answers.yaml", "a: 1\n", NULL);
    for (int i = 10; i < 50; i++)
        write_file(format("given/%d.h", i), "");
    struct run run =
        shell("umask 022; rookjudge handout suite.yaml -o ../$(basename $PWD)/new/out");
    expect_contains(run.out, "/49.h\n");
    expect_contains(run.out, "answers.yaml, inside suite.yaml\n");
    cr_expect_str_eq(shell("find new -type d ! -perm 755").out, "");
    expect_refusal(shell("rookjudge handout suite.yaml -o absent/.."), "cannot make the folder");
    expect_refusal(shell("rookjudge handout suite.yaml -o absent/../data/"),
                   "cannot make the folder");
    expect_refusal(shell("rookjudge handout suite.yaml -o absent/../"), "cannot make the folder");
    SCOPED_ERROR(error);
    cr_expect_not(handout_check_folder("", &error));
}
