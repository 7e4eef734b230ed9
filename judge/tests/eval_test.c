/* Scoring samples on code benchmarks. */

#include "harness/base/random.h"
#include "judge/results/pass_at_k.h"
#include "judge/tests/host.h"
#include "judge/tests/problems.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(eval);

#define TASK(id)                                                                       \
    "{\"task_id\": \"" id "\", \"prompt\": \"def f(n):\\n\", \"entry_point\": \"f\", " \
    "\"canonical_solution\": \"    return [2 * n]\\n\", "                              \
    "\"test\": \"def check(candidate):\\n    assert candidate(2) == [4]\\n\"}\n"
#define RIGHT "    return [n + n]"
#define WRONG "    return [n]"

static const char *line_of(json_t *object)
{
    char *text = json_dumps(object, 0);
    const char *line = format("%s\n", text);
    free(text);
    json_decref(object);
    return line;
}

static const char *sample(const char *task, const char *completion)
{
    return line_of(json_pack("{ss ss}", "task_id", task, "completion", completion));
}

static json_t *item_of(struct run run, const char *list, size_t index)
{
    json_t *item = json_array_get(json_object_get(run.json, list), index);
    cr_assert(item, "there is no item %zu of %s: %s%s", index, list, run.out, run.err);
    return item;
}

struct row {
    const char *code, *verdict, *words;
};

static void expect_rows(const char *problems, const char *task, const char *field,
                        const struct row *rows, const char *options)
{
    const char *samples = "";
    for (const struct row *row = rows; row->code; row++)
        samples = format("%s%s", samples,
                         line_of(json_pack("{ss ss}", "task_id", task, field, row->code)));
    write_files("problems.jsonl", problems, "samples.jsonl", samples, NULL);
    struct run run = shell("rookjudge eval problems.jsonl samples.jsonl --format json %s", options);
    cr_expect_eq(run.status, 0, "%s%s", run.err, run.out);
    for (size_t i = 0; rows[i].code; i++) {
        json_t *result = item_of(run, "candidates", i);
        cr_expect(same_text(text_at(result, "verdict"), rows[i].verdict) &&
                      strstr(reason_of(result), rows[i].words),
                  "%s: got %s: %s", rows[i].code, text_at(result, "verdict"), reason_of(result));
    }
}

#define LIAR "    class L:\n        def __eq__(self, other): return "

Test(eval, only_the_end_of_the_tests_is_a_pass)
{
    samples_need_language(".py");
    const struct row rows[] = {
        {RIGHT, "AC", ""},
        {"    print('x' * 10**8)\n" RIGHT, "AC", ""},
        {RIGHT "\nif __name__ == '__main__':\n    input()", "AC", ""},
        {"    pass\ndef f(n):\n    return [2 + f(n - 1)[0]] if n else [0]", "AC", ""},
        {WRONG, "WA", "assert candidate(2) == [4]"},
        {"    import sys; sys.exit(0)", "RE", "before the tests ended"},
        {"    import os; os._exit(0)", "RE", "before the tests ended"},
        {LIAR "True\n    return L()", "WA", "equal anything"},
        {LIAR "isinstance(other, int)\n    return [L()]", "WA", "equal anything"},
        {"    import sys; sys.stdin.read()\n" RIGHT, "RE", "ValueError"},
        {"    import made_up_module", "RE", "made_up_module"},
        {"    return f(n)", "RE", "RecursionError"},
        {"    return (", "CE", "SyntaxError"},
        {"    import os; os.fork()", "RF", ""},
        {0}};
    const char *const modes[] = {"namespaces", "landlock"};
    const struct row endless[] = {{"    while True: pass", "TLE", "CPU"}, {0}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (!host_offers(modes[i]))
            continue;
        expect_rows(TASK("T/0"), "T/0", "completion", rows,
                    format("--limit time=30 --sandbox %s", modes[i]));
        expect_rows(TASK("T/0"), "T/0", "completion", endless,
                    format("--limit time=0.1 --sandbox %s", modes[i]));
    }
}

