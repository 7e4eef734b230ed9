/* Finding, shrinking and saving a failing input. */
#include "judge/analysis/shrink.h"
#include "judge/grading/load.h"
#include "judge/suite/generate/generate.h"
#include "judge/suite/yaml/write.h"
#include "judge/tests/fixtures.h"

SUITE_IN_FOLDER(stress);

static struct run stress(const char *suite, const char *reference, const char *source,
                         const char *options)
{
    write_file("suite.yaml", format("%sreference: reference.c\n", suite));
    write_file("reference.c", reference);
    write_file("solution.c", source);
    return shell("rookjudge stress suite.yaml solution.c --seed 1 --budget 60 --format json %s",
                 options);
}

Test(stress, ignoring_bishops_takes_three_pieces_to_show)
{
    for (int seed = 1; seed <= 3000; seed += 1000) {
        struct run run = shell("rookjudge stress $PROJECT/cases/rook.yaml "
                               "$PROJECT/solutions/rook/wrong_answer/ignores_bishops.c "
                               "--seed %d --budget 60 --format json",
                               seed);
        const char *board = json_at(run, "counterexample", "input");
        size_t counts[128] = {0};
        for (const char *square = strchr(board, '['); square && *square; square++)
            counts[*square & 127]++;
        cr_expect(counts['R'] == 1 && counts['B'] == 1 && counts['p'] == 1 && counts['.'] == 61,
                  "%s", board);
        cr_expect_str_eq(json_at(run, "counterexample", "expected"), "0");
        cr_expect_str_eq(json_at(run, "counterexample", "got"), "1");
        cr_expect_eq(run.status, 1);
    }
}

Test(stress, keeps_the_kind_of_failure_and_can_be_repeated)
{
    const char *suite = DOUBLING "constraints: {n: 1..1000000}\n";
    const char *source = "int twice(int n) { assert(n < 50); return 0; }";
    struct run run = stress(DOUBLING "constraints: {n: {min: 1, max: 1000000}}\n", DOUBLES,
                            "int twice(int n) { return n < 4711 ? 2 * n : 0; }", "");
    cr_expect_str_eq(json_at(run, "counterexample", "input"), "{\"n\":4711}");
    run =
        stress(suite, DOUBLES, source, format("--seed %s", json_at(run, "stress", "failing_seed")));
    expect_verdict(run, "RE", "assertion");
    cr_expect_str_eq(json_at(run, "counterexample", "input"), "{\"n\":50}");
    cr_expect_str_eq(json_at(run, "stress", "inputs"), "1");
}

Test(stress, a_right_solution_uses_up_the_budget)
{
    struct run run = stress(DOUBLING, DOUBLES, DOUBLES, "--budget 2s");
    cr_expect_eq(run.status, 0);
    expect_verdict(run, "AC", "");
    cr_expect_null(json_object_get(candidate_named(run, NULL), "counterexample"));
    expect_verdict(stress(DOUBLING, DOUBLES, "int twice(", ""), "CE", "error");
    write_file("plain.yaml", DOUBLING DOUBLING_CASES);
    expect_refusal(shell("rookjudge stress plain.yaml solution.c"), "has no \"reference\"");
}

Test(stress, works_with_the_sanitizer)
{
    struct run run =
        stress("function: int f(int* a, int aSize)\n", "int f(int* a, int n) { return 0; }",
               "int f(int* a, int n) {\n    return n > 2 && a[n] == 12345;\n}\n", "--sanitize");
    expect_verdict(run, "RE", "solution.c:2: heap-buffer-overflow");
    cr_expect_str_eq(json_at(run, "counterexample", "input"), "{\"a\":[0,0,0]}");
}

Test(stress, shows_the_smallest_of_a_generators_failing_inputs)
{
    write_file("letters.c", "int main(int c, char **v) { for (int i = 9 - atoi(v[1]) % 10; i >= 0; "
                            "i--) putchar('x'); }");
    struct run run = stress(
        "generator: letters.c\n", "int main(void) { puts(\"ok\"); }",
        "int main(void) { char s[20]; scanf(\"%s\", s); puts(strlen(s) < 4 ? \"ok\" : \"no\"); }",
        "");
    cr_expect_str_eq(json_at(run, "counterexample", "input"), "\"xxxx\"");
    cr_expect_str_eq(json_at(run, "counterexample", "got"), "\"no\\n\"");
}

