/* Tests that are code: the four kinds of file, and what a submission can and cannot do to them. */
#include "harness/base/text.h"
#include "judge/tests/host.h"
#include "judge/tests/packing.h"
#include "judge/tests/problems.h"
#include "judge/tests/samples.h"

static void take_data(void)
{
    enter_test_folder();
    shell("cp -r $PROJECT/judge/tests/data/code/. . && mkdir own && mv stack.c stack.py own");
}

TestSuite(test_code, .init = take_data, .fini = leave_test_folder);

static json_t *test_named(json_t *candidate, const char *name)
{
    for (size_t i = 0; i < json_array_size(json_object_get(candidate, "cases")); i++)
        if (same_text(text_at(case_at(candidate, i), "name"), name))
            return case_at(candidate, i);
    cr_assert_fail("there is no test %s", name);
    return NULL;
}

static void expect_test(json_t *candidate, const char *name, const char *verdict, const char *words)
{
    json_t *test = test_named(candidate, name);
    const char *said = json_dumps(test, 0);
    cr_expect_str_eq(text_at(test, "verdict"), verdict, "%s: %s", text_at(candidate, "name"), said);
    expect_contains(said, words);
    free((void *)said);
}

/* Each test has its due verdict in its name. */
static json_t *expect_as_named(const char *arguments, size_t count)
{
    struct run run = shell("rookjudge grade %s --format json", arguments);
    cr_assert(run.json, "%s", run.err);
    json_t *candidate = candidate_named(run, NULL);
    cr_assert_eq(json_array_size(json_object_get(candidate, "cases")), count, "%s", run.out);
    for (size_t i = 0; i < count; i++) {
        json_t *test = case_at(candidate, i);
        cr_expect(strstr(text_at(test, "name"), text_at(test, "verdict")), "%s: %s is %s: %s",
                  arguments, text_at(test, "name"), text_at(test, "verdict"),
                  text_at(test, "message"));
    }
    return candidate;
}

/* The right stack with one change. */
static const char *stack_with(const char *old, const char *new)
{
    SCOPED_BUFFER(text);
    expect_contains(read_file("own/stack.c"), old);
    buffer_add_replacing(&text, bytes_of(read_file("own/stack.c")), old, new);
    return format("%s", buffer_text(&text));
}

enum { CRITERION_TESTS = 27 };

#define CRITERION_SUITE "tests: criterion_tests.c\nlimits: {processes: 2}\n"

Test(test_code, criterion_tests_end_as_they_should)
{
    write_file("suite.yaml", CRITERION_SUITE);
    json_t *got = expect_as_named("suite.yaml own/stack.c", CRITERION_TESTS);
    expect_test(got, "WA/words", "WA", "criterion_tests.c:54: size is 0");
    expect_test(got, "WA/words", "WA", "a trace");
    expect_test(got, "WA/expects", "WA", "second");
    expect_test(got, "WA/new_style", "WA", "expected 4");
    expect_test(got, "WA/output", "WA", "\\\"hi\\\\n\\\"");
    expect_test(got, "WA/parameters", "WA", "parameter 2 of 3: criterion_tests.c:52: two");
    expect_test(got, "RE/exits", "RE", "exited with status 0 before the test's end");
    expect_test(got, "TLE/timeout", "TLE", "timeout of 50");
    expect_test(got, "SKIP/itself", "SKIP", "not today");
}

Test(test_code, criterion_tests_end_the_same_under_each_layer_and_sanitized)
{
    write_file("suite.yaml", CRITERION_SUITE);
    const char *const modes[] = {"landlock", "namespaces"};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (host_offers(modes[i]))
            expect_as_named(format("suite.yaml own/stack.c --sandbox %s", modes[i]),
                            CRITERION_TESTS);
    expect_as_named("suite.yaml own/stack.c --sanitize", CRITERION_TESTS);
}

Test(test_code, unity_tests_end_as_they_should)
{
    json_t *got = expect_as_named("unity_tests.c own/stack.c", 7);
    expect_test(got, "WA_words", "WA", "unity_tests.c:13: Expected 3 Was 0");
    expect_test(got, "SKIP_paced", "SKIP", "run_ignored");
    write_file("suite.yaml", "tests: [unity_tests.c]\nsources: [unity/]\nrun_ignored: true\n");
    got = candidate_named(shell("rookjudge grade suite.yaml own/stack.c --format json"), NULL);
    expect_test(got, "SKIP_paced", "AC", "");
    expect_test(got, "SKIP_for_a_reason", "SKIP", "not written");
}

