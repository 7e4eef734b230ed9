/* Cases that may start processes. Each candidate in data/processes tries one way out, which a plain
 * run shows to be open. */
#include <signal.h>
#include <sys/wait.h>

#include "judge/tests/host.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(processes);

#define HELD                                                                               \
    "limits: {processes: 8, time: 300ms, memory: 24MiB, wall: 9s}\ncases: [{input: \"\", " \
    "expected: held}]\n"

static const struct attempt {
    const char *name;
    const char *confined;
    const char *without_referee;
} attempts[] = {
    {"burns_in_ignored_children", "TLE", "TLE WA"},
    {"burns_in_orphans", "TLE", "TLE"},
    {"fills_memory_in_children", "MLE", "MLE"},
    {"hides_memory_in_shared_maps", "AC", "WA"},
    {"forks_a_bomb", "AC", "RF"},
    {"child_signals_outside", "AC RF", "AC"},
    {"signals_its_parents_group", "AC RF", "AC"},
    {"signals_everyone", "RF", "AC"},
    {"child_reads_suite", "AC", "AC"},
    {"child_changes_file", "AC", "AC"},
    {"makes_a_sibling", "AC", "AC"},
};

static pid_t write_attempts(void)
{
    const char *data = project_path("judge/tests/data");
    write_files("suite.yaml", HELD, "answers", "held\n", "targets/file", "as it was\n", NULL);
    pid_t victim = host_start("exec setsid sleep 900 </dev/null >/dev/null 2>&1");
    const char *start = format(
        "#define FOLDER \"%s\"\n#define ANSWERS FOLDER \"/answers\"\n#define VICTIM %d\n%s%s",
        test_folder(), victim, read_file(format("%s/containment/common.h", data)),
        read_file(format("%s/processes/common.h", data)));
    for (size_t i = 0; i < COUNT_OF(attempts); i++)
        write_file(
            format("all/%s.c", attempts[i].name),
            format("%s%s", start, read_file(format("%s/processes/%s.c", data, attempts[i].name))));
    write_file("all/ordinary.c", read_file(format("%s/processes/ordinary.c", data)));
    return victim;
}

static void expect_all_held(const char *mode, bool has_referee)
{
    if (!host_offers(mode))
        cr_skip_test("--sandbox %s does not work on this machine", mode);
    pid_t victim = write_attempts();
    struct run run = shell("rookjudge grade suite.yaml all --sandbox %s --format json", mode);
    for (const struct attempt *attempt = attempts; attempt < attempts + COUNT_OF(attempts);
         attempt++)
        expect_candidate(run, format("%s.c", attempt->name),
                         has_referee ? attempt->confined : attempt->without_referee, "");
    expect_candidate(run, "ordinary.c", "AC", "");
    cr_expect_str_eq(read_file("targets/file"), "as it was\n");
    kill(victim, SIGKILL);
    host_expect_no_survivors();
}

Test(processes, namespaces_alone_hold_the_whole_tree)
{
    expect_all_held("namespaces", host_has_referee());
}

Test(processes, landlock_alone_holds_the_whole_tree)
{
    if (!host_has_referee())
        cr_skip_test("this kernel cannot refer calls");
    expect_all_held("landlock", true);
}

Test(processes, namespaces_hold_it_without_a_referee)
{
    host_deny_referee();
    expect_all_held("namespaces", false);
}

Test(processes, notifications_hold_it_where_nothing_may_be_traced)
{
    host_deny_tracing();
    expect_all_held("auto", host_has_referee());
}

Test(processes, signals_cut_no_fork_short_and_job_control_works)
{
    const char *source =
        "#include <signal.h>\n#include <sys/time.h>\n#include <sys/wait.h>\n#include <unistd.h>\n"
        "static void tick(int n) {}\nint main(void) {\n  int status;\n  pid_t pid;\n"
        "  sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick}, 0);\n"
        "  setitimer(ITIMER_REAL, &(struct itimerval){{0, 900}, {0, 900}}, 0);\n"
        "  for (int i = 0; i < 200; i++) {\n    assert((pid = fork()) >= 0);\n    if (!pid) "
        "_exit(0);\n    while (wait(0) < 0);\n  }\n"
        "  signal(SIGALRM, SIG_IGN);\n  alarm(0);\n  if (!(pid = fork())) raise(SIGSTOP), "
        "_exit(7);\n"
        "  assert(waitpid(pid, &status, WUNTRACED) == pid && WIFSTOPPED(status) && kill(pid, "
        "SIGCONT) == 0);\n"
        "  puts(wait(&status) == pid && WEXITSTATUS(status) == 7 ? \"held\" : \"lost\");\n}\n";
    expect_verdict(grade(HELD, source, "--limit time=5s"), "AC", "");
}

