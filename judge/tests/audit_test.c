/* Finding the holes in a suite. */
#include "harness/base/random.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/audit/mutations.h"
#include "judge/tests/problems.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(audit);

#define COUNTING                                                               \
    "# How many are above n.\nfunction: int above(int* a, int aSize, int n)\n" \
    "constraints: {a: {length: 1..4, range: 0..5}, n: {range: 0..5}}\n"
#define WEAK_CASES                                                    \
    "cases:\n  - {name: one, a: [1, 5], n: 3, expected: 1} # stays\n" \
    "  - {name: again, a: [1, 5], n: 3, expected: 1}\n"
#define COUNTER_IN_C                                              \
    "int above(int *a, int aSize, int n) {\n    int count = 0;\n" \
    "    for (int i = 0; i != aSize; i++)\n        if (a[i] > n) count++;\n    return count;\n}\n"

static json_t *part_of(struct run run, const char *key)
{
    json_t *part = json_object_get(json_object_get(run.json, "audit"), key);
    cr_assert(part, "there is no %s: %s%s", key, run.out, run.err);
    return part;
}

static json_t *change_in(struct run run, const char *list, const char *change)
{
    json_t *items = part_of(run, list);
    for (size_t i = 0; i < json_array_size(items); i++)
        if (same_text(text_at(json_array_get(items, i), "change"), change))
            return json_array_get(items, i);
    return NULL;
}

static void expect_holes_closed(const char *file, const char *source)
{
    write_files("s.yaml", format(COUNTING "reference: %s\n" WEAK_CASES, file), file, source, NULL);
    const char *before = read_file("s.yaml"), *audit = "rookjudge audit s.yaml --format json";
    struct run run = shell("%s --save", audit);
    cr_expect_eq(run.status, 0, "%s", run.err);
    json_t *hole = change_in(run, "holes", "> to >=");
    cr_assert(hole, "%s", run.out);
    json_t *input = json_object_get(json_object_get(hole, "counterexample"), "input");
    cr_expect_eq(number_at(hole, "line"), 4);
    cr_expect_eq(json_array_size(json_object_get(input, "a")), 1);
    cr_expect(bytes_start_with(bytes_of(read_file("s.yaml")), before));
    cr_expect_leq(json_array_size(part_of(run, "saved")), 3);
    run = shell("%s", audit);
    cr_expect_eq(run.status, 0);
    cr_expect_eq(json_array_size(part_of(run, "holes")), 0, "%s", run.out);
}

Test(audit, closes_the_holes_in_c)
{
    expect_holes_closed("a.c", COUNTER_IN_C);
}

Test(audit, closes_the_holes_in_python)
{
    samples_need_language(".py");
    expect_holes_closed("a.py", "def above(a, n):\n    count = 0\n    for each in a:\n"
                                "        if each > n: count += 1\n    return count\n");
}

Test(audit, reports_the_same_at_any_width_and_changes_nothing)
{
    write_files("s.yaml", COUNTING "solutions: all\n" WEAK_CASES, "<a>.c", COUNTER_IN_C,
                "all/wrong_answer/one.c", "int above(int *a, int s, int n) { return 1; }\n", NULL);
    const char *before = read_file("s.yaml"), *audit = "rookjudge audit s.yaml --reference '<a>.c'";
    struct run run = shell("%s -j 1 -o page.html -o all.json", audit);
    cr_expect_eq(run.status, 1);
    expect_contains(run.out, "HOLE <a>.c:4: > to >=\n    if (a[i] > n) count++;\n             ^\n");
    expect_contains(run.out, "HOLE wrong_answer/one.c: a wrong solution passes");
    expect_contains(run.out, "the others do not: 1\n    \"again\"\n");
    expect_contains(read_file("page.html"), "if (a[i] <mark>&#62;</mark> n)");
    expect_lacks(read_file("page.html"), "<a>");
    cr_expect(json_equal(part_of(shell("cat all.json"), "holes"),
                         part_of(shell("%s -j 3 --format json", audit), "holes")));
    cr_expect_str_eq(read_file("s.yaml"), before);
}

/* Only 7 tells the two apart, and on 7 the reference overflows. */
Test(audit, an_input_with_undefined_behaviour_is_never_a_counterexample)
{
    write_files(
        "s.yaml",
        "function: int f(int n)\nreference: a.c\nconstraints: {n: {range: 6..7}}\n"
        "cases: [{n: 6, expected: 0}]\n",
        "a.c",
        "int f(int n) { volatile int most = 2147483647; if (n > 6) return most + n; return 0; }\n",
        NULL);
    struct run run = shell("rookjudge audit s.yaml --save --format json");
    cr_expect_eq(run.status, 0);
    cr_expect(change_in(run, "alike", "the branch is lost"), "%s", run.out);
    expect_lacks(read_file("s.yaml"), "audit");
}

Test(audit, a_program_needs_a_generator)
{
    write_files("s.yaml", "reference: a.c\ncases: [{input: '3', expected: '3'}]\n", "a.c",
                "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", abs(n)); }\n", "g.c",
                "int main(int n, char **w) { printf(\"%d\\n\", atoi(w[1]) % 9 - 4); }\n", NULL);
    struct run run = shell("rookjudge audit s.yaml");
    cr_expect_eq(run.status, 0);
    expect_contains(run.out, "may or may not be holes: 1\n    a.c:1: abs is lost");
    expect_contains(run.out, "add a \"generator\"");
    expect_contains(shell("rookjudge audit s.yaml --generator g.c --save").out, "Added 1 case");
    expect_contains(read_file("s.yaml"), "audit 1");
}

