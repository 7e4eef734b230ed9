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