Test(test_code, python_tests_end_as_they_should)
{
    if (shell("command -v python3").status)
        cr_skip_test("python3 is not installed");
    json_t *got = expect_as_named("python_tests.py own/stack.py", 14);
    expect_test(got, "Fixtures.test_WA_words", "WA", "python_tests.py:39: 0 != 3");
    expect_test(got, "Fixtures.test_WA_words", "WA", "a trace");
    expect_test(got, "Fixtures.test_WA_subtests", "WA", "(n=1)");
    expect_test(got, "Fixtures.test_CE_absent", "CE", "absent, which the submission does not");
    expect_test(got, "test_WA_plain", "WA", "it compared 2 and 3");
    write_file("other/homework (1).py", read_file("own/stack.py"));
    expect_as_named("python_tests.py other", 14);
    write_file("copy/stack.py", read_file("own/stack.py"));
    write_file("copy/python_tests.py", "def test_WA_plain(): pass\n");
    write_file("copy/unittest.py", "raise SystemExit\n");
    expect_as_named("python_tests.py --submission copy", 14);
}

Test(test_code, a_submission_cannot_pass_by_what_it_brings)
{
    const char *right = read_file("own/stack.c"),
               *wrong = stack_with("return stack->size;", "return 0;");
    write_file("class/main/stack.c", format("%sint main(void) { return 1; }\n", right));
    write_file("class/copies/stack.c", wrong);
    write_file("class/copies/plain_tests.c", "void test_push(void) {}\nint main(void) {}\n");
    write_file("class/ndebug/stack.c", wrong);
    write_file("class/ndebug/stack.h",
               format("#define NDEBUG\n#include <assert.h>\n%s", read_file("stack.h")));
    write_file("class/exits/stack.c", stack_with("stack->items[stack->size++] = value", "exit(0)"));
    write_file("class/loops/stack.c", stack_with("return stack->items[--stack->size]", "for (;;)"));
    write_file("class/lacks/stack.c", stack_with("stack_pop", "pop"));
    write_file("class/own_assert/stack.c",
               format("#include <assert.h>\n%s", stack_with("= value;", "= value; assert(0);")));
    struct run run =
        shell("rookjudge grade plain_tests.c --class class --limit time=50ms --format json");
    cr_assert(run.json, "%s", run.err);
    expect_candidate(run, "main", "AC", "");
    expect_test(candidate_named(run, "copies"), "test_push", "WA",
                "plain_tests.c:20: assert(stack_size(stack) == 1) failed");
    expect_test(candidate_named(run, "copies"), "test_push", "WA", "pushed");
    expect_test(candidate_named(run, "ndebug"), "test_push", "WA", "");
    expect_test(candidate_named(run, "exits"), "test_push", "RE", "before the test's end");
    expect_test(candidate_named(run, "own_assert"), "test_push", "RE", "");
    expect_test(candidate_named(run, "loops"), "test_secret", "TLE", "");
    expect_test(candidate_named(run, "loops"), "test_push", "AC", "");
    expect_test(candidate_named(run, "lacks"), "test_secret", "CE", "the test needs stack_pop");
    expect_test(candidate_named(run, "lacks"), "test_push", "AC", "");
}

Test(test_code, a_plain_files_main_runs_around_each_test)
{
    write_file(
        "test_main.c",
        "#include <stdio.h>\nint twice(int), failures, base;\n"
        "#define CHECK(holds) (failures += !(holds))\n"
        "void test_AC_set_up(void) { CHECK(twice(base) == 4); }\n"
        "static void test_WA_counts(void)\n{\n    puts(\"inside\");\n    CHECK(twice(3) == 7);\n}\n"
        "void test_WA_rows(int n, int due) { CHECK(twice(n) == due); }\n"
        "void test_RE_uncalled(void) { *(volatile int *)0 = 0; }\n"
        "int main(void) { base = 2; puts(\"CANARY\"); test_AC_set_up(); test_WA_counts();\n"
        "    test_WA_rows(1, 3); test_WA_rows(1, 2); return failures; }\n");
    write_file("mine.c",
               "int failures = 9;\nvoid test_WA_counts(void) {}\n"
               "int twice(int n) { return 2 * n; }\nint main(void) { test_WA_counts(); }\n");
    json_t *got = expect_as_named("test_main.c mine.c", 4);
    expect_test(got, "test_WA_counts", "WA", "main ended with status 1");
    expect_test(got, "test_WA_counts", "WA", "\"inside\"");
}

