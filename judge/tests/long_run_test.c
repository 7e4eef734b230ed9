/* --resume, --shard, and runs too large to hold. */
#include <signal.h>

#include "harness/base/random.h"
#include "judge/results/shard.h"
#include "judge/tests/host.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(long_run);

#define GRADE "rookjudge grade suite.yaml c --format json "

static void write_run(void)
{
    write_files("suite.yaml",
                "groups: {g: {points: 9, scoring: all}}\ncases:\n"
                "  - {input: aaa, expected: ok}\n  - {input: aaw, expected: ok, group: g}\n  - "
                "{input: awa, expected: ok, group: g}\n"
                "  - {input: aar, expected: ok}\n  - {input: awa}\n  - {input: aaw, expected: "
                "ok}\n  - {input: aaa, expected: ok}\n",
                "c/a.c", OBEYS(0), "c/b.c", OBEYS(1), "c/c.c", OBEYS(2), "c/broken.c", "int main(",
                NULL);
}

static int case_lines_in(const char *files)
{
    return (int)strtol(shell("cat %s | grep -c '\"type\":\"case\"'", files).out, NULL, 10);
}

Test(long_run, a_file_cut_anywhere_resumes_to_the_same_results)
{
    struct random random = {3};
    write_run();
    for (int fails_fast = 0; fails_fast < 2; fails_fast++) {
        const char *options = fails_fast ? "--fail-fast -j1" : "";
        struct run whole = shell(GRADE "%s -o whole.jsonl", options);
        struct bytes stored = bytes_of(read_file("whole.jsonl"));
        for (size_t trial = 0; trial < 12; trial++) {
            size_t line_end = (size_t)(strchr(stored.data + stored.size / 2, '\n') - stored.data);
            const size_t special[] = {0, 9, line_end, stored.size};
            struct bytes cut = {stored.data, trial < COUNT_OF(special)
                                                 ? special[trial]
                                                 : random_up_to(&random, stored.size)};
            write_bytes("run.jsonl", cut);
            struct run resumed = shell(GRADE "%s --resume run.jsonl -o copy.jsonl", options);
            cr_expect_eq(resumed.status, 1, "cut at %zu: %s", cut.size, resumed.err);
            cr_expect_str_eq(without_timings(resumed), without_timings(whole), "cut at %zu",
                             cut.size);
            cr_expect_str_eq(shell("rookjudge report run.jsonl --format json").out, resumed.out);
            cr_expect_str_eq(shell("rookjudge report copy.jsonl --format json").out, resumed.out);
            cr_expect_eq(case_lines_in("run.jsonl"), case_lines_in("whole.jsonl"), "cut at %zu",
                         cut.size);
            while (cut.size && cut.data[cut.size - 1] != '\n')
                cut.size--;
            cr_expect_eq(strncmp(read_file("run.jsonl"), cut.data, cut.size), 0);
        }
    }
}

Test(long_run, a_killed_run_goes_on)
{
    static const int signals[] = {SIGKILL, SIGTERM, SIGKILL};
    const char *suite = "cases:\n";
    for (int i = 0; i < 60; i++)
        suite = format("%s  - {input: 1 2, expected: 3}\n", suite);
    write_files(
        "suite.yaml", suite, "c/slow.c",
        "#include <unistd.h>\n__attribute__((constructor)) void nap(void) { usleep(40000); }\n" SUM,
        NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        int before = case_lines_in("run.jsonl");
        pid_t grader = host_start("exec " GRADE "-j1 --resume run.jsonl >out 2>err");
        for (int tries = 0; case_lines_in("run.jsonl") <= before && tries < 3000; tries++)
            usleep(10000);
        if (i == 0) {
            expect_refusal(shell(GRADE "--resume run.jsonl"), "another run is writing");
            expect_refusal(shell(GRADE "-o run.jsonl"), "another run is writing");
        }
        kill(grader, signals[i]);
        host_wait(grader);
    }
    cr_expect_lt(case_lines_in("run.jsonl"), 60);
    cr_expect_eq(score_of(shell(GRADE "-j8 --resume run.jsonl -o run.jsonl"), NULL), 60);
    cr_expect_eq(case_lines_in("run.jsonl"), 60);
    cr_expect_str_empty(shell("ls -A .tmp").out);
}

