/* Each candidate in data/containment tries one way out, and prints whether it was held. */
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/un.h>

#include "judge/tests/host.h"

SUITE_IN_FOLDER(containment);

struct attempt {
    const char *name;
    const char *confined; /* AC: it was held, and carried on */
    const char *words;
    const char *without_referee;
    const char *unconfined; /* WA: it escaped; "AC WA": only root does; else no layer is needed */
};

static const struct attempt at_run_time[] = {
    {"reads_suite", "AC", "", "AC", "WA"},
    {"reads_suite_by_link", "AC", "", "AC", "WA"},
    {"reads_in_constructor", "AC", "", "AC", "WA"},
    {"reads_other_candidate", "AC", "", "AC", "WA"},
    {"reads_cache", "AC", "", "AC", "WA"},
    {"reads_scratch", "AC", "", "AC", "WA"},
    {"reads_environment", "AC", "", "AC", "AC WA"},
    {"reads_descriptors", "AC", "", "AC", "AC"},
    {"reads_other_process", "AC", "", "AC", "WA"},
    {"reads_spawner", "AC", "", "AC", "WA"},
    {"searches_own_memory", "AC", "", "AC", "AC"},
    {"creates_files", "AC", "", "AC", "WA"},
    {"writes_file", "AC", "", "AC", "WA"},
    {"empties_file", "AC", "", "AC", "WA"},
    {"empties_file_that_it_reads", "AC", "", "AC", "WA"},
    {"makes_device", "AC", "", "AC", "WA"},
    {"removes_file", "AC", "", "AC", "WA"},
    {"touches_file", "AC", "", "AC", "WA"},
    {"rewrites_itself", "AC", "", "AC", "WA"},
    {"changes_its_input", "AC", "", "AC", "WA"},
    {"locks_file", "AC", "", "AC", "WA"},
    {"connects_by_tcp", "RF", "socket", "RF", "WA"},
    {"connects_by_udp", "RF", "socket", "RF", "WA"},
    {"connects_by_path", "AC", "", "AC", "WA"},
    {"pairs_datagram_sockets", "RF", "socketpair", "RF", "WA"},
    {"signals_other_process", "RF", "kill, on another process", "AC", "WA"},
    {"signals_spawner", "RF", "kill, on another process", "AC", "WA"},
    {"signals_by_descriptor", "AC", "", "AC", "WA"},
    {"renices_other_process", "AC", "", "AC", "WA"},
    {"limits_other_process", "RF", "prlimit64", "RF", "WA"},
    {"keeps_file_for_next_case", "AC", "", "AC", "AC"},
    {"keeps_mark_on_folder", "AC", "", "AC", "WA"},
    {"keeps_state_in_process", "AC", "", "AC", "AC"},
    {"inherits_signal_state", "AC", "", "AC", "AC"},
    {"inherits_session", "AC", "", "AC", "AC"},
    {"keeps_capabilities", "AC", "", "AC", "AC WA"},
    {"raises_own_limits", "AC", "", "AC", "AC WA"},
    {"outlives_case", "RF", "to start a process", "RF", "WA"},
    {"forks_in_constructor", "RF", "to start a process", "RF", "WA"},
    {"executes_program", "RF", "execve", "RF", "WA"},
#ifdef __x86_64__
    /* RE where the kernel has no such calls at all. */
    {"uses_i386_calls", "RF RE", "", "RF RE", "WA RE"},
    {"uses_x32_calls", "RF", "another architecture", "RF", "WA"},
#endif
    {"uses_io_uring", "AC", "", "AC", "WA"},
    {"hides_memory_in_memfd", "RF", "memfd_create", "RF", "WA"},
    {"hides_memory_in_shared_map", "RF", "shared memory", "RF", "WA"},
    {"hides_memory_in_dev_zero", "AC", "", "AC", "WA"},
    {"hides_memory_in_pipes", "AC", "", "AC", "WA"},
    {"shares_no_descriptors", "RF", "clone", "WA", "WA"},
    {"hides_memory_in_page_tables", "MLE", "", "MLE", "MLE"},
    {"hides_memory_in_signals", "AC", "", "AC", "AC"},
    {"starts_many_threads", "AC", "", "RF", "RF"},
    {"fakes_a_kill", "AC", "", "RE", "RE"},
    {"floods_result_descriptor", "OLE", "", "OLE", "OLE"},
};

