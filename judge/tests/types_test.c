/* Values of every type, from the suite into a real function and back. */
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(types);

Test(types, scalars_strings_and_arrays)
{
    samples_expect_verdicts("types_arrays", NULL, "");
}

Test(types, lists_trees_and_graphs)
{
    samples_expect_verdicts("types_nodes", NULL, "");
}

Test(types, in_place_design_and_teachers_prototypes)
{
    samples_expect_verdicts("types_calls", NULL, "");
}

static const struct {
    const char *type;
    const char *values[4];
} leaves[] = {
    {"bool", {"true", "false", "false", "true"}},
    {"int8_t", {"-128", "127", "0", "-1"}},
    {"unsigned short", {"65535", "0", "1", "32768"}},
    {"int", {"-2147483648", "2147483647", "0", "-1"}},
    {"long long", {"-9223372036854775808", "9223372036854775807", "9007199254740993", "0"}},
    {"uint64_t", {"18446744073709551615", "9223372036854775808", "4294967296", "0"}},
    {"float", {"0.5", "-1024.25", "0", "16777216"}},
    {"double", {"0.1", "-1e300", "5e-324", "3"}},
    {"char*", {"\"\"", "no", "\"a, \\\"b\\\"\\n\"", "007"}},
    {"struct ListNode*", {"[]", "[1]", "[3, 3, -2]", "[0, 2147483647]"}},
    {"struct TreeNode*", {"[]", "[1]", "[1, null, 2, 3]", "[5, 4, 8, null, 1, 7, null, 0]"}},
};

static void add_random_value(struct buffer *out, size_t leaf, unsigned depth, unsigned *seed)
{
    int choice = rand_r(seed) % 4;
    buffer_add_text(out, depth ? "[" : leaves[leaf].values[choice]);
    for (int i = 0; depth && i < choice; i++) {
        buffer_repeat(out, ", ", i > 0);
        add_random_value(out, leaf, depth - 1, seed);
    }
    buffer_repeat(out, "]", depth > 0);
}

/* One design problem has a method for each type, so that a single build serves them all. */
Test(types, any_composed_value_comes_back_as_it_went_in)
{
    static const char *const sizes[] = {
        "", ", int xSize, int* retSize",
        ", int xSize, int* xColSize, int* retSize, int** retColSize",
        ", int xSize, int* xColSize, int** xColColSize, int* retSize, int** retColSize, "
        "int*** retColColSize"};
    static const char *const reports[] = {"*retSize = xSize;", "*retColSize = xColSize;",
                                          "*retColColSize = xColColSize;"};
    SCOPED_BUFFER(source);
    SCOPED_BUFFER(cases);
    unsigned seed = 999;
    buffer_add_text(&source, "  typedef struct { int unused; } Echo;\n"
                             "  Echo* echoCreate() { return NULL; }\n");
    for (size_t leaf = 0; leaf < COUNT_OF(leaves); leaf++) {
        for (unsigned depth = 0; depth <= 3; depth++) {
            const char *type = format("%s%.*s", leaves[leaf].type, (int)depth, "***");
            buffer_printf(&source, "  %s echoOf%zu_%u(Echo* obj, %s x%s) {", type, leaf, depth,
                          type, sizes[depth]);
            for (unsigned level = 0; level < depth; level++)
                buffer_add_text(&source, reports[level]);
            buffer_add_text(&source, "return x; }\n");
            for (int round = 0; round < 6; round++) {
                SCOPED_BUFFER(value);
                add_random_value(&value, leaf, depth, &seed);
                buffer_printf(
                    &cases, "- {calls: [Echo, of%zu_%u], args: [[], [%s]], expected: [null, %s]}\n",
                    leaf, depth, value.data, value.data);
            }
        }
    }
    const char *suite = format("tolerance: 0\nfunctions: |\n%scases:\n%s", source.data, cases.data);
    expect_verdict(grade(suite, source.data, ""), "AC", "");
    expect_verdict(grade(suite, source.data, "--sanitize"), "AC", "");
}

Test(types, groups_cannot_take_different_results_from_one_function)
{
    expect_refusal(
        grade(
            "groups:\n  lo: {function: 'void f(int* a, int aSize, int* b, int bSize)', result: a}\n"
            "  hi: {function: 'void f(int* a, int aSize, int* b, int bSize)', result: b}\n"
            "cases: [{group: lo, a: [0], b: [0], expected: [1]}, {group: hi, a: [0], b: [0], "
            "expected: [2]}]\n",
            "void f(int *a, int n, int *b, int m) { *a = 1; *b = 2; }", ""),
        "suite.yaml:3:");
}

Test(types, unordered_rows_match_within_the_tolerance)
{
    const char *suite =
                   "function: void f(double** a, int aSize, int* aColSize)\ncheck: unordered\n"
                   "cases: [{a: [[0.30000001, 1], [0.3, %d]], expected: [[0.3, 1], [0.3, 2]]}]\n",
               *source = "void f(double **a, int n, int *m) {}";
    expect_verdict(grade(format(suite, 2), source, ""), "AC", "");
    expect_verdict(grade(format(suite, 1), source, ""), "WA", "");
}

Test(types, a_cached_build_knows_whether_a_case_frees_the_object)
{
    const char
        *suite =
            "functions: ['Q* q_new()', 'int q_size(Q* q)', 'void destroy_queue(Q* q)']\ncases:\n"
            "  - {calls: [Q, size], args: [[], []], expected: [null, 0]}\n",
        *source = "typedef struct { int n; } Q; Q *q_new() { return calloc(1, sizeof(Q)); }\n"
                  "int q_size(Q *q) { return q->n; } void destroy_queue(Q *q) { free(q); }";
    expect_verdict(grade(suite, source, ""), "AC", "");
    expect_verdict(
        grade(format("%s  - {calls: [Q, destroy_queue], args: [[], []], expected: [null, null]}\n",
                     suite),
              source, ""),
        "AC", "");
}

Test(types, random_trees_go_by_a_case_of_their_own_function)
{
    write_file("same.c", "int g(int x, int y) { return 0; }\nint f(struct TreeNode *a, struct "
                         "TreeNode *b) { return !a + !b; }");
    expect_verdict(
        grade("function: int f(struct TreeNode* a, struct TreeNode* b)\nreference: same.c\n"
              "groups: {other: {function: 'int g(int x, int y)'}}\nrandom: {count: 30}\n"
              "cases: [{group: other, x: 1, y: 2, expected: 0}, {a: [1], b: [2], expected: 0}]\n",
              "int g(int x, int y) { return 0; }\nint f(struct TreeNode *a, struct TreeNode *b) { "
              "return !a + !b; }",
              ""),
        "AC", "");
}
