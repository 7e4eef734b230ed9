/* Stored results, report, and baselines. */
#include "harness/base/text.h"
#include "judge/tests/fixtures.h"

SUITE_IN_FOLDER(stored);

static void write_run(void)
{
    write_file("suite.yaml", DOUBLING DOUBLING_CASES "  - {name: open, n: 3}\n");
    write_file("class/right.c", DOUBLES);
    write_file("class/wrong.c", "int twice(int n) { puts(\"\\x1b[2J\\xff\"); return n + 1; }");
    write_file("class/broken.c", "int twice(");
}

Test(stored, every_format_renders_from_stored_results_as_it_did_in_the_run)
{
    static const char *const endings[] = {"txt", "json", "xml", "tap", "csv", "md"};
    const char *outputs = "-o X.txt -o X.json -o X.xml -o X.tap -o X.csv -o X.md";
    write_run();
    cr_expect_eq(
        shell("rookjudge grade suite.yaml class -o run.jsonl $(echo %s | sed s/X/live/g)", outputs)
            .status,
        1);
    cr_expect_eq(shell("rm -r suite.yaml class; rookjudge report run.jsonl -o copy.jsonl").status,
                 1);
    cr_expect_eq(shell("rookjudge report copy.jsonl $(echo %s | sed s/X/later/g)", outputs).status,
                 1);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        cr_expect_str_eq(read_file(format("later.%s", endings[i])),
                         read_file(format("live.%s", endings[i])), "%s", endings[i]);
}

Test(stored, a_counterexample_is_stored_too)
{
    write_file("suite.yaml", DOUBLING "reference: right.c\n");
    write_file("right.c", DOUBLES);
    write_file("wrong.c", ADDS_ONE);
    struct run live = shell("rookjudge stress suite.yaml wrong.c -o run.jsonl -o live.json");
    cr_expect_str_eq(shell("rookjudge report run.jsonl -o later.json").out, live.out);
    cr_expect_str_eq(read_file("later.json"), read_file("live.json"));
}

/* Written by the first release. It has to open, whole, in every later one. */
Test(stored, version_1_opens)
{
    struct run run =
        shell("rookjudge report $PROJECT/judge/tests/data/results-version-1.jsonl --format json");
    cr_expect_str_eq(text_at(candidate_named(run, "right.c"), "verdict"), "AC");
    cr_expect_str_eq(text_at(candidate_named(run, "broken.c"), "verdict"), "CE");
    cr_expect_str_eq(reason_of(candidate_named(run, "wrong.c")), "expected 4, got 3");
    cr_expect_eq(number_at(candidate_named(run, "wrong.c"), "score"), 1);
}

/* Whether some line has all the members of `wanted`, with the same values. */
static bool has_line_with(const char *lines, json_t *wanted)
{
    bool is_found = false;
    for (struct bytes rest = bytes_of(lines), text; !is_found && text_next_line(&rest, &text);) {
        json_t *line = json_loadb(text.data, text.size, 0, NULL), *merged = json_copy(line);
        json_object_update(merged, wanted);
        is_found = json_equal(line, merged);
        json_decref(merged);
        json_decref(line);
    }
    return is_found;
}

/* A change to both the writer and the reader would pass any test that only reads what it wrote. */
Test(stored, released_lines_are_read_and_written_again_with_every_member)
{
    static const char *const names[] = {"lab", "scored", "compare", "derived"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path =
            project_path(format("judge/tests/data/release-1/stored/%s.jsonl", names[i]));
        shell("rookjudge report %s -o again.jsonl", path);
        const char *again = read_file("again.jsonl");
        size_t count = 0;
        for (struct bytes rest = bytes_of(read_file(path)), line; text_next_line(&rest, &line);
             count++) {
            json_t *old = json_loadb(line.data, line.size, 0, NULL);
            cr_expect(has_line_with(again, old), "%s lost some of %.*s", names[i], (int)line.size,
                      line.data);
            json_decref(old);
        }
        cr_expect_gt(count, 3);
    }
}