Test(stress, save_adds_the_case_once_and_it_closes_the_hole)
{
    const char *head =
        "# About.\n" DOUBLING "constraints: {n: 0..9}\ncases:\n- {n: 2, expected: 4} # easy\n";
    const char *suite = format("%s\n# Trusted.\n", head);
    cr_expect_eq(stress(suite, DOUBLES, ADDS_ONE, "--save").status, 1);
    expect_contains(read_file("suite.yaml"), format("%s- name: stress seed ", head));
    expect_contains(read_file("suite.yaml"), "\n\n# Trusted.\nreference: reference.c\n");
    const char *saved = read_file("suite.yaml");
    expect_contains(shell("rookjudge stress suite.yaml solution.c --seed 1 --save").err,
                    "has it already");
    cr_expect_str_eq(read_file("suite.yaml"), saved);
}

Test(stress, a_saved_case_joins_the_group_whose_function_it_calls)
{
    const char *suite = "groups: {doubling: {points: 10, function: int twice(int group)}}\n"
                        "constraints: {group: 0..9}\n"
                        "cases:\n- {group: doubling, input: {group: 1}, expected: 2}\n";
    struct run run = stress(suite, DOUBLES, ADDS_ONE, "--save");
    cr_expect_eq(run.status, 1, "%s", run.err);
    expect_contains(read_file("suite.yaml"), "  group: doubling\n  input:\n    group: 0\n");
    run = shell("rookjudge grade suite.yaml solution.c --format json");
    cr_expect_eq(number_at(candidate_named(run, NULL), "score"), 5);
}

#define LONG_ARRAY \
    "function: int f(int* a, int aSize)\nconstraints: {a: {length: 1..10^5, range: 0..10^9}}\n"

Test(stress, tries_the_greatest_length_and_shrinks_a_long_input)
{
    stress(LONG_ARRAY, "int f(int* a, int n) { return 0; }",
           "int f(int* a, int n) { return n > 99000; }",
           "--seed 127 --save --format text >out.txt");
    expect_contains(read_file("out.txt"), "Found in 1 input");
    expect_contains(read_file("out.txt"), "It is now in suite.yaml.\n");
    expect_lacks(read_file("out.txt"), "time ran out");
    cr_expect_str_eq(shell("grep ' a: \\[' suite.yaml | tr -cd 0-9 | wc -c").out, "99001\n");
}

Test(stress, a_slow_input_is_kept_well_past_the_limit)
{
    struct run run =
        stress(DOUBLING "constraints: {n: 0..1}\nlimits: {time: 100ms}\n", DOUBLES,
               "int twice(int n) { while (clock() < (n ? 900 : 130) * 1000); return 2 * n; }", "");
    expect_verdict(run, "TLE", "100 ms");
    cr_expect_str_eq(json_at(run, "counterexample", "input"), "{\"n\":1}");
}

Test(stress, a_real_number_loses_its_needless_decimals)
{
    struct run run = stress("function: int f(double x)\nconstraints: {x: 0..1}\n",
                            "int f(double x) { return 0; }",
                            "int f(double x) { return x > 0.35 && x < 0.45; }", "--format text");
    expect_contains(run.out, "    x: 0.4\n");
}

Test(stress, draws_nodes_where_the_written_cases_name_nodes)
{
#define PICKS "int f(struct TreeNode* root, struct TreeNode* p, struct TreeNode* q)"
    struct run run =
        stress("function: " PICKS "\nconstraints: {root: {length: 2..9, distinct: true}}\n"
               "cases: [{root: [1, 2], p: 1, q: 2}]\n",
               PICKS "{ return 0; }", PICKS "{ return root->left == q; }", "");
    expect_verdict(run, "WA", "expected 0, got 1");
    expect_lacks(json_at(run, "counterexample", "input"), "\"q\":[");
}

Test(stress, random_cases_that_would_fill_memory_are_refused)
{
    write_file("reference.c", "int f(int* a, int n) { return 0; }");
    expect_refusal(
        grade(LONG_ARRAY "reference: reference.c\nrandom: 200000\n", read_file("reference.c"), ""),
        "limit of 1 GiB");
}

/* The shrinker alone, against a rule in place of a candidate. */