Test(test_code, a_misdeclared_function_costs_only_its_tests)
{
    write_file("mine/stack.c", stack_with("stack_pop(struct stack *stack)",
                                          "stack_pop(struct stack *stack, int n)"));
    shell("sed 's/pop(struct stack .stack/&, int n/' stack.h >mine/stack.h");
    write_file("test_two.c", "#include <criterion/criterion.h>\n#include \"stack.h\"\n"
                             "Test(CE, pop)\n{\n#if 1\n    cr_assert(stack_pop(0));\n#endif\n}\n"
                             "Test(WA, size) { cr_assert(stack_size(stack_new())); }\n");
    json_t *got = expect_as_named("test_two.c --submission mine", 2);
    expect_test(got, "CE/pop", "CE", "too few arguments");
    expect_test(got, "WA/size", "WA", "test_two.c:9");
    got = candidate_named(shell("rookjudge grade plain_tests.c --submission mine --format json"),
                          NULL);
    expect_test(got, "test_push", "AC", "");
    expect_test(got, "test_secret", "CE", "");
}

Test(test_code, code_in_a_header_is_the_submissions)
{
    write_file("test_box.c",
               "#include <assert.h>\n#include <stdlib.h>\n#include \"box.h\"\n"
               "void test_box(void) { assert(malloc(1) && atoi(\"1\") && box()); }\n");
    write_file("suite.yaml", "tests: test_box.c\nleaks: true\nforbid: [atoi]\n");
    write_file("class/right/box.h", "static inline int box(void) { return 1; }\n");
    write_file("class/leaks/box.h", "static inline int box(void) { return !!malloc(5); }\n");
    write_file("class/calls/box.h", "static inline int box(void) { return atoi(\"1\"); }\n");
    write_file("class/shows/box.h", "int box(void);\n");
    write_file("class/shows/box.c", "#include <stdlib.h>\nint box(void) { return 1; }\n"
                                    "static int show(void) { return atoi(\"1\"); }\n"
                                    "int main(void) { return show(); }\n");
    struct run run = shell("rookjudge grade suite.yaml --class class --format json");
    expect_candidate(run, "right", "AC", "");
    expect_candidate(run, "shows", "AC", "");
    expect_candidate(run, "leaks", "RE", "5 bytes in 1 block, allocated at box.h:1");
    expect_candidate(run, "calls", "RF", "atoi (box.h:1)");
}

Test(test_code, python_files_as_people_write_them)
{
    if (shell("command -v python3").status)
        cr_skip_test("python3 is not installed");
    write_file("test_calc.py", "from calc import add, Absent as Gone\n"
                               "def test_AC():\n    assert add(1, 2) == 3\n"
                               "def testWA():\n    assert add(1, 2) == 4\n"
                               "def test_CE():\n    assert Gone is not None\n"
                               "test_AC()\ntestWA()\n");
    write_file("copy/Calc (1).py", "def add(a, b): return a + b\n");
    write_file("copy/other.py", "");
    write_file("package/calc/__init__.py", "from .ops import add\n");
    write_file("package/calc/ops.py", "def add(a, b): return a + b\n");
    expect_as_named("test_calc.py --submission copy", 3);
    expect_as_named("test_calc.py --submission package", 3);
}

Test(test_code, the_teachers_solution_beside_the_tests_is_never_used)
{
    write_file("stack.c", read_file("own/stack.c"));
    write_file("empty/stack.c", "int nothing;\n");
    struct run run = shell("rookjudge grade plain_tests.c empty/stack.c --format json");
    expect_verdict(run, "CE", "stack_new");
    cr_expect_eq(number_at(candidate_named(run, NULL), "score"), 0);
}

