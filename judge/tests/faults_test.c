/* When the grader is stopped or the machine fails, nothing is left behind and no grade is wrong. */
#include <glob.h>
#include <signal.h>

#include "harness/base/files.h"
#include "harness/base/text.h"
#include "judge/tests/host.h"
#include "judge/tests/problems.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(faults);

static const char suite[] = "function: int f(void)\n"
                            "limits: {time: 60s, compile_time: 60s}\n"
                            "cases: [{expected: 1}]\n";
static const char right[] = "int f(void) { return 1; }\n";

/* Shows under the name "napping", and sleeps until it gets SIGUSR1. */
static const char napper[] = "#include <signal.h>\n#include <sys/prctl.h>\n#include <unistd.h>\n"
                             "int f(void)\n"
                             "{\n"
                             "    sigset_t wake;\n"
                             "    sigemptyset(&wake);\n"
                             "    sigaddset(&wake, SIGUSR1);\n"
                             "    sigprocmask(SIG_BLOCK, &wake, NULL);\n"
                             "    fclose(fopen(\"litter\", \"w\"));\n"
                             "    prctl(PR_SET_NAME, \"napping\");\n"
                             "    return sigtimedwait(&wake, NULL, &(struct timespec){90}) > 0;\n"
                             "}\n";

/* Reads the compiler's own output, which never comes. */
static const char compiler_blocker[] = "#include \"/dev/stdout\"\n";

static const char *const modes[] = {"auto", "landlock", "none"};

struct process {
    pid_t pid;
    pid_t parent;
    char name[16];
};

static struct process process_with(pid_t pid)
{
    struct process process = {.pid = pid};
    SCOPED_BUFFER(path);
    SCOPED_BUFFER(line);
    buffer_printf(&path, "/proc/%d/stat", pid);
    file_read(buffer_text(&path), 4 * KIB, &line);
    const char *start = strchr(buffer_text(&line), '('), *end = strrchr(buffer_text(&line), ')');
    if (start && end) {
        memcpy(process.name, start + 1,
               smaller((size_t)(end - start - 1), sizeof process.name - 1));
        process.parent = (pid_t)strtol(end + strlen(") S "), NULL, 10);
    }
    return process;
}

static bool descends_from(struct process process, pid_t ancestor)
{
    while (process.parent > 1 && process.parent != ancestor)
        process = process_with(process.parent);
    return process.parent == ancestor;
}

/* The descendant of `grader` whose name starts so, and that is not `except`. */
static struct process await_process(pid_t grader, const char *name, pid_t except)
{
    struct process found = {0};
    for (uint64_t end_us = monotonic_us() + 60 * SECOND_US; !found.pid; usleep(10000)) {
        cr_assert_lt(monotonic_us(), end_us, "no process %s appeared", name);
        glob_t all;
        glob("/proc/[0-9]*", GLOB_NOSORT, NULL, &all);
        for (size_t i = 0; i < all.gl_pathc; i++) {
            struct process process =
                process_with((pid_t)strtol(all.gl_pathv[i] + strlen("/proc/"), NULL, 10));
            if (bytes_start_with(bytes_of(process.name), name) && process.pid != except &&
                descends_from(process, grader))
                found = process;
        }
        globfree(&all);
    }
    return found;
}

static pid_t start_grading(const char *source, const char *mode)
{
    write_file("suite.yaml", suite);
    write_file("solution.c", source);
    return host_start(format("CC=gcc exec rookjudge grade suite.yaml solution.c --format json "
                             "--sandbox %s >out 2>err </dev/null",
                             mode));
}

static struct run finish_grading(pid_t grader)
{
    int status = host_wait(grader);
    host_expect_no_survivors();
    return shell("cat out; cat err >&2; exit %d", status);
}

static void expect_no_scratch(void)
{
    cr_expect_str_empty(shell("ls -A \"$TMPDIR\"").out);
}

static void expect_no_grade(struct run run, const char *words)
{
    cr_expect_eq(run.status, 3, "%s%s", run.out, run.err);
    if (!run.json) {
        expect_contains(run.err, words);
        return;
    }
    expect_verdict(run, "JE", words);
    cr_expect(json_is_null(json_object_get(candidate_named(run, NULL), "score")));
}

static void stop_at(const char *source, const char *process_name)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    expect_verdict(grade(suite, right, ""), "AC", "");
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
        for (size_t i = 0; i < COUNT_OF(signals) && host_offers(modes[mode]); i++) {
            pid_t grader = start_grading(source, modes[mode]);
            await_process(grader, process_name, 0);
            kill(grader, signals[i]);
            struct run run = finish_grading(grader);
            cr_expect_eq(run.status, 128 + signals[i]);
            cr_expect_str_empty(run.out);
            if (signals[i] == SIGKILL)
                expect_verdict(grade(suite, right, ""), "AC", "");
            expect_no_scratch();
        }
    }
}

