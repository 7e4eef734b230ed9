/* Whatever could change a result keeps --resume from reporting the old one. */
#include "judge/grading/load.h"
#include "judge/suite/fingerprint.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(fingerprint);

static const char *fingerprint_at(const char *path)
{
    SCOPED(suite_free) struct suite suite;
    SCOPED_ERROR(error);
    cr_assert(suite_load(&suite, path, (struct words){0}, &error), "%s", error_text(&error));
    return format("%s",
                  suite_fingerprint(&suite, &suite.limits, suite.cases, suite.case_count).hex);
}

/* A file, and two texts for it. */
static void expect_changes(const char *path, const char *const rows[][3], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_file(rows[i][0], rows[i][1]);
        const char *before = fingerprint_at(path);
        write_file(rows[i][0], rows[i][2]);
        cr_expect_str_neq(fingerprint_at(path), before, "%s: %s", rows[i][0], rows[i][2]);
        write_file(rows[i][0], rows[i][1]);
        cr_expect_str_eq(fingerprint_at(path), before);
    }
}

#define CASE(keys) "s.yaml", "cases: [{expected: a}]", "cases: [{" keys "}]"
#define TOP(before, after) \
    "s.yaml", before "\ncases: [{expected: a}]", after "\ncases: [{expected: a}]"
#define GROUP(before, after)                                            \
    "s.yaml", "groups: {" before "}\ncases: [{group: g, expected: a}]", \
        "groups: {" after "}\ncases: [{group: g, expected: a}]"

Test(fingerprint, of_a_yaml_suite)
{
    static const char *const rows[][3] = {
        {CASE("expected: b")},
        {CASE("expected: a, input: b")},
        {CASE("expected: a, name: b")},
        {CASE("expected: a, args: [b]")},
        {CASE("expected: a, exit: 1")},
        {CASE("expected: a, files: {b: c}")},
        {CASE("expected: a, points: 2")},
        {CASE("expected: a, hidden: true")},
        {TOP("", "check: lines")},
        {TOP("tolerance: 0.1", "tolerance: 0.2")},
        {TOP("", "tolerance: 1e-5")},
        {TOP("", "limits: {time: 2s}")},
        {TOP("", "cflags: -Wall")},
        {TOP("", "prelude: false")},
        {TOP("", "sanitize: true")},
        {TOP("", "entry: main.c")},
        {TOP("headers: {a.h: x}", "headers: {a.h: y}")},
        {TOP("sources: {a.c: x}", "sources: {a.c: y}")},
        {TOP("languages: {c: {flags: -O1}}", "languages: {c: {flags: -O3}}")},
        {TOP("languages: {c: {compiler: gcc}}", "languages: {c: {compiler: clang}}")},
        {TOP("languages: {c: {time: 2x}}", "languages: {c: {time: 3x}}")},
        {"s.yaml", "function: int f(int n)\ncases: [{n: 1}]",
         "function: long f(int n)\ncases: [{n: 1}]"},
        {GROUP("g: {points: 1}", "g: {points: 2}")},
        {GROUP("g: {points: 1}", "g: {points: 1, scoring: all}")},
        {TOP("interactor: a.c", "interactor: b.c")},
        {TOP("checker: a.c", "checker: {path: a.c, args: [x]}")},
        {TOP("checker: a.c", "checker: {path: a.c, out_of: 5}")},
        {TOP("checker: a.c", "checker: {path: a.c, convention: cms}")},
        {"a.c", "int a;", "int b;"},
    };
    write_files("a.c", "int a;", "b.c", "int b;", NULL);
    expect_changes("s.yaml", rows, COUNT_OF(rows));
}

Test(fingerprint, of_a_package)
{
    static const char *const rows[][3] = {
        {"p/data/secret/1.in", "1", "2"},
        {"p/data/secret/1.ans", "1", "2"},
        {"p/data/secret/1.hint", "a", "b"},
        {"p/include/c/a.h", "1", "2"},
        {"p/data/testdata.yaml", "", "on_reject: continue"},
        {"p/data/testdata.yaml", "", "grader_flags: min"},
        {"p/data/testdata.yaml", "", "grader_flags: first_error"},
        {"p/data/testdata.yaml", "", "reject_score: -1"},
        {"p/data/testdata.yaml", "range: 0 5", "range: 0 6"},
        {"p/data/testdata.yaml", "", "output_validator_flags: case_sensitive"},
        {"p/problem.yaml", "type: scoring", "type: scoring\nlanguages: [java]"},
        {"p/problem.yaml", "type: scoring", "type: scoring\nlimits: {code: 1}"},
        {"p/problem.yaml", "type: scoring", "type: scoring\nallow_file_writing: false"},
    };
    write_files("p/problem.yaml", "type: scoring", "p/data/secret/1.ans", "1", NULL);
    expect_changes("p", rows, COUNT_OF(rows));
}

Test(fingerprint, a_changed_answer_is_not_resumed)
{
    expect_verdict(grade(ADDING_SUITE, SUM, "--resume run.jsonl"), "AC", "");
    expect_refusal(
        grade("cases: [{input: \"1 2\\n\", expected: \"4\\n\"}]", SUM, "--resume run.jsonl"),
        "have changed since");
    expect_refusal(grade(ADDING_SUITE, SUM, "--resume run.jsonl --flags c=-O1"),
                   "have changed since");
    expect_refusal(grade(ADDING_SUITE, SUM, "--resume run.jsonl --compiler c=gcc"),
                   "have changed since");
}