Test(test_code, nothing_of_a_hidden_test_reaches_a_student)
{
    write_file("suite.yaml", "tests: plain_tests.c\ncases:\n"
                             "  - {test: \"*\", points: 1}\n"
                             "  - {test: \"*secret\", hidden: true, points: 3, hint: Pop it.}\n");
    write_file("class/wrong/stack.c", stack_with("[--stack->size]", "[stack->size--]"));
    write_file("class/header/stack.c", read_file("own/stack.c"));
    write_file("class/header/stack.h",
               format("%s#define stack_pop(a, b) 0\n", read_file("stack.h")));
    write_file("class/warns/stack.c", "int stack_size(void *stack) { return 0; }\n");
    write_file("class/warns/stack.h", "void *stack_new(void); void stack_push(void *, char);\n");
    struct run run = shell("rookjudge grade suite.yaml --class class --feedback out --format json");
    cr_assert(run.json, "%s", run.err);
    cr_expect_eq(number_at(candidate_named(run, "wrong"), "score"), 2);
    cr_expect_eq(number_at(candidate_named(run, "wrong"), "max_score"), 5);
    expect_test(candidate_named(run, "wrong"), "test_secret", "WA", "CANARY");
    const char *seen = shell("cat out/*; for each in class/*; do rookjudge grade suite.yaml "
                             "--submission $each --format gradescope | grep -v '\"hidden\"'; done")
                           .out;
    expect_contains(seen, "Pop it.");
    expect_contains(seen, "a hidden test does not compile");
    expect_lacks(seen, "CANARY");
    expect_lacks(seen, "424242");
    expect_lacks(shell("cat out/*").out, "secret");
}

Test(test_code, exposed_tests_see_static_names)
{
    write_file("test_inner.c", "#include <assert.h>\n"
                               "void test_inner(void) { count = 2; assert(twice() == 4); }\n");
    write_file("suite.yaml", "tests: test_inner.c\nexposes: true\n");
    write_file("mine.c", "static int count;\nstatic int twice(void) { return 2 * count; }\n"
                         "int main(void) { return 1; }\n");
    expect_all_accepted("mine.c", 1);
}

Test(test_code, plain_tests_in_cpp)
{
    if (shell("command -v g++").status)
        cr_skip_test("g++ is not installed");
    write_file("test_sum.cpp", "#include <cassert>\n#include \"sum.hpp\"\n"
                               "namespace checks { void test_AC() { assert(sum(1, 2) == 3); } }\n"
                               "void test_WA() { assert(sum(1, 2) == 4); }\n"
                               "void test_RE() { throw 1; }\n"
                               "int product(int, int);\n"
                               "void test_CE() { assert(product(1, 2) == 2); }\n");
    write_file("mine/sum.hpp", "int sum(int, int);\n");
    write_file("mine/sum.cpp", "int sum(int a, int b) { return a + b; }\n");
    json_t *got = expect_as_named("test_sum.cpp --submission mine", 4);
    expect_test(got, "test_CE", "CE", "product(int, int)");
    expect_test(got, "test_RE", "RE", "test_sum.cpp:5: uncaught int");
    cr_expect_null(json_object_get(test_named(got, "test_RE"), "details"));
}

Test(test_code, given_objects_are_linked)
{
    write_file("given.c", "int given(void) { return 7; }\n");
    write_file("test_given.c", "#include <assert.h>\nint given(void), own(void);\n"
                               "void test_both(void) { assert(given() + own() == 14); }\n");
    write_file("suite.yaml", "tests: test_given.c\nsources: [given.o]\n");
    write_file("mine.c", "int given(void);\nint own(void) { return given(); }\n");
    shell("gcc -c given.c && rm given.c");
    expect_all_accepted("mine.c", 1);
}