Test(stored, a_shard_is_written_as_it_was_released)
{
    write_run();
    shell("rookjudge grade suite.yaml class/right.c --shard 2/3 -o run.jsonl");
    expect_contains(read_file("run.jsonl"), ",\"shard\":[2,3]}\n");
    expect_refusal(
        shell("rookjudge report $PROJECT/judge/tests/data/release-1/stored/shard-1.jsonl"),
        "shard 2/2 is missing");
}

Test(stored, a_baseline_outlasts_a_run_that_is_stopped)
{
    static const char *const outputs[] = {"-o b.jsonl", "-o link.jsonl", "--resume b.jsonl"};
    const char *suite = DOUBLING "limits: {wall: 60s}\n" DOUBLING_CASES;
    grade(suite, DOUBLES, "-o b.jsonl");
    const char *before = read_file("b.jsonl");
    write_file("solution.c", "#include <unistd.h>\nint twice(int n) { return sleep(50); }");
    shell("ln -s b.jsonl link.jsonl");
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        cr_expect_eq(
            shell("timeout 1.5 rookjudge grade suite.yaml solution.c --baseline b.jsonl %s",
                  outputs[i])
                .status,
            124);
        cr_assert_str_eq(read_file("b.jsonl"), before, "%s", outputs[i]);
    }
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        write_file("b.jsonl", before);
        cr_expect_eq(grade(suite, ADDS_ONE, format("--baseline b.jsonl %s", outputs[i])).status, 1);
        expect_verdict(shell("rookjudge report b.jsonl --format json"), "WA", "expected 4, got 3");
    }
}

Test(stored, a_report_never_replaces_the_suite)
{
    const char *suite = "{\"cases\": [{\"input\": \"\", \"expected\": \"\"}]}";
    write_file("suite.json", suite);
    write_file("a.c", "int main(void) {}");
    expect_refusal(shell("rookjudge grade suite.json a.c -o ./suite.json"), "is the suite");
    cr_expect_str_eq(read_file("suite.json"), suite);
}

Test(stored, results_are_there_before_the_run_ends)
{
    write_file("suite.yaml", DOUBLING "limits: {wall: 60s}\n" DOUBLING_CASES);
    write_file("sleeper.c",
               "#include <unistd.h>\nint twice(int n) { if (n == 2) sleep(50); return 2 * n; }");
    struct run run = shell(
        "rookjudge grade suite.yaml sleeper.c -j 1 -o run.jsonl & "
        "for i in $(seq 400); do grep -qs '\"AC\",\"cpu' run.jsonl && break; sleep 0.1; done; "
        "kill -9 $!; wait; rookjudge report run.jsonl --format json");
    json_t *sleeper = candidate_named(run, NULL);
    cr_expect_str_eq(text_at(case_at(sleeper, 0), "verdict"), "AC");
    cr_expect_str_eq(text_at(sleeper, "verdict"), "SKIP");
    cr_expect(json_is_null(json_object_get(sleeper, "score")));
    expect_contains(run.err, "did not finish");
}

Test(stored, a_torn_last_line_is_tolerated_and_other_damage_is_named)
{
    write_run();
    shell("rookjudge grade suite.yaml class -o run.jsonl");
    const char *whole = read_file("run.jsonl");
    for (size_t size = strcspn(whole, "\n"); size < strlen(whole); size += 97) {
        write_bytes("torn.jsonl", (struct bytes){whole, size});
        struct run run =
            shell("rookjudge report torn.jsonl --format json -o a.txt -o a.xml -o a.md");
        cr_expect(run.status <= 1 && run.json, "cut at %zu: %s", size, run.err);
    }
    expect_refusal(shell("sed '3s/.$//' run.jsonl > bad.jsonl; rookjudge report bad.jsonl"),
                   "bad.jsonl:3: ");
    expect_refusal(shell("sed '3s/\"candidate\":[0-9]/\"candidate\":9/' run.jsonl > bad.jsonl; "
                         "rookjudge report bad.jsonl"),
                   "bad.jsonl:3: ");
    expect_refusal(shell("sed '1s/\"version\":1/\"version\":7/' run.jsonl > new.jsonl; rookjudge "
                         "report new.jsonl"),
                   "new.jsonl is in results format version 7");
    expect_refusal(shell("rookjudge report suite.yaml"),
                   "suite.yaml does not hold rookjudge's stored results");
    expect_refusal(shell(": > none.jsonl; rookjudge report none.jsonl"),
                   "none.jsonl does not hold");
}

