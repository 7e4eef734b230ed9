/* rookjudge-slurm, on a real Slurm. */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(slurm);

/* The second task's grader is killed once it has stored some results. */
static const char scenario[] =
    "slurm() { \"$PROJECT/scripts/slurm.sh\" --dir 'the shards' \"$@\"; }\n"
    "slurm --shards 3 grade suite.yaml \"it's \\$here\" -j1 --format json -o merged.csv >out 2>err "
    "&\n"
    "part='the shards/2-of-3.jsonl'\n"
    "until [ \"$(grep -sc '\"type\":\"case\"' \"$part\")\" -ge 3 ] 2>/dev/null; do sleep 0.02; "
    "done\n"
    "kill -KILL \"$(grep -als -- '--shard.2/3' /proc/[0-9]*/cmdline | while read -r file; do\n"
    "    [ \"$(cat \"${file%/*}/comm\")\" != rookjudge ] || echo \"$file\"; done 2>/dev/null | cut "
    "-d/ -f3)\"\n"
    "wait $!; echo $? >status\n"
    "slurm --shards 3 --detach grade suite.yaml \"it's \\$here\" -j1\n"
    "while [ \"$(squeue -h)\" ]; do sleep 0.2; done\n"
    "slurm --shards 1 --dir other grade absent.yaml 2>mistake; echo $? >>status\n";

Test(slurm, an_array_over_two_nodes_survives_a_killed_task)
{
    if (geteuid() != 0 || access("/usr/sbin/slurmctld", X_OK) != 0 ||
        shell("command -v sbatch && unshare -nmup true").status != 0)
        cr_skip_test("this needs root, and Slurm: scripts/packages.sh slurm");
    const char *suite = "cases:\n";
    for (int i = 0; i < 30; i++)
        suite = format("%s  - {input: %d 1, expected: %d}\n", suite, i, i + 1);
    write_files("suite.yaml", suite, "scenario.sh", scenario, "it's $here/two.c", PRINTS("2"),
                "it's $here/slow.c",
                "#include <unistd.h>\n__attribute__((constructor)) void nap(void) { "
                "usleep(100000); }\n" SUM,
                NULL);
    struct run run = shell("\"$PROJECT/judge/tests/slurm_cluster.sh\" scenario.sh || tail "
                           "slurm/*.log slurm/munge.err err >&2");
    cr_assert_str_eq(read_file("status"), "1\n2\n", "%s%s", run.err, read_file("err"));
    struct run merged = shell("cat out"),
               whole = shell("rookjudge grade suite.yaml it* -j8 --format json");
    cr_expect_str_eq(without_timings(merged), without_timings(whole));
    expect_contains(read_file("merged.csv"), "slow.c,AC,30,30");
    expect_contains(read_file("the shards/2-of-3.jsonl"), "\"resumes\":0");
    cr_expect_str_eq(shell("cat the*/*.jsonl | grep -c '\"type\":\"case\"'").out, "60\n");
    expect_contains(read_file("slurm/controller.log"), "NodeList=n1");
    expect_contains(read_file("slurm/controller.log"), "NodeList=n2");
    expect_contains(read_file("the shards/report.txt"), "2 candidates: 1 AC, 1 WA");
    expect_contains(read_file("mistake"), "absent.yaml");
}

Test(slurm, shards_left_by_another_run_are_never_reported)
{
    write_files("a.yaml", "cases: [{input: 1 2, expected: 3}]\n", "b.yaml",
                "cases: [{input: 1 2, expected: 4}]\n", "sum.c", SUM, "bin/sbatch",
                "#!/bin/sh\necho 1\nfor job; do :; done\n"
                "for k in ${TASKS-1 2}; do SLURM_ARRAY_TASK_ID=$k bash \"$job\" || worst=$?; done\n"
                "exit $worst\n",
                NULL);
    const char *slurm = "PATH=$PWD/bin:$PATH \"$PROJECT/scripts/slurm.sh\" --shards 2";
    cr_assert_eq(shell("chmod +x bin/sbatch; %s --dir d grade a.yaml sum.c", slurm).status, 0);
    expect_refusal(shell("%s --dir d grade b.yaml sum.c -o b.csv", slurm), "to start afresh");
    struct run cancelled = shell("TASKS=1 %s --dir d grade a.yaml sum.c -o b.csv", slurm);
    cr_expect_eq(cancelled.status, 3);
    expect_contains(cancelled.err, "did not finish: 2/2");
    cr_expect_neq(access("b.csv", F_OK), 0);
    cr_expect_eq(shell("%s grade a.yaml sum.c", slurm).status, 0);
    cr_expect_eq(shell("%s grade b.yaml sum.c", slurm).status, 1);
    write_file("tasks.json", "{\"task_id\": 0, \"type\": \"O0\", \"c_func\": \"int x;\", "
                             "\"c_test\": \"int main() {}\"}");
    expect_contains(shell("%s eval tasks.json --results own.jsonl", slurm).out, "100.0%");
    expect_contains(read_file("own.jsonl"), "\"passed\": true");
}

Test(slurm, mistakes_are_refused_before_anything_is_submitted)
{
    static const char *const mistakes[][2] = {
        {"--shards 0 grade a.yaml", "--shards should be"},
        {"a.yaml", "name the command"},
        {"grade a.yaml --shard 1/2", "leave out --shard"},
        {"grade a.yaml --jbs 2", "did you mean --jobs"},
        {"grade a.yaml -o out.doc", "the ending of a file"},
        {"--shards", "name the command"},
        {"-J grade a.yaml", "name the command"},
        {"grade a.yaml --shards 2", "--shards goes before"},
        {"grade a.yaml -oabsent/a.csv", "cannot write absent/a.csv"},
        {"grade a.yaml --gradebook=a.csv", "cannot read a.csv"}};
    shell("mkdir bin; printf '#!/bin/sh\\ntouch submitted\\n' >bin/sbatch; chmod +x bin/sbatch");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        expect_refusal(
            shell("PATH=$PWD/bin:$PATH \"$PROJECT/scripts/slurm.sh\" %s", mistakes[i][0]),
            mistakes[i][1]);
    cr_expect_neq(access("submitted", F_OK), 0);
}