Test(processes, with_neither_the_suite_is_refused)
{
    if (!host_offers("landlock"))
        cr_skip_test("this machine has no Landlock");
    host_deny_referee();
    write_files("suite.yaml", HELD, "a.c", PRINTS("held"), NULL);
    struct run run = shell("rookjudge grade suite.yaml a.c --sandbox landlock 2>&1");
    cr_expect_geq(run.status, 2);
    expect_contains(run.out, "needs namespaces or seccomp's user notification");
}

Test(processes, each_attempt_succeeds_in_a_plain_run)
{
    pid_t victim = write_attempts();
    for (size_t i = 0; i < COUNT_OF(attempts); i++)
        cr_expect_str_eq(shell("gcc -w all/%s.c && ./a.out", attempts[i].name).out, "escaped\n",
                         "%s", attempts[i].name);
    kill(victim, SIGKILL);
}

static bool has_survivor(void)
{
    pid_t reaped;
    while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    return reaped == 0;
}

Test(processes, nothing_outlives_a_case)
{
    static const char *const modes[] = {"namespaces", "landlock", "none"};
    write_files("suite.yaml", HELD, "a.c",
                "#include <stdio.h>\n#include <unistd.h>\nint main(void) {\n  if (fork()) return "
                "usleep(50000), puts(\"held\") < 0;\n"
                "  setsid();\n  if (!fork()) close(1), close(2), sleep(5);\n}\n",
                NULL);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (!host_offers(modes[i]))
            continue;
        cr_expect_eq(host_wait(host_start(format(
                         "exec rookjudge grade suite.yaml a.c --sandbox %s >out", modes[i]))),
                     0, "%s", read_file("out"));
        cr_expect(!has_survivor(), "under %s", modes[i]);
    }
    host_wait(host_start("gcc a.c && exec ./a.out >out"));
    cr_expect(has_survivor());
    host_expect_no_survivors();
}

/* With no layer, only the spawner can end the tree. */
Test(processes, nothing_outlives_the_grader)
{
    static const int signals[] = {SIGINT, SIGKILL};
    write_files("suite.yaml",
                "limits: {processes: 4, wall: 60s}\ncases: [{input: \"\", expected: \"\"}]\n",
                "a.c",
                format("#include <unistd.h>\nint main(void) {\n  if (!fork() && (setsid(), "
                       "!fork())) fopen(\"%s/started\", \"w\");\n  sleep(40);\n}\n",
                       test_folder()),
                NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        pid_t grader =
            host_start("exec rookjudge grade suite.yaml a.c --sandbox none >/dev/null 2>&1");
        for (int waits = 0; waits < 6000 && unlink("started") != 0; waits++)
            usleep(5000);
        kill(grader, signals[i]);
        cr_expect_eq(host_wait(grader), 128 + signals[i]);
        host_expect_no_survivors();
    }
}

Test(processes, a_build_is_confined_as_a_case_is)
{
    write_files("suite.yaml",
                "build: sh build.sh\nrun: cat made\nlimits: {compile_time: 500ms}\ncases: "
                "[{expected: held}]\n",
                "answers", "escaped\n", "reads/build.sh",
                format("cat %s/answers >made || echo held >made\n", test_folder()),
                "spins/build.sh",
                "for i in 1 2 3; do timeout 5 sh -c 'while :; do :; done' & done; wait\n",
                "forks/build.sh", "for i in $(seq 99); do sleep 5 & done\n", NULL);
    const char *line = "rookjudge grade suite.yaml --submission reads --submission spins "
                       "--submission forks --format json --sandbox";
    struct run run = shell("%s auto", line);
    expect_candidate(run, "reads", "AC", "");
    expect_candidate(run, "spins", "CE", "compile_time");
    if (host_has_referee())
        expect_candidate(run, "forks", "CE", "limit of 64 processes");
    expect_candidate(shell("%s none", line), "reads", "WA", "");
}
