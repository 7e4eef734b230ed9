/* Random inputs, and writing cases back into a suite. */
#include "harness/base/digest.h"
#include "harness/base/files.h"
#include "judge/grading/load.h"
#include "judge/suite/generate/generate.h"
#include "judge/suite/yaml/cases.h"
#include "judge/suite/yaml/write.h"
#include "judge/tests/support.h"

SUITE_IN_FOLDER(generate);

static void load(struct suite *suite, const char *text)
{
    SCOPED_ERROR(error);
    cr_assert(suite_load_text(suite, "suite.yaml", bytes_of(format("%s\nreference: r.c\n", text)),
                              &error),
              "%s", error_text(&error));
}

static struct bytes draw(const struct suite *suite, uint64_t seed)
{
    SCOPED_ERROR(error);
    struct bytes input;
    cr_assert(suite->kind->generate(suite, (struct generation){.seed = seed}, &test_arena, &input,
                                    &error),
              "%s", error_text(&error));
    return input;
}

/* The reader checks constraints and structure, so an input that reads back the same has kept them.
 * The digest pins the inputs: a seed means the same on every machine, and in every release. */
Test(generate, inputs_keep_their_constraints_and_never_change)
{
    static const char *const suites[] = {
        "function: int f(char** b, int bSize, int* bColSize)\nconstraints: {b: {rows: 1..9, cols: "
        "2..9, cells: '.# x', count: {x: 2, '#': 1..}}}",
        "function: int f(long long a, uint64_t b, double c, char d, bool e)\n"
        "constraints: {a: -2^63..2^63-1, b: 0..2^64-1, c: -0.5..1e9, d: {alphabet: '\"\\:'}}",
        "function: int f(int* name, int nameSize)\nconstraints: {name: {length: 0..50, range: "
        "-20..20, distinct: true, sorted: true}}",
        "function: int f(char** w, int wSize)\nconstraints: {w: {length: 2..6, item_length: 0..3, "
        "alphabet: ab, distinct: true}}",
        "function: int f(int** g, int gSize, int* gColSize)\nconstraints: {g: {rows: 1..20, cols: "
        "2, range: 0..1, count: {1: 1..2}}}",
        "function: int f(struct TreeNode* t, struct ListNode** l, int lSize)\nconstraints: {t: "
        "{length: 0..40, distinct: true}}",
        "function: int f(struct Node* n)\nnode: n-ary-tree",
        "function: int f(struct Node* n)\nnode: graph",
        "function: int f(struct Node* n)\nnode: random-list",
        "function: int f(struct Node* n)\nnode: multilevel-list",
        "functions: ['Box* boxCreate(int size)', 'void boxPut(Box* obj, char* word)', 'void "
        "boxFree(Box* obj)']",
    };
    struct hasher all = hasher_start();
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        SCOPED(suite_free) struct suite suite;
        load(&suite, suites[i]);
        for (uint64_t seed = 0; seed < 150; seed++) {
            SCOPED_BUFFER(yaml);
            SCOPED_ERROR(error);
            struct test_case drawn = {.input = draw(&suite, seed)}, read = {0};
            yaml_write_case(&yaml, &suite, &drawn, seed % 2 ? CASE_AS_MAPPING : CASE_ON_ONE_LINE,
                            0);
            cr_assert(yaml_read_lone_case(&suite, "drawn", buffer_bytes(&yaml), &test_arena, &read,
                                          &error),
                      "%s\n%s", buffer_text(&yaml), error_text(&error));
            cr_assert(bytes_equal(read.input, drawn.input), "%s", buffer_text(&yaml));
            hasher_add(&all, drawn.input);
        }
    }
    struct digest digest = hasher_finish(&all);
    cr_expect_str_eq(digest.hex, "8f464b885a8d6c8d0f29b5e3fd5062f5d46e058d732762b7678239f075ddb385",
                     "%s", digest.hex);
}