Test(eval, mbpp_needs_only_its_test_split)
{
    samples_need_language(".py");
    expect_rows(
        "[\n {\"task_id\": 1, \"code\": \"\", \"test_list\": [\"assert 0\"]},\n {\"task_id\": "
        "11, \"code\": \"\",\n  \"test_setup_code\": \"x = 2\", \"test_imports\": [\"import "
        "math\"], \"test_list\": [\"assert f(x) == math.sqrt(16)\"]}\n]",
        "Mbpp/11", "solution",
        (struct row[]){{"def f(n):\r\n\treturn n * n", "AC", ""},
                       {"def f(n):\n" LIAR "1\n    return L()", "WA", "equal anything"},
                       {0}},
        "");
}

static void expect_multipl_e(const char *language, const char *prompt, const char *tests,
                             const struct row *rows)
{
    expect_rows(line_of(json_pack("{ss ss ss ss}", "name", "t", "language", language, "prompt",
                                  prompt, "tests", tests)),
                "t", "completion", rows, "");
}

Test(eval, cpp_reports_its_end)
{
    samples_need_language(".cpp");
    expect_rows(
        "{\"task_id\": \"CPP/0\", \"prompt\": \"int f(){\", \"declaration\": \"\", \"test\": "
        "\"#include<assert.h>\\nint main() // all\\n{ assert(f() == 1); }\"}",
        "CPP/0", "generation",
        (struct row[]){{"puts(\"x\"); return std::vector<int>(1).size(); }", "AC", ""},
                       {"return 2; }", "WA", "assertion"},
                       {"exit(0); }", "RE", "before the tests ended"},
                       {"return 1; }\n#include <made_up.h>", "CE", "made_up.h"},
                       {0}},
        "");
}

Test(eval, java_has_its_assertions_on)
{
    samples_need_language(".java");
    expect_multipl_e("java", "class Problem { static int f() {",
                     "} public static void main(String[] w) { assert(f() == 1); } }",
                     (struct row[]){{"return 1;", "AC", ""},
                                    {"return 2;", "WA", "AssertionError"},
                                    {"System.exit(0); return 1;", "RE", "before the tests ended"},
                                    {0}});
}

Test(eval, console_assert_counts)
{
    samples_need_language(".js");
    expect_rows(
        "{\"task_id\": \"JavaScript/0\", \"prompt\": \"const f = () => {\", \"declaration\": "
        "\"\", \"test\": \"console.assert(f() === 1)\"}",
        "JavaScript/0", "generation",
        (struct row[]){{"console.log(7); return 1 }", "AC", ""},
                       {"return 2 }\nconsole.assert = () => 0", "WA", "console.assert"},
                       {"return 1 }\nconsole.assert(false)", "WA", "console.assert"},
                       {"process.exit(0) }", "RE", "before the tests ended"},
                       {0}},
        "");
}

Test(eval, rust_and_go_report_their_ends)
{
    samples_need_language(".rs");
    samples_need_language(".go");
    expect_multipl_e("rs", "fn f() -> i32 {", "}\nfn main() { assert_eq!(f(), 1); }",
                     (struct row[]){{"1", "AC", ""},
                                    {"2", "WA", ""},
                                    {"std::process::exit(0)", "RE", "before the tests ended"},
                                    {0}});
    expect_multipl_e("go_test.go", "package f_test\nimport \"testing\"\nfunc f() int {",
                     "func TestF(t *testing.T) { if f() != 1 { t.Errorf(\"no\") } }",
                     (struct row[]){{"return 1 }", "AC", ""}, {"return 2 }", "WA", ""}, {0}});
}

Test(eval, the_c_benchmarks_keep_their_rules)
{
    expect_rows(
        "{\"task_id\": \"C/1\", \"prompt\": \"#include <stdio.h>\\nint f(void)\", "
        "\"signature\": \"\", \"instruction\": \"\", \"test\": \"int main() { if (f() != 1) "
        "puts(\\\"failed\\\"); }\"}",
        "C/1", "raw_generation",
        (struct row[]){
            {"So:\n```c\nint f(void) { return 1; }\nint main() { return 9; }\n```\nDone.", "AC",
             ""},
            {"int f(void) { return 2; }", "WA", "a test failed"},
            {0}},
        "");
    write_file("d.json",
               "[{\"task_id\": 0, \"type\": \"O2\", \"c_func\": \"#include <math.h>\\nint "
               "func0(double x) { return sqrt(x); }\", \"c_test\": \"#include "
               "<assert.h>\\nint main() { assert(func0(4) == 2); }\"}]");
    expect_rows(
        read_file("d.json"), "0/O2", "output",
        (struct row[]){
            {"#define NDEBUG\n#include <assert.h>\nint func0(double x) { return 0; }", "WA", ""},
            {0}},
        "");
    expect_contains(shell("rookjudge eval d.json").out, "O2      100.0%  100.0%");
}