Test(faults, a_signal_during_a_case_leaves_nothing)
{
    stop_at(napper, "napping");
}

Test(faults, a_signal_during_a_build_leaves_nothing)
{
    stop_at(compiler_blocker, "cc1");
}

Test(faults, one_run_does_not_sweep_away_anothers_scratch)
{
    pid_t grader = start_grading(napper, "none");
    struct process napping = await_process(grader, "napping", 0);
    expect_verdict(grade(suite, right, ""), "AC", "");
    cr_expect_eq(shell("ls \"$TMPDIR\"/*/*/work/litter").status, 0);
    kill(napping.pid, SIGUSR1);
    expect_verdict(finish_grading(grader), "AC", "");
}

Test(faults, a_killed_spawner_is_replaced)
{
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
        if (!host_offers(modes[mode]))
            continue;
        pid_t grader = start_grading(napper, modes[mode]);
        struct process first = await_process(grader, "napping", 0);
        kill(first.parent, SIGKILL);
        kill(await_process(grader, "napping", first.pid).pid, SIGUSR1);
        expect_verdict(finish_grading(grader), "AC", "");
    }
}

Test(faults, a_spawner_killed_twice_is_je)
{
    pid_t grader = start_grading(napper, "auto");
    struct process first = await_process(grader, "napping", 0);
    kill(first.parent, SIGKILL);
    kill(await_process(grader, "napping", first.pid).parent, SIGKILL);
    expect_no_grade(finish_grading(grader), "spawner died");
}

Test(faults, a_case_killed_from_outside_runs_again)
{
    for (int round = 0; round < 2; round++, host_deny_referee()) {
        pid_t grader = start_grading(napper, "auto");
        struct process first = await_process(grader, "napping", 0);
        kill(first.pid, round ? SIGKILL : SIGTERM);
        kill(await_process(grader, "napping", first.pid).pid, SIGUSR1);
        expect_verdict(finish_grading(grader), "AC", "");
    }
}

Test(faults, a_killed_compiler_is_je)
{
    /* Leaves the precompiled prelude in the cache, so that the next cc1 is the candidate's. */
    cr_assert_eq(host_wait(start_grading(format("#if 1\n%s\n#endif\n", right), "auto")), 0);
    for (int is_term = 0; is_term < 2; is_term++) {
        pid_t grader = start_grading(compiler_blocker, "auto");
        kill(await_process(grader, "cc1", 0).pid, is_term ? SIGTERM : SIGKILL);
        expect_no_grade(finish_grading(grader), "the compiler was killed");
    }
}

/* The small disk is a tmpfs in namespaces of the command's own. */
static struct run grade_on_small_disk(const char *folder, const char *size, const char *options)
{
    if (shell("unshare -Urm mount -t tmpfs none .tmp").status != 0)
        cr_skip_test("a small disk cannot be made without namespaces");
    return shell("mkdir -p \"%s\" && unshare -Urm sh -c 'mount -t tmpfs -o size=%s none \"%s\" && "
                 "exec rookjudge grade suite.yaml solution.c --format json %s'",
                 folder, size, folder, options);
}

Test(faults, a_full_scratch_disk_is_never_a_grade)
{
    static const char *const sizes[] = {"16k", "64k", "96k", "128k", "256k", "1m"};
    write_file("suite.yaml", suite);
    write_file("solution.c", "volatile char big[2000000] = {1};\nint f(void) { return big[0]; }\n");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct run run = grade_on_small_disk("$TMPDIR", sizes[i], "");
        const char *said = format("%s%s", run.out, run.err);
        expect_no_grade(run, strstr(said, "is full") ? "is full" : "No space left");
    }
    expect_verdict(shell("rookjudge grade suite.yaml solution.c --format json"), "AC", "");
}

Test(faults, a_case_that_writes_to_a_full_disk_is_not_blamed)
{
    write_file("suite.yaml", suite);
    write_file("solution.c", "char big[20000000];\n"
                             "int f(void) { return fwrite(big, sizeof big, 1, tmpfile()); }\n");
    expect_no_grade(grade_on_small_disk("$TMPDIR", "10m", "--sandbox none"), "is full");
}

Test(faults, a_full_cache_disk_only_warns)
{
    write_file("suite.yaml", suite);
    write_file("solution.c", right);
    struct run run = grade_on_small_disk("$XDG_CACHE_HOME", "4k", "");
    expect_verdict(run, "AC", "");
    expect_contains(run.err, "No space left");
}