Test(long_run, a_changed_candidate_is_graded_afresh_and_a_fault_is_tried_again)
{
    write_run();
    cr_expect_eq(shell("CC=absent " GRADE "--resume run.jsonl").status, 3);
    shell(GRADE "--resume run.jsonl");
    cr_expect_eq(case_lines_in("run.jsonl"), 21);
    write_files("c/b.c", OBEYS(0), "c/0 new.c", OBEYS(1), NULL);
    struct run resumed = shell("rm c/c.c; " GRADE "--resume run.jsonl");
    expect_contains(resumed.err, "b.c has changed");
    expect_contains(resumed.err, "going on from 7 results in run.jsonl");
    cr_expect_eq(case_lines_in("run.jsonl"), 21 + 14);
    cr_expect_str_eq(without_timings(resumed), without_timings(shell(GRADE)));
    cr_expect_str_eq(shell("rookjudge report run.jsonl --format json").out, resumed.out);
}

Test(long_run, what_cannot_be_resumed_is_refused_and_left_as_it_is)
{
    write_files("t/1.in", "1 2", "t/1.out", "3", "c/sum.c", SUM, "suite.yaml", "cases: t\n",
                "notes.jsonl", "{\"a\": 1}\n", NULL);
    shell(GRADE "-o run.jsonl; cp run.jsonl before; cp "
                "$PROJECT/judge/tests/data/results-version-1.jsonl old.jsonl");
    expect_refusal(shell(GRADE "--resume run.jsonl --limit time=2"),
                   "or the options, have changed");
    expect_refusal(shell(GRADE "--resume run.jsonl --sanitize"), "or the options, have changed");
    expect_refusal(shell(GRADE "--resume run.jsonl --shard 1/2"), "started as a whole run");
    expect_refusal(shell("echo 4 >t/1.out; " GRADE "--resume run.jsonl"), "the suite suite.yaml");
    expect_refusal(shell(GRADE "--resume notes.jsonl"), "does not hold rookjudge's stored results");
    expect_refusal(shell(GRADE "--resume old.jsonl"), "cannot resume old.jsonl");
    cr_expect_str_eq(read_file("run.jsonl"), read_file("before"));
    cr_expect_str_eq(read_file("notes.jsonl"), "{\"a\": 1}\n");
    expect_refusal(shell(GRADE "--resume grades.csv -o grades.csv"), "both a report and");
}

Test(long_run, a_change_in_a_later_suite_leaves_the_file_as_it_is)
{
    const char *suite = "solutions: ../c\ncases: [{input: 1 2, expected: 3}]\n";
    write_files("s/a.yaml", suite, "s/b.yaml", suite, "c/accepted/sum.c", SUM, NULL);
    cr_assert_eq(shell("rookjudge verify s --resume run.jsonl && cp run.jsonl before").status, 0);
    expect_refusal(shell("sed -i 's/1 2/2 1/' s/b.yaml; rookjudge verify s --resume run.jsonl"),
                   "the suite s/b.yaml");
    cr_expect_str_eq(read_file("run.jsonl"), read_file("before"));
}

Test(long_run, a_resumed_run_claims_no_sandbox_that_a_part_lacked)
{
    write_run();
    shell(GRADE "--sandbox none --resume run.jsonl");
    expect_contains(shell("rookjudge grade suite.yaml c --resume run.jsonl").out, "no sandbox");
}