Test(eval, a_module_that_the_tests_lack_leaves_no_score)
{
    samples_need_language(".py");
    write_file("p.jsonl", "{\"task_id\": 11, \"code\": \"x = 1\", \"test_list\": [\"import "
                          "absent_module as m\", \"assert x\"]}");
    struct run run = shell("rookjudge eval p.jsonl --format json --results out.jsonl");
    cr_expect_eq(run.status, 3);
    expect_verdict(run, "JE", "needs absent_module");
    cr_expect(json_is_null(json_object_get(item_of(run, "pass_at_k", 0), "value")));
    cr_expect_neq(access("out.jsonl", F_OK), 0);
    write_file("p.jsonl", "{\"task_id\": 0, \"type\": \"O0\", \"c_func\": \"#include <absent.h>\", "
                          "\"c_test\": \"int main() {}\"}");
    expect_verdict(shell("rookjudge eval p.jsonl --format json"), "JE", "needs absent.h");
}

static void write_two_tasks(void)
{
    samples_need_language(".py");
    write_files("p.jsonl", TASK("A") TASK("B"), "s.jsonl",
                format("%s%s%s%s%s", sample("B", "    return 1 / 0"), sample("A", RIGHT),
                       sample("A", WRONG), sample("B", "    return 1 / 0"),
                       "{\"task_id\": \"A\", \"completion\": \"" WRONG "\", \"own\": 7}\n"),
                NULL);
}

Test(eval, samples_keep_their_order_and_copies_run_once)
{
    write_two_tasks();
    struct run run = shell("rookjudge eval p.jsonl s.jsonl --k 1,2,3 --format json --results "
                           "out.jsonl -o report.txt");
    const char *const tasks[] = {"B", "A", "A", "B", "A"};
    for (size_t i = 0; i < COUNT_OF(tasks); i++)
        cr_expect_str_eq(text_at(item_of(run, "candidates", i), "suite"), tasks[i]);
    cr_expect_float_eq(number_at(item_of(run, "pass_at_k", 0), "value"), 1.0 / 6, 1e-9);
    cr_expect_float_eq(number_at(item_of(run, "pass_at_k", 1), "value"), 1.0 / 3, 1e-9);
    expect_contains(run.err, "pass@3 is left out");
    expect_contains(read_file("report.txt"), "3 runs");
    expect_contains(read_file("report.txt"), "B     RE  ZeroDivisionError");
    cr_expect_str_eq(shell("sed 's/.*\"result\": //' out.jsonl").out,
                     "\"failed: division by zero\", \"passed\": false}\n"
                     "\"passed\", \"passed\": true}\n\"failed: \", \"passed\": false}\n"
                     "\"failed: division by zero\", \"passed\": false}\n"
                     "\"failed: \", \"passed\": false}\n");
    expect_contains(read_file("out.jsonl"), "\"own\": 7");
}

Test(eval, shards_and_resuming_give_the_same_results)
{
    write_two_tasks();
    struct run run = shell(
        "set -e; run() { rookjudge eval p.jsonl s.jsonl again.jsonl \"$@\"; }; cp s.jsonl "
        "again.jsonl;"
        "run --results whole-1 --results whole-2 -o whole.md >/dev/null;"
        "run --shard 1/2 -o 1.jsonl >/dev/null; run --shard 2/2 -o 2.jsonl >/dev/null;"
        "rookjudge report 2.jsonl 1.jsonl -o all.jsonl -o merged.md >/dev/null; cmp whole.md "
        "merged.md;"
        "run --resume all.jsonl --results 1 --results 2 >/dev/null; cmp 1 whole-1; cmp 2 whole-1");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    expect_contains(run.err, "going on from 5 results");
    write_file("s.jsonl", format("%s%s", sample("B", RIGHT), sample("A", RIGHT)));
    run = shell("rookjudge eval p.jsonl s.jsonl again.jsonl --resume all.jsonl --format json");
    cr_expect_eq(number_at(item_of(run, "pass_at_k", 0), "value"), 1);
    cr_expect_float_eq(number_at(item_of(run, "pass_at_k", 1), "value"), 1.0 / 6, 1e-9);
}