Test(faults, a_report_that_cannot_be_written_is_status_3)
{
    expect_verdict(grade(suite, right, ""), "AC", "");
    expect_no_grade(shell("rookjudge grade suite.yaml solution.c >/dev/full"), "No space left");
    int ends[2];
    cr_assert(pipe(ends) == 0 && close(ends[0]) == 0);
    expect_no_grade(shell("exec bash -c 'rookjudge grade suite.yaml solution.c >&%d'", ends[1]),
                    "Broken pipe");
    expect_no_scratch();
}

Test(faults, closed_standard_streams_do_no_harm)
{
    expect_verdict(grade(suite, right, "<&- 2>&-"), "AC", "");
}

Test(faults, damaged_cache_entries_are_rebuilt)
{
    static const char *const damage[] = {
        "truncate -s 0 \"$0\"",
        "truncate -s -1 \"$0\"",
        "printf XXXXXXXX | dd of=\"$0\" bs=1 seek=$(($(wc -c <\"$0\") / 2)) conv=notrunc",
        "yes | head -c 9999 >\"$0\"",
    };
    expect_verdict(grade(suite, right, ""), "AC", "");
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        cr_assert_str_not_empty(
            shell("find .cache -type f -exec sh -c '%s' {} \\; -print", damage[i]).out);
        expect_verdict(grade(suite, right, ""), "AC", "");
    }
}

Test(faults, a_read_only_home_only_warns)
{
    host_become_ordinary_user();
    shell("mkdir -m 500 home");
    unsetenv("XDG_CACHE_HOME");
    setenv("HOME", format("%s/home", test_folder()), 1);
    setenv("TMPDIR", format("%s/home", test_folder()), 1);
    struct run run = grade(suite, right, "");
    expect_verdict(run, "AC", "");
    expect_contains(run.err, "Permission denied");
}

Test(faults, a_missing_or_broken_compiler_is_je)
{
    setenv("CC", "no-such-compiler", 1);
    expect_no_grade(grade(suite, right, ""), "no-such-compiler");
    setenv("CC", "false", 1);
    expect_no_grade(grade(suite, right, ""), "does not work");
}

Test(faults, low_limits_of_the_users_are_named)
{
    static const char *const limits[][2] = {{"-n", "20"}, {"-f", "1000"}, {"-t", "30"}};
    write_file("suite.yaml", suite);
    write_file("solution.c", right);
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        expect_no_grade(shell("ulimit %s %s; rookjudge grade suite.yaml solution.c", limits[i][0],
                              limits[i][1]),
                        format("ulimit %s", limits[i][0]));
}

Test(faults, few_descriptors_mean_fewer_jobs)
{
    const char *cases = "function: int f(void)\nlimits: {memory: 8MiB}\ncases:\n";
    for (int i = 0; i < 200; i++)
        cases = format("%s  - {expected: 1}\n", cases);
    write_file("suite.yaml", cases);
    write_file("solution.c", right);
    const char *command = "rookjudge grade suite.yaml solution.c -j 32 --format json";
    struct run run = shell("ulimit -n 64; %s", command);
    expect_verdict(run, "AC", "");
    expect_contains(run.err, "ulimit -n");
    expect_verdict(shell("ulimit -S -n 12; %s", command), "AC", "");
}

/* Unconfined, the first case can stand in for a cleaner of temporary files. */
Test(faults, a_candidate_that_vanished_from_the_disk_is_put_back)
{
    write_files(
        "suite.yaml", "function: int f(int n)\ncases: [{n: 1, expected: 1}, {n: 2, expected: 2}]\n",
        "a.c",
        "#include <glob.h>\nint f(int n) { glob_t g; assert(!glob(\"../stage/*\", 0, 0, &g));\n"
        "  for (char **path = g.gl_pathv; *path; path++) remove(*path);\n  return n; }\n",
        "a.py",
        "import glob, os\ndef f(n):\n    assert [os.remove(p) for p in glob.glob('../stage/*')]\n  "
        "  return n\n",
        NULL);
    expect_verdict(shell("rookjudge grade suite.yaml a.c -j1 --sandbox none --format json"), "AC",
                   "");
    samples_need_language(".py");
    expect_verdict(shell("rookjudge grade suite.yaml a.py -j1 --sandbox none --format json"), "AC",
                   "");
}

Test(faults, claiming_not_to_have_been_loaded_earns_no_second_try)
{
    const char *source =
        format("#include <unistd.h>\nint f(void) { if (remove(\"%s/first\")) return 1;\n"
               "  write(3, \"U\\2\\0\\0\\0no\", 7); _exit(1); }\n",
               test_folder());
    write_file("first", "");
    expect_verdict(grade(suite, source, "--sandbox none"), "RE", "no");
}