static const char *last_accepted;
static bool (*rule)(const char *yaml);

static bool follows_rule(void *context, struct bytes input)
{
    SCOPED_BUFFER(yaml);
    yaml_write_case(&yaml, context, &(struct test_case){.input = input}, CASE_ON_ONE_LINE, 0);
    bool fails = rule(buffer_text(&yaml));
    if (fails)
        last_accepted = format("%s", buffer_text(&yaml));
    return fails;
}

static bool has_seven(const char *yaml)
{
    return strstr(yaml, "[7") || strstr(yaml, " 7") || strstr(yaml, "\"z") || strstr(yaml, "z\"") ||
           strstr(yaml, "true");
}

Test(stress, shrinks_every_type)
{
    static const struct {
        const char *suite, *least;
    } types[] = {
        {"function: int f(int* x, int xSize)\nconstraints: {x: {range: 0..9}}", "{x: [7]}"},
        {"function: int f(int* x, int xSize)\nconstraints: {x: {range: 0..9, length: 3..9, sorted: "
         "true, distinct: true}}",
         "{x: [0, 1, 7]}"},
        {"function: int f(int** x, int xSize, int* xColSize)\nconstraints: {x: {range: 0..9}}",
         "{x: [[7]]}"},
        {"function: int f(unsigned long long x)\nconstraints: {x: 5..9}", "{x: 7}"},
        {"function: int f(double* x, int xSize)\nconstraints: {x: {range: 1..7.9}}", "{x: [7.0]}"},
        {"function: int f(bool* x, int xSize)", "{x: [true]}"},
        {"function: int f(char* x)\nconstraints: {x: {alphabet: xyz}}", "{x: \"z\"}"},
        {"function: int f(char** x, int xSize)\nconstraints: {x: {alphabet: xyz}}", "{x: [\"z\"]}"},
        {"function: int f(struct ListNode** x, int xSize)\nconstraints: {x: {range: 0..9}}",
         "{x: [[7]]}"},
        {"function: int f(struct TreeNode* x)\nconstraints: {x: {range: 0..9}}", "{x: [7]}"},
        {"function: int f(struct Node* x)\nnode: n-ary-tree\nconstraints: {x: {range: 0..9}}",
         "{x: [7]}"},
        {"function: int f(struct Node* x)\nnode: random-list\nconstraints: {x: {range: 0..9, "
         "length: 1..6}}",
         "{x: [[7, null]]}"},
        {"function: int f(struct Node* x)\nnode: multilevel-list\nconstraints: {x: {range: 0..9}}",
         "{x: [7]}"},
        {"functions: [Box* boxCreate(), 'void boxPut(Box* obj, int x)']\nconstraints: {x: 0..9}",
         "{calls: [Box, put], args: [[], [7]]}"},
        {"function: int f(struct Node* x)\nnode: graph", NULL},
    };
    rule = has_seven;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        SCOPED(suite_free) struct suite suite;
        SCOPED_ERROR(error);
        cr_assert(suite_load_text(&suite, "",
                                  bytes_of(format("%s\nreference: r.c\n", types[i].suite)), &error),
                  "%s", error_text(&error));
        size_t shrunk = 0;
        for (uint64_t seed = 0; seed < 60; seed++) {
            struct bytes input;
            cr_assert(suite.kind->generate(&suite, (struct generation){.seed = seed}, &test_arena,
                                           &input, &error));
            if (!follows_rule(&suite, input))
                continue;
            shrink(
                &(struct shrinker){.suite = &suite, .still_fails = follows_rule, .context = &suite},
                input);
            size_t commas = 0;
            for (const char *at = last_accepted; *at; at++)
                commas += *at == ',';
            /* The least graph with a node 7 is a tree of seven, whose six edges are each listed
             * twice. */
            bool is_least =
                types[i].least ? same_text(last_accepted, types[i].least) : commas == 11;
            bool is_sorted_kind =
                i == 1 && commas == 2; /* [7, 8, 9] cannot be bettered in one step either */
            cr_expect(is_least || is_sorted_kind, "%s, seed %llu: %s", types[i].suite,
                      (unsigned long long)seed, last_accepted);
            shrunk++;
        }
        cr_expect_gt(shrunk, 0, "%s", types[i].suite);
    }
}