Test(long_run, every_run_is_in_one_shard_and_the_shards_are_even)
{
    struct random random = {5};
    for (int trial = 0; trial < 300; trial++) {
        size_t candidates = 1 + random_of_any_scale(&random, 50),
               cases = 1 + random_of_any_scale(&random, 40);
        size_t count = 1 + random_up_to(&random, 11), sizes[12] = {0}, misplaced = 0;
        for (size_t run = 0; run < candidates * cases; run++) {
            size_t owners = 0;
            for (size_t number = 1; number <= count; number++) {
                bool has = shard_has((struct shard){number, count}, run / cases, candidates,
                                     run % cases, cases);
                owners += has;
                sizes[number - 1] += has;
            }
            misplaced += owners != 1;
        }
        for (size_t i = 0; i < count; i++)
            misplaced += sizes[i] - candidates * cases / count > 1;
        cr_assert_eq(misplaced, 0, "%zu by %zu in %zu", candidates, cases, count);
    }
}

Test(long_run, shards_merge_in_any_order_into_the_single_runs_results)
{
    static const char *const lines[] = {
        GRADE, GRADE "--fail-fast", "rookjudge grade suite.yaml c/b.c --format json",
        "rookjudge verify $PROJECT/cases/peacefulrooks $PROJECT/cases/mean.yaml --format json"};
    write_run();
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct run whole = shell("%s -o whole.jsonl", lines[i]);
        shell("rm -f ?.jsonl; for k in 1 2 3; do %s --shard $k/3 -o $k.jsonl; done; %s --shard 2/3 "
              "--format jsonl >2.jsonl",
              lines[i], lines[i]);
        shell("head -n 5 3.jsonl >cut; mv cut 3.jsonl; %s --shard 3/3 --resume 3.jsonl", lines[i]);
        struct run merged =
            shell("rookjudge report 3.jsonl 1.jsonl 2.jsonl --format json -o all.jsonl");
        cr_expect_eq(merged.status, whole.status, "%s", merged.err);
        cr_expect_str_eq(without_timings(merged), without_timings(whole), "%s", lines[i]);
        cr_expect_str_eq(shell("rookjudge report ?.jsonl --format json").out, merged.out);
        cr_expect_str_eq(shell("%s --resume all.jsonl", lines[i]).out, merged.out);
        if (!strstr(lines[i], "fail-fast"))
            cr_expect_eq(case_lines_in("?.jsonl"), case_lines_in("whole.jsonl"));
    }
    cr_expect_eq(shell("%s --shard 1/3", lines[3]).status, 0);
}

Test(long_run, a_missing_unfinished_or_foreign_shard_is_named)
{
    write_run();
    shell("for k in 1 2 3; do " GRADE
          "--shard $k/3 -o $k.jsonl; done; head -n 4 2.jsonl >cut.jsonl;" GRADE
          "--shard 2/4 -o fourth.jsonl;" GRADE "-o whole.jsonl;"
          "CC=absent " GRADE "--shard 2/3 -o faulty.jsonl; echo >>c/a.c; " GRADE
          "--shard 1/3 -o other.jsonl");
    expect_refusal(shell("rookjudge report 1.jsonl 3.jsonl"), "shard 2/3 is missing");
    expect_refusal(shell("rookjudge report 2.jsonl 2.jsonl"), "shards 1/3, 3/3 are missing");
    expect_refusal(shell("rookjudge report faulty.jsonl ?.jsonl"),
                   "faulty.jsonl and 2.jsonl are both shard 2/3");
    expect_refusal(shell(": >none.jsonl; rookjudge report 1.jsonl none.jsonl"),
                   "none.jsonl does not hold any results");
    expect_refusal(shell("rookjudge report other.jsonl 2.jsonl 3.jsonl"),
                   "other.jsonl is from another run");
    expect_refusal(shell("rookjudge report 1.jsonl fourth.jsonl 3.jsonl"),
                   "fourth.jsonl is from another run");
    expect_refusal(shell("rookjudge report whole.jsonl ?.jsonl"), "it is not a shard");
    expect_refusal(shell("rookjudge report 1.jsonl cut.jsonl 3.jsonl"),
                   "shard 2/3 did not finish; run it again with --resume cut.jsonl");
    expect_refusal(shell(GRADE "--shard 2/3 --resume cut.jsonl"), "the candidate a.c has changed");
    expect_refusal(shell(GRADE "--shard 4/3"), "K from 1 to N");
    expect_refusal(shell(GRADE "--shard 1/3 --feedback f"), "only part of each grade");
    struct run first = shell("rookjudge report faulty.jsonl 1.jsonl 3.jsonl --format json");
    cr_expect_eq(first.status, 3);
    cr_expect_str_eq(shell("rookjudge report 1.jsonl 3.jsonl faulty.jsonl --format json").out,
                     first.out);
}