Test(stored, report_merges_runs_and_the_later_counts)
{
    write_run();
    shell("rookjudge grade suite.yaml class/wrong.c class/right.c -o a.jsonl; cp class/right.c "
          "class/wrong.c; "
          "rookjudge grade suite.yaml class/wrong.c class/broken.c -o b.jsonl");
    struct run run = shell("rookjudge report a.jsonl b.jsonl --format json");
    cr_expect_eq(json_array_size(json_object_get(run.json, "candidates")), 3);
    cr_expect_str_eq(text_at(candidate_named(run, "wrong.c"), "verdict"), "AC");
}

Test(stored, a_namesake_in_a_later_file_inherits_no_results)
{
    write_file("suite.yaml", DOUBLING DOUBLING_CASES);
    write_file("a/Li Wei_1_assignsubmission_file/a.c", DOUBLES);
    write_file("b/Li Wei_2_assignsubmission_file/a.c", ADDS_ONE);
    shell("for s in a b; do rookjudge grade suite.yaml --class $s -j 1 -o $s.jsonl; done; head -n "
          "4 b.jsonl >cut.jsonl");
    json_t *student =
        candidate_named(shell("rookjudge report a.jsonl cut.jsonl --format json"), "Li Wei (2)");
    cr_expect_str_eq(text_at(student, "id"), "2");
    cr_expect(json_is_null(json_object_get(student, "score")));
}

Test(stored, a_baseline_lists_changes_and_fails_only_for_worse)
{
    const char *again = "rookjudge grade suite.yaml solution.c --baseline old.jsonl";
    cr_expect_eq(grade(DOUBLING DOUBLING_CASES "  - {name: old, n: 5, expected: 10}\n", ADDS_ONE,
                       "-o old.jsonl")
                     .status,
                 1);
    struct run run = shell("%s", again);
    cr_expect_eq(run.status, 0);
    expect_contains(run.out, "nothing changed");
    expect_contains(shell("%s --case one", again).out, "nothing changed");

    run = grade(DOUBLING DOUBLING_CASES "  - {name: zero, n: 0, expected: 0}\n", SQUARES,
                "--baseline old.jsonl");
    cr_expect_eq(run.status, 1);
    static const char *const lists[][2] = {
        {"broke", "one"}, {"mended", "two"}, {"new", "zero"}, {"gone", "old"}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_t *list = json_object_get(json_object_get(run.json, "baseline"), lists[i][0]);
        cr_assert_eq(json_array_size(list), 1, "%s", lists[i][0]);
        cr_expect_str_eq(text_at(json_array_get(list, 0), "case"), lists[i][1]);
    }
    expect_contains(shell("%s", again).out,
                    "  broke (1)\n    solution.c on \"one\": was AC, now WA: expected 2, got 1\n");

    write_file("solution.c", "int twice(");
    cr_expect_eq(shell("%s", again).status, 1);
    write_file("solution.c", DOUBLES);
    cr_expect_eq(shell("%s -o old.jsonl", again).status, 0);
    expect_contains(shell("%s", again).out, "nothing changed");
}

Test(stored, an_unfinished_verify_shows_no_hole)
{
    shell(
        "rookjudge verify $PROJECT/cases/pairs.yaml -o run.jsonl; head -n 2 run.jsonl >cut.jsonl");
    struct run run = shell("rookjudge report cut.jsonl --format tap -o cut.md");
    expect_contains(run.out, "has no verdict");
    expect_lacks(run.out, "hole");
    expect_lacks(read_file("cut.md"), "hole");
}