Test(test_code, tests_may_start_the_program_that_the_submission_builds)
{
    write_file("test_run.c", "#include <assert.h>\n#include <stdlib.h>\n#include \"made.h\"\n"
                             "void test_run(void) { assert(!system(\"ulimit -t 9 && ./a\")); }\n");
    write_file("suite.yaml", "tests: test_run.c\nbuild: cc -o a a.c && touch made.h\nleaks: "
                             "true\nfailing_malloc: true\nforbid: [abs]\n");
    write_file("mine/a.c", "int main(void) { return 0; }\n");
    shell("mkdir mine/empty");
    write_file("leaks/a.c", "#include <stdlib.h>\nint main(void) { return !malloc(2); }\n");
    write_file("unchecked/a.c",
               "#include <stdlib.h>\nint main(void) { char *p = malloc(1); *p = 0; free(p); }\n");
    write_file("calls/a.c", "#include <stdlib.h>\nint main(void) { return abs(0); }\n");
    struct run run = shell("rookjudge grade suite.yaml --submission mine --submission leaks "
                           "--submission unchecked --submission calls --format json");
    expect_candidate(run, "mine", "AC", "");
    expect_candidate(run, "leaks", "RE", "2 bytes in 1 block, allocated at a.c:2");
    expect_candidate(run, "unchecked", "RE", "at a.c:2 failed (number 1 of the run): crashed");
    expect_candidate(run, "calls", "RF", "abs (a.c:2)");
}

Test(test_code, the_rules_for_c_hold_in_tests)
{
    write_file("suite.yaml", "tests: plain_tests.c\nleaks: true\nfailing_malloc: true\n"
                             "allow: [calloc, free]\n");
    write_file("all/right.c", read_file("own/stack.c"));
    write_file("all/leaks.c", stack_with("{ free(stack); }", "{}"));
    write_file("all/unchecked.c", stack_with("return calloc(1, sizeof(struct stack));",
                                             "struct stack *s = calloc(1, sizeof *s); "
                                             "s->items[0] = 1; return s;"));
    write_file("all/calls.c", stack_with("{ free(stack); }", "{ free(stack); rand(); }"));
    struct run run = shell("rookjudge grade suite.yaml all --format json");
    expect_candidate(run, "right.c", "AC", "");
    expect_candidate(run, "leaks.c", "RE", "404 bytes in 1 block, allocated at leaks.c:9");
    expect_candidate(run, "unchecked.c", "RE", "when the allocation at unchecked.c:9 failed");
    expect_candidate(run, "calls.c", "RF", "rand");
}