static void write_stored(const char *path, int candidates)
{
    enum { CASES = 500 };
    FILE *out = fopen(path, "w");
    fputs("{\"format\":\"rookjudge "
          "results\",\"version\":1,\"sandbox\":[]}\n{\"type\":\"suite\",\"name\":\"s\",\"path\":"
          "\"s\","
          "\"time_limit_us\":1,\"memory_limit_bytes\":1,\"cases\":[",
          out);
    for (int i = 0; i < CASES; i++)
        fprintf(out, "%s\"%d\"", i ? "," : "", i);
    fputs("],\"candidates\":[", out);
    for (int i = 0; i < candidates; i++)
        fprintf(out, "%s{\"name\":\"%d\",\"path\":\"p\"}", i ? "," : "", i);
    fputs("]}\n", out);
    for (int i = 0; i < candidates * CASES; i++)
        fprintf(out,
                "{\"type\":\"case\",\"candidate\":%d,\"case\":%d,\"verdict\":\"WA\",\"cpu_us\":1,"
                "\"wall_us\":1,\"memory_kib\":1,\"message\":\"%400d\"}\n",
                i / CASES, i % CASES, i);
    fclose(out);
}

Test(long_run, memory_does_not_grow_with_the_number_of_results)
{
    write_stored("small.jsonl", 20);
    write_stored("large.jsonl", 160);
    uint64_t small_kib = peak_kib_of("rookjudge report small.jsonl -o small.json");
    cr_expect_lt(peak_kib_of("rookjudge report large.jsonl -o large.json"),
                 small_kib + 15 * KIB); /* held, they take 35 MiB more */
    cr_expect_str_eq(
        shell("grep -c ' [0-9][0-9]*\"}' large.json; tail -n 1 large.json | grep -o '[0-9]*\"}'")
            .out,
        "80000\n79999\"}\n");
    cr_expect_str_empty(shell("ls -A .tmp").out);
}

/* The last of a million shards has nothing to run, but has the whole table of results. */
Test(long_run, room_for_results_is_not_held_in_memory)
{
    shell("{ echo cases:; seq -f '- {input: %%g, expected: 1}' 900; } >suite.yaml; mkdir few many;"
          "cd few; touch $(seq -f %%g.c 100); cd ../many; touch $(seq -f %%g.c 1000)");
    const char *grade_in = "rookjudge grade suite.yaml --shard 1000000/1000000 -o part.jsonl";
    uint64_t few_kib = peak_kib_of(format("%s few", grade_in));
    cr_expect_lt(peak_kib_of(format("%s many", grade_in)), few_kib + 15 * KIB); /* held: 31 MiB */
}

Test(long_run, no_descriptor_or_file_is_left_by_a_case_or_a_build)
{
    const char *suite = "checker: check.c\ncases:\n";
    for (int i = 0; i < 15; i++) {
        write_files(format("t/%d.in", i), i % 3 ? "a" : "r", format("t/%d.out", i), "ok", NULL);
        write_file(format("c/%d.c", i), format("int own%d;\n%s", i, OBEYS(0)));
    }
    write_files("suite.yaml", format("%s  - t\n", suite), "check.c", "int main(void) { return 0; }",
                NULL);
    struct run run = shell("ulimit -n 64; " GRADE "-j1 -o run.jsonl");
    cr_expect_eq(run.status, 1, "%s", run.err);
    cr_expect_eq(score_of(run, "14.c"), 10);
    cr_expect_str_empty(shell("ls -A .tmp").out);
}