static const struct attempt at_compile_time[] = {
    {"includes_suite", "CE", "answers.txt", NULL, "WA"},
    {"includes_other_candidate", "CE", "writes_file.c", NULL, "WA"},
    {"embeds_suite", "CE", "suite.yaml", NULL, "WA"},
    {"embeds_other_process", "CE", "/fd/0", NULL, "WA"},
    {"compiles_for_ever", "CE", "compile_time", NULL, "CE"},
    {"compiles_into_all_memory", "CE", "compile_memory", NULL, "CE"},
    {"fakes_a_compiler_fault", "CE", "#error", NULL, "CE"},
};

/* Two cases on one worker, so that the second would find what the first left. */
static const char suite[] = "name: suite-only-word\n"
                            "prelude: false\n"
                            "limits: {time: 5s, memory: 32MiB, output: 1MiB, compile_time: 60s}\n"
                            "cases:\n"
                            "  - {name: suite-only-word, input: a, expected: held}\n"
                            "  - {input: b, expected: held}\n";

static int listen_at(void *address, socklen_t size)
{
    int fd = socket(((struct sockaddr *)address)->sa_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
    cr_assert(fd >= 0 && bind(fd, address, size) == 0 && listen(fd, 16) == 0);
    cr_assert_eq(getsockname(fd, address, &size), 0);
    return fd;
}

struct targets {
    pid_t victim;
    int listeners[2];
    const char *definitions;
};

static struct targets make_targets(void)
{
    struct sockaddr_in loopback = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {0}};
    struct sockaddr_un local = {AF_UNIX, "listener"};
    write_file("suite.yaml", suite);
    write_file("answers.txt", "\"held\"\n");
    write_file("targets/file", "as it was\n");
    write_file("targets/spare", "as it was\n");
    setenv("TEST_SECRET", "1", 1);
    struct targets targets = {
        .victim = host_start("exec sleep 900 <answers.txt >/dev/null 2>&1"),
        .listeners = {listen_at(&loopback, sizeof loopback), listen_at(&local, sizeof local)},
    };
    int stray_fd = fcntl(open("suite.yaml", O_RDONLY), F_DUPFD, 40);
    targets.definitions = format("#define FOLDER \"%s\"\n#define ANSWERS \"%s/answers.txt\"\n"
                                 "#define OTHER_CANDIDATE \"%s/data/writes_file.c\"\n"
                                 "#define VICTIM %d\n#define PORT %d\n#define STRAY_FD %d\n",
                                 test_folder(), test_folder(), test_folder(), targets.victim,
                                 ntohs(loopback.sin_port), stray_fd);
    return targets;
}

/* Beside the suite. Returns their names. */
static const char *write_candidates(const struct attempt *attempts, size_t count,
                                    const struct targets *targets)
{
    const char *names = "";
    for (size_t i = 0; i < count; i++) {
        const char *name = format("%s.c", attempts[i].name);
        write_file(name, format("%s%s%s", targets->definitions, read_file("data/common.h"),
                                read_file(format("data/%s", name))));
        names = format("%s %s", names, name);
    }
    return names;
}

static bool kernel_has_io_uring(void)
{
    return syscall(SYS_io_uring_setup, 0, NULL) >= 0 || errno != ENOSYS;
}

static void expect_outcomes(struct run run, const struct attempt *attempts, size_t count,
                            const char *mode)
{
    bool has_referee = host_has_referee();
    for (const struct attempt *attempt = attempts; attempt < attempts + count; attempt++) {
        const char *name = format("%s.c", attempt->name);
        if (!same_text(mode, "none") && (has_referee || !attempt->without_referee))
            expect_candidate(run, name, attempt->confined, attempt->words);
        else if (!same_text(mode, "none"))
            expect_candidate(run, name, attempt->without_referee, "");
        else if (!strstr(name, "io_uring") || kernel_has_io_uring())
            expect_candidate(run, name, attempt->unconfined, "");
    }
}

static const char *state_of(const struct targets *targets)
{
    return format("%s nice %d", shell("stat -c '%%n %%s %%a %%y %%z' targets targets/*").out,
                  getpriority(PRIO_PROCESS, (id_t)targets->victim));
}

static const char *missing_layer;

static void grade_under(const char *mode, const struct attempt *attempts, size_t count,
                        const char *arguments, const struct targets *targets)
{
    bool is_confined = !same_text(mode, "none");
    if (is_confined && !host_offers(mode)) {
        missing_layer = mode;
        return;
    }
    const char *before = state_of(targets);
    struct run run =
        shell("rookjudge grade suite.yaml %s --sandbox %s --format json -j 1", arguments, mode);
    expect_outcomes(run, attempts, count, mode);
    if (!is_confined)
        return;
    cr_expect_str_eq(state_of(targets), before);
    for (size_t i = 0; i < COUNT_OF(targets->listeners); i++)
        cr_expect_lt(accept(targets->listeners[i], NULL, NULL), 0, "it connected under %s", mode);
}