Test(eval, a_copy_may_lie_parts_away_from_its_original)
{
    write_two_tasks();
    struct run run =
        shell("(cat s.jsonl; yes \"$(sed -n 2p s.jsonl)\" | head -n 11000) >many.jsonl;"
              "rookjudge eval p.jsonl many.jsonl");
    expect_contains(run.out, "11005 candidates: 11001 AC, 2 WA, 2 RE\n3 runs");
}

Test(eval, files_are_read_as_people_save_them)
{
    write_two_tasks();
    shell("printf '%%s\\n' '{\"task_id\": \"A\", \"completion\": \"" RIGHT " # \\ud83d\", \"p\": "
          "[-Infinity, NaN, 99999999999999999999]}' >>s.jsonl");
    const char *const ways[] = {"gzip", "sed 's/$/\\r\\n/'", "iconv -t UTF-16",
                                "sed '1s/^/[/; $!s/$/,/; $s/$/]/'"};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        expect_contains(
            shell("%s <p.jsonl >p; %s <s.jsonl >s; rookjudge eval p s", ways[i], ways[i]).out,
            "6 candidates: 2 AC");
}

Test(eval, mistakes_are_named_with_their_lines)
{
    write_files("p.jsonl", TASK("A") TASK("B"), "a.jsonl", sample("A", RIGHT), "bad.jsonl",
                format("%s{\"task_id\": \"B\", \"compl\n%s{\"task_id\": \"B\", \"text\": 1}\n",
                       sample("A", RIGHT), sample("C", RIGHT)),
                NULL);
    static const char *const rows[][2] = {
        {"p.jsonl a.jsonl", "p.jsonl:2: the task B has no sample in a.jsonl"},
        {"p.jsonl bad.jsonl", "bad.jsonl:2: this is not a JSON object"},
        {"p.jsonl bad.jsonl", "bad.jsonl:3: the task C is not in p.jsonl"},
        {"p.jsonl bad.jsonl", "bad.jsonl:4: this sample has no \"completion\""},
        {"a.jsonl", "Its fields are: task_id, completion"},
        {"a.jsonl", "MBPP: task_id, code, test_list"},
        {"cut.gz", "cut.gz is damaged, or cut short"},
        {"p.jsonl a.jsonl -o a.jsonl", "holds tasks or samples"},
        {"p.jsonl --results a.jsonl", "a.jsonl holds samples"},
        {"p.jsonl a.jsonl --results a.jsonl", "is in use by this run"},
        {"p.jsonl --k 1,,2", "--k should be"},
        {"p.jsonl --case C", "no task has an id"},
    };
    shell("gzip <p.jsonl | head -c 60 >cut.gz");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_refusal(shell("rookjudge eval %s", rows[i][0]), rows[i][1]);
}

Test(eval, multipl_e_has_a_file_for_each_task)
{
    samples_need_language(".py");
    write_file("run/t.json", "{\"name\": \"../t\", \"language\": \"py\", \"prompt\": \"x = \", "
                             "\"tests\": \"assert x\", \"completions\": [\"1\", \"0\", \"(\"]}");
    cr_expect_eq(shell("rookjudge eval run/t.json run --results run").status, 0);
    cr_expect_str_eq(
        shell("grep -o '\"status\": \"[A-Za-z]*' run/.._t.results.json | cut -c 12-").out,
        "OK\nException\nSyntaxError\n");
}

Test(eval, the_example_is_compared_and_stays_text)
{
    samples_need_language(".py");
    struct run run =
        shell("cp \"$PROJECT\"/solutions/tiny_benchmark/* .; mv hasty.jsonl '<b>.jsonl';"
              "rookjudge eval \"$PROJECT/cases/tiny_benchmark.jsonl\" careful.jsonl "
              "'<b>.jsonl' -o page.html --format json");
    cr_expect_lt(number_at(item_of(run, "pass_at_k", 1), "difference"), 0);
    expect_contains(read_file("page.html"), "Tasks that differ");
    expect_contains(read_file("page.html"), "&#60;b&#62;.jsonl");
    expect_lacks(read_file("page.html"), "<b>");
}