Test(audit, a_saved_case_joins_a_group_and_takes_its_rules)
{
    write_files("s.yaml",
                COUNTING "reference: a.c\ngroups: {all: {points: 40}}\n"
                         "cases: [{group: all, a: [1, 5], n: 3, expected: 1}]\n",
                "a.c", COUNTER_IN_C, NULL);
    expect_contains(shell("rookjudge audit s.yaml --save").out, "closing every hole");
    cr_expect_eq(number_at(candidate_named(shell("rookjudge grade s.yaml a.c --format json"), NULL),
                           "max_score"),
                 40);
}

Test(audit, what_could_not_be_tried_is_not_called_alike)
{
    write_files("s.yaml", "reference: a.c\ngenerator: a.c\ncases: [{args: ['3'], expected: '3'}]\n",
                "a.c", "int main(int n, char **w) { printf(\"%d\", abs(atoi(w[1]))); }\n", NULL);
    struct run run = shell("rookjudge audit s.yaml --format json");
    cr_expect(change_in(run, "survivors", "abs is lost"), "%s", run.out);
    expect_contains(shell("rookjudge audit s.yaml --budget 1ms").err, "unfinished");
}

Test(audit, refuses_what_it_cannot_trust)
{
    write_files("s.yaml", COUNTING WEAK_CASES, "a.c",
                "int above(int *a, int s, int n) { return 2; }\n", NULL);
    expect_refusal(shell("rookjudge audit s.yaml"), "add \"reference: FILE\"");
    expect_refusal(shell("rookjudge audit s.yaml --reference a.c"), "contradicts");
    expect_refusal(shell("rookjudge audit s.yaml --reference a.c -o a.csv"), "text, json or html");
}

static const char *mutants_of(const char *file, const char *source)
{
    const struct mutations all = mutations_of(&test_arena, bytes_of(source), language_of(file));
    const char *texts = "";
    for (const struct mutation *each = all.items; each < all.items + all.count; each++)
        texts = format("%s%.*s%s%s|", texts, (int)each->offset, source, each->replacement,
                       source + each->offset + each->size);
    return texts;
}

Test(audit, each_language_gets_the_usual_mistakes)
{
    static const char *const rows[][3] = {
        {"a.c", "{ if (a && b(c, d)) break; }", "{ if (a ) break; }|"},
        {"a.c", "{ if (a && b) break; }", "{ if ( b) break; }|"},
        {"a.c", "{ if (a) break; }", "{ if (a) ; }|"},
        {"a.cpp", "{ long long s = f(); s += g(); }", "{ int s = f(); s += g(); }|"},
        {"a.cpp", "{ v.clear(); }", "{ ; }|"},
        {"a.java", "{ if (a < b) x = 1L; }", "{ if (false) x = 1L; }|"},
        {"a.java", "{ return Math.abs(x); }", "{ return (x); }|"},
        {"a.js", "{ a = b / c\n d() }", "{ ;\n d() }|"},
        {"a.py", "for i in range(a, b):\n  f(i,\n  j)\n", "range(a, b - 1):"},
        {"a.py", "if not a or b:\n  f(i)\ng()\n", "b:\n  pass\ng()"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_contains(mutants_of(rows[i][0], rows[i][1]), rows[i][2]);
}

Test(audit, comments_strings_and_types_are_left_alone)
{
    static const char *const rows[][2] = {
        {"a.c", "#if A < 1\n{ /* a < 1 */ return \"a < 1\\\" + 2\"; // b + 1\n}"},
        {"a.cpp", "{ map<int, vector<int>> all; return R\"(a \" < 1)\"; }"},
        {"a.java", "{ List<List<Integer>> all; return \"\"\"\n\" a < 1\"\"\"; }"},
        {"a.js", "{ return [/a+1/, `a < 1`, 'b - 2'] }"},
        {"a.py", "def f(): # a < 1\n    '''a ' < 1'''\n    return \"b + 1\"\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_str_empty(mutants_of(rows[i][0], rows[i][1]), "%s",
                            mutants_of(rows[i][0], rows[i][1]));
}

Test(audit, any_text_gives_mutations_that_lie_within_it)
{
    static const char *const pieces[] = {
        "(", ")",   "{", "}",  "[",  "]", "\n", ";", "if ", "a",   "1",     "&&",    "<",
        ">", "abs", ".", "\"", "/*", "#", "\\", ":", "!",   "or ", "long ", "range", "break"};
    static const char *const files[] = {"a.c", "a.java", "a.js", "a.py"};
    struct random random = {1};
    for (size_t round = 0; round < 4000; round++) {
        SCOPED_ARENA(arena);
        SCOPED_BUFFER(text);
        for (uint64_t left = random_up_to(&random, 12); left > 0; left--)
            buffer_add_text(&text, pieces[random_up_to(&random, COUNT_OF(pieces) - 1)]);
        const struct mutations all =
            mutations_of(&arena, buffer_bytes(&text), language_of(files[round % 4]));
        for (const struct mutation *each = all.items; each < all.items + all.count; each++)
            cr_assert(each->offset <= text.size && each->size <= text.size - each->offset, "%s",
                      text.data);
    }
}