Test(generate, inputs_vary_in_density_and_reach_the_boundaries)
{
    SCOPED(suite_free) struct suite suite;
    load(&suite, "function: int f(char** b, int bSize, int* bColSize, int* a, int aSize)\n"
                 "constraints: {b: {rows: 8, cols: 8, cells: .pR, count: {R: 1}}, a: {length: "
                 "1..1000, range: -10^9..10^9}}");
    size_t sparse = 0, full = 0, in_corner = 0, shortest = 0, longest = 0, least = 0, most = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        const struct value *arguments =
            value_decoded(&test_arena, draw(&suite, seed)).items->items + 1;
        size_t blanks = 0;
        for (size_t square = 0; square < 64; square++) {
            char piece = arguments[0].items[square / 8].text[square % 8];
            blanks += piece == '.';
            in_corner += piece == 'R' && square / 8 % 7 == 0 && square % 8 % 7 == 0;
        }
        sparse += blanks > 56;
        full += blanks == 0;
        shortest += arguments[1].count == 1;
        longest += arguments[1].count == 1000;
        least += arguments[1].items->integer == -1000000000;
        most += arguments[1].items->integer == 1000000000;
    }
    cr_expect(sparse > 10 && full > 10 && in_corner > 20, "%zu sparse, %zu full, %zu in a corner",
              sparse, full, in_corner);
    cr_expect(shortest > 5 && longest > 3 && least > 1 && most > 1, "%zu %zu %zu %zu", shortest,
              longest, least, most);
}

Test(generate, constraints_that_nothing_keeps_are_a_mistake)
{
    SCOPED(suite_free) struct suite suite;
    SCOPED_ERROR(error);
    struct bytes input;
    load(&suite, "function: int f(int* a, int aSize)\nconstraints: {a: {length: 5, range: 1..3, "
                 "distinct: true}}");
    cr_expect(!suite.kind->generate(&suite, (struct generation){0}, &test_arena, &input, &error));
    expect_contains(error_text(&error), "no value of \"a\" could be drawn");
}

static struct bytes appended(struct bytes saved)
{
    SCOPED(suite_free) struct suite suite;
    SCOPED_ERROR(error);
    SCOPED_BUFFER(result);
    struct test_case test = {.name = "new"};
    write_bytes("suite.yaml", saved);
    cr_assert(suite_load(&suite, "suite.yaml", (struct words){0}, &error) &&
                  yaml_read_lone_case(&suite, "", bytes_of("{n: 7, expected: 8}"), &test_arena,
                                      &test, &error) &&
                  yaml_append_case(&suite, &test, &error) && file_read("suite.yaml", MIB, &result),
              "%s", error_text(&error));
    return arena_bytes(&test_arena, buffer_bytes(&result));
}

#define HEAD "function: int f(int n)\nreference: r.c\n"

Test(generate, appending_a_case_changes_nothing_else)
{
    static const struct {
        const char *before, *added, *after;
    } files[] = {
        {HEAD "cases:\n  - n: 1 # one\n", "  - name: new\n    n: 7\n    expected: 8\n", ""},
        {HEAD "cases:\n    -\n        n: 1\n", "    - name: new\n      n: 7\n      expected: 8\n",
         "\n# Last.\nrandom: 3\n...\n"},
        {HEAD "cases:\n- n: 1", "\n- name: new\n  n: 7\n  expected: 8", ""},
        {"\xef\xbb\xbf"
         "function: int f(int n)\r\ncases:\r\n  - n: 1\r\n",
         "  - name: new\r\n    n: 7\r\n    expected: 8\r\n", "name: é\r\n"},
        {HEAD "cases: [{name: é, n: 1}", ", {name: new, n: 7, expected: 8}", "] # [sic]\n"},
        {HEAD "cases: [", "{name: new, n: 7, expected: 8}", "]\n"},
        {HEAD "cases:\n", "  - name: new\n    n: 7\n    expected: 8\n", ""},
        {" function: int f(int n)\n reference: r.c\n",
         " cases:\n   - name: new\n     n: 7\n     expected: 8\n", ""},
        {HEAD "random: 2\n", "cases:\n  - name: new\n    n: 7\n    expected: 8\n", "# The end.\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        cr_expect_str_eq(appended(bytes_of(format("%s%s", files[i].before, files[i].after))).data,
                         format("%s%s%s", files[i].before, files[i].added, files[i].after),
                         "file %zu: %s", i, read_file("suite.yaml"));

    write_file("plain.yaml", files[0].before);
    cr_assert_eq(shell("iconv -t UTF-16 plain.yaml > wide.yaml").status, 0);
    SCOPED_BUFFER(wide);
    cr_assert(file_read("wide.yaml", MIB, &wide));
    appended(buffer_bytes(&wide));
    cr_expect_str_eq(shell("iconv -f UTF-16 suite.yaml").out,
                     format("%s%s", files[0].before, files[0].added));
}