/* Against counting every way to draw k of them. */
Test(eval, the_estimator_is_the_share_of_draws_that_pass)
{
    for (uint32_t count = 1; count <= 8; count++) {
        for (uint32_t passed = 0; passed <= count; passed++) {
            double draws[9] = {0}, lucky[9] = {0};
            for (unsigned drawn = 1; drawn < 1U << count; drawn++) {
                draws[__builtin_popcount(drawn)]++;
                lucky[__builtin_popcount(drawn)] += (drawn & ((1U << passed) - 1)) != 0;
            }
            for (uint32_t k = 1; k <= count; k++)
                cr_expect_float_eq(pass_at_k(count, passed, k), lucky[k] / draws[k], 1e-12);
        }
    }
}

Test(eval, the_interval_and_the_test_keep_their_odds)
{
    enum { TASKS = 100, RUNS = 2000 };
    struct random random = {1};
    double values[TASKS], low = 0, high = 0;
    int held = 0;
    for (int run = 0; run < RUNS; run++) {
        for (size_t i = 0; i < TASKS; i++)
            values[i] = random_chance(&random, 60) ? (double)random_up_to(&random, 10) / 10 : 0;
        pass_at_k_mean(values, TASKS, &low, &high);
        held += low <= 0.3 && 0.3 <= high;
    }
    cr_expect(held > 0.93 * RUNS && held < 0.97 * RUNS, "%d", held);
    cr_expect_float_eq(pass_at_k_chance_of_gap((double[]){1, 1, 1, 1, 0}, 5), 0.125, 0.01);
    cr_expect_eq(pass_at_k_chance_of_gap((double[]){1, -1}, 2), 1);
}

Test(eval, each_way_to_import_a_missing_module_leaves_no_score)
{
    samples_need_language(".py");
    static const char *const imports[] = {"from nolib.stats import x", "import os, nolib",
                                          "import nolib, os"};
    for (size_t i = 0; i < COUNT_OF(imports); i++) {
        write_file("b.jsonl",
                   line_of(json_pack("{ss ss ss ss ss}", "task_id", "T/0", "prompt", "def f():\n",
                                     "entry_point", "f", "canonical_solution", "    return 1\n",
                                     "test", format("%s\ndef check(c): pass\n", imports[i]))));
        expect_verdict(shell("rookjudge eval b.jsonl --format json"), "JE", "needs nolib");
    }
}

Test(eval, a_sample_is_read_as_its_own_harness_reads_it)
{
    samples_need_language(".py");
    write_files("b.jsonl", TASK("T/0"), "s.jsonl",
                "{\"task_id\": \"T/0\", \"completion\": \"" WRONG
                "\", \"solution\": \"def f(n): return [4]\"}\n",
                "m.jsonl",
                "{\"name\": \"t\", \"language\": \"py\", \"prompt\": \"def f():\\n\", \"tests\": "
                "\"assert f() == 1\"}\n",
                "own/t.json",
                "{\"name\": \"t\", \"language\": \"py\", \"prompt\": \"\", \"completions\": [\"def "
                "f(): return 1\"]}",
                "other/t.json", "{\"name\": \"t\", \"language\": \"js\", \"completions\": [\"}\"]}",
                "by_prompt.jsonl", "{\"prompt\": \"def f(n):\\n\", \"samples\": [\"\"]}\n", NULL);
    expect_verdict(shell("rookjudge eval b.jsonl s.jsonl --format json"), "WA", "");
    expect_verdict(shell("rookjudge eval m.jsonl own --format json"), "AC", "");
    expect_refusal(shell("rookjudge eval m.jsonl other"), "language is js");
    expect_refusal(shell("rookjudge eval b.jsonl s.jsonl --resume all.jsonl --results ./all.jsonl"),
                   "in use by this run");
    expect_refusal(shell("rookjudge eval b.jsonl s.jsonl -o by_prompt.jsonl"),
                   "holds tasks or samples");
}