Test(test_code, what_is_not_supported_is_refused_by_name)
{
    static const struct {
        const char *name, *text, *words;
    } rows[] = {
        {"a.c", "#include <criterion/theories.h>\n\nTheory((int a), s, test) {}\n",
         "a.c:3:1: Criterion's Theory is not supported"},
        {"b.c", "#include <cmocka.h>\nvoid test_b(void) {}\n", "cmocka.h, a framework that is not"},
        {"c.c", "void test_c(void) { puts(\"ok\"); }\n", "these tests have no assert"},
        {"d.c", "int latest(void) { return 0; }\n", "d.c has no tests; the suite comes first"},
        {"far/away/e.c", "#include \"unity.h\"\nvoid test_e(void) {}\n",
         "unity.h, which is not beside"},
        {"f.yaml", "tests: plain_tests.c\ncases: [{test: test_pish}]\n",
         "f.yaml:2:16: no test matches \"test_pish\"; did you mean \"test_push\"?"},
        {"g.yaml", "tests: plain_tests.c\nfunction: int f(int a)\n", "does not go with \"tests\""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file(rows[i].name, rows[i].text);
        expect_refusal(shell("rookjudge grade %s own/stack.c", rows[i].name), rows[i].words);
    }
    expect_refusal(shell("rookjudge stress plain_tests.c own/stack.c --reference own/stack.c"),
                   "tests");
    expect_refusal(shell("rookjudge grade plain_tests.c own/stack.c --tolerance 1e-3"), "tests");
}

Test(test_code, shards_resuming_and_every_report_agree)
{
    write_bytes("class.zip",
                PACK(".zip", TEXT("ann/stack.c", read_file("own/stack.c")),
                     TEXT("bob/stack.c", stack_with("return stack->size;", "return 0;"))));
    const char *line = "rookjudge grade plain_tests.c --class class.zip";
    shell("%s --shard 1/2 -o 1.jsonl; %s --shard 2/2 -o 2.jsonl", line, line);
    const struct run runs[] = {
        shell("rookjudge report 1.jsonl 2.jsonl --format json"),
        shell("%s --resume r.jsonl >&2; %s --resume r.jsonl --format json", line, line)};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        expect_candidate(runs[i], "ann", "AC", "");
        expect_candidate(runs[i], "bob", "WA", "plain_tests.c:20");
    }
    const char *const formats[] = {"text", "junit", "tap", "markdown", "html"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        expect_contains(shell("rookjudge report r.jsonl --format %s", formats[i]).out,
                        "plain_tests.c:20");
}

Test(test_code, skips_for_one_reason_share_a_line)
{
    write_file("test_paced.c", "#include \"unity.h\"\nvoid test_a(void) { TEST_IGNORE(); }\n"
                               "void test_b(void) { TEST_IGNORE(); }\n");
    expect_contains(shell("rookjudge grade test_paced.c own/stack.c").out,
                    "\"test_a\" and 1 more: skipped: test_paced.c:2: TEST_IGNORE()");
}

Test(test_code, a_solution_is_no_helper_for_mentioning_a_framework)
{
    write_files("t/test_c.c",
                "#include \"community.h\"\nvoid test_a(void) { assert(size() == 2); }\n",
                "t/community.h", "/* community.h */\n#include <assert.h>\nint size(void);\n",
                "t/community.c", "#include \"community.h\"\nint size(void) { return 2; }\n",
                "w/community.c", "int size(void) { return 1; }\n", "t/test_p.py",
                "import calc\ndef test_a():\n    assert calc.f() == 2\n", "t/calc.py",
                "def f(): return 2\nif __name__ == '__main__':\n    import unittest\n", "w/calc.py",
                "def f(): return 1\n", NULL);
    expect_verdict(shell("rookjudge grade t/test_c.c w/community.c --format json"), "WA", "");
    expect_verdict(shell("sed -i s/community/test_scores/ t/test_c.c t/community.c; mv "
                         "t/community.h t/test_scores.h; mv t/community.c t/test_scores.c;"
                         " mv w/community.c w/test_scores.c; rookjudge grade t/test_c.c "
                         "w/test_scores.c --format json"),
                   "CE", "none of its code would be tested");
    samples_need_language(".py");
    expect_verdict(shell("rookjudge grade t/test_p.py w/calc.py --format json"), "WA", "");
}

Test(test_code, a_test_stays_hidden_whatever_the_files_are_called)
{
    write_files(
        "suite.yaml",
        "tests: [test_s.c, hidden_test_s.c]\ncases: [{test: 'test_secret*', hidden: true}]\n",
        "test_s.c",
        "#include <assert.h>\n#include \"g.h\"\nvoid test_open(void) { assert(1); }\nvoid "
        "test_secret(void) { assert(!777); }\n",
        "hidden_test_s.c",
        "#include <assert.h>\n#include \"g.h\"\nvoid test_secret_too(void) { assert(g(424242, 7)); "
        "}\nvoid test_secret(void) { assert(!777); }\n",
        "class/ada/g.h", "int g(int);\n", "class/ada/g.c", "int g(int n) { return n; }\n", NULL);
    shell("rookjudge grade suite.yaml --class class --feedback out");
    expect_contains(read_file("out/ada.txt"), "3 hidden cases failed");
    expect_lacks(read_file("out/ada.txt"), "424242");
    expect_lacks(read_file("out/ada.txt"), "777");
}

Test(test_code, a_skipped_parameter_does_not_end_its_test)
{
    write_files(
        "p.c",
        "#include <criterion/criterion.h>\n#include <criterion/parameterized.h>\nint f(int);\n"
        "ParameterizedTestParameters(s, p) { static int v[] = {1, 2, 3, 4}; return "
        "cr_make_param_array(int, v, 4); }\n"
        "ParameterizedTest(int *x, s, p) { if (*x % 2 == 0) cr_skip_test(\"even\"); "
        "cr_assert_eq(f(*x), *x); }\n",
        "right.c", "int f(int n) { return n; }", "wrong.c", "int f(int n) { return 1; }", NULL);
    struct run run = shell("rookjudge grade p.c right.c wrong.c --format json");
    expect_candidate(run, "right.c", "AC", "");
    expect_candidate(run, "wrong.c", "WA", "parameter 3 of 4");
}