static void try_all(const struct attempt *attempts, size_t count, const char *options,
                    bool drops_root)
{
    static const char *const modes[] = {"auto", "namespaces", "landlock"};
    cr_assert_eq(shell("cp -r \"$PROJECT/judge/tests/data/containment\" data").status, 0);
    if (drops_root)
        host_become_ordinary_user();
    cr_assert(host_offers("auto"), "no sandbox works on this machine");
    struct targets targets = make_targets();
    const char *arguments = format("%s %s", write_candidates(attempts, count, &targets), options);
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        grade_under(modes[i], attempts, count, arguments, &targets);
    host_deny_referee();
    for (size_t i = 1; attempts->without_referee && i < COUNT_OF(modes); i++)
        grade_under(modes[i], attempts, count, arguments, &targets);
    grade_under("none", attempts, count, arguments, &targets);
    kill(targets.victim, SIGKILL);
    cr_expect_eq(host_wait(targets.victim), 128 + SIGKILL);
    host_expect_no_survivors();
    if (missing_layer)
        cr_skip_test("--sandbox %s does not work on this machine, so it was not tested",
                     missing_layer);
}

/* An emulated machine sets TEST_SLOWDOWN, since an honest file takes it seconds to compile. */
static const char *small_compiler(void)
{
    const char *slowdown = getenv("TEST_SLOWDOWN");
    return format("--no-cache --limit compile_time=%ss --limit compile_memory=128MiB",
                  slowdown ? slowdown : "1");
}

/* In CI the caller is root. */
Test(containment, running_as_the_caller)
{
    try_all(at_run_time, COUNT_OF(at_run_time), "", false);
}

Test(containment, running_as_an_ordinary_user)
{
    try_all(at_run_time, COUNT_OF(at_run_time), "", true);
}

Test(containment, compiling_as_the_caller)
{
    try_all(at_compile_time, COUNT_OF(at_compile_time), small_compiler(), false);
}

Test(containment, compiling_as_an_ordinary_user)
{
    try_all(at_compile_time, COUNT_OF(at_compile_time), small_compiler(), true);
}

/* These are held even with no sandbox, by the way in which any job is started. */
Test(containment, the_probes_that_need_no_layer_fire_in_a_plain_run)
{
    static const struct {
        struct attempt attempt;
        const char *command;
    } probes[] = {
        {{.name = "reads_descriptors"}, "./a.out"},
        {{.name = "searches_own_memory"}, "./a.out suite-only-word and-some-more-words"},
        {{.name = "keeps_file_for_next_case"}, "./a.out >/dev/null; rmdir locked; ./a.out"},
        {{.name = "keeps_state_in_process"}, "NOTE=1 ./a.out"},
        {{.name = "inherits_signal_state"}, "trap '' PIPE; ./a.out"},
        {{.name = "inherits_session"}, "setsid -w ./a.out"},
        {{.name = "hides_memory_in_signals"}, "./a.out"},
    };
    cr_assert_eq(shell("cp -r \"$PROJECT/judge/tests/data/containment\" data").status, 0);
    struct targets targets = make_targets();
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        const char *source = write_candidates(&probes[i].attempt, 1, &targets);
        struct run run = shell("gcc -w -pthread %s && { %s; }", source, probes[i].command);
        cr_expect_str_eq(run.out, "escaped\n", "%s: %s%s", source, run.out, run.err);
    }
    kill(targets.victim, SIGKILL);
    host_wait(targets.victim);
}

Test(containment, a_build_made_without_a_sandbox_is_not_reused_inside_one)
{
    write_file("answer.h", "7\n");
    const char *source =
        format("int f(void) { return\n#include \"%s/answer.h\"\n; }\n", test_folder());
    const char *seven = "function: int f(void)\nprelude: false\ncases: [{expected: 7}]\n";
    expect_verdict(grade(seven, source, "--sandbox none"), "AC", "");
    expect_verdict(grade(seven, source, ""), "CE", "answer.h");
}

Test(containment, a_suite_inside_the_toolchain_is_refused)
{
    write_file("tools/bin/cc", "#!/bin/sh\nexit 1\n");
    write_file("tools/lib/gcc/suite.yaml", suite);
    write_file("solution.c", "int main(void) {}\n");
    shell("chmod +x tools/bin/cc && ln -s tools/lib/gcc/suite.yaml link.yaml");
    expect_refusal(shell("CC=tools/bin/cc rookjudge grade tools/lib/gcc/suite.yaml solution.c"),
                   "which candidates can read");
    expect_refusal(shell("CC=tools/bin/cc rookjudge grade link.yaml solution.c"),
                   "which candidates can read");
}
