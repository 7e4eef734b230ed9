/* The spawner: confines itself once, then forks a process for each job. */
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "harness/sandbox/spawner/driver.h"
#include "harness/sandbox/spawner/spawner.h"

static bool try_limit(unsigned resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_max = smaller(value, limit.rlim_max);
    return setrlimit(resource, &limit) == 0;
}

static void set_limit(unsigned resource, rlim_t value)
{
    require(try_limit(resource, value), "set a resource limit");
}

/* These are the same for every job, so jobs inherit them at no cost. */
static void apply_limits(const struct spawner_setup *setup)
{
    set_limit(RLIMIT_CORE, 1); /* 0 would still feed a piped core_pattern */
    set_limit(RLIMIT_FSIZE,
              setup->runs_tools || setup->builds ? SANDBOX_TOOL_FILE_BYTES : SANDBOX_FILE_BYTES);
    set_limit(RLIMIT_NOFILE, setup->runs_tools || setup->builds ? 1024 : SANDBOX_MOST_DESCRIPTORS);
    set_limit(RLIMIT_DATA, setup->runs_tools ? setup->memory_bytes : RLIM_INFINITY);
    set_limit(RLIMIT_AS, RLIM_INFINITY);
    set_limit(RLIMIT_CPU, RLIM_INFINITY);
    set_limit(RLIMIT_MEMLOCK, 0);
    /* gVisor has neither limit, and refuses to set them. */
    try_limit(RLIMIT_SIGPENDING, 1024);
    try_limit(RLIMIT_MSGQUEUE, 0);
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); /* huge pages would charge memory never touched */
}

static void volunteer_for_oom_killer(void)
{
    SCOPED(release_fd) int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    ssize_t best_effort = write(fd, "1000", 4);
    (void)best_effort;
}

static void listen_for_exits(struct spawner *spawner)
{
    sigset_t exits;
    sigemptyset(&exits);
    sigaddset(&exits, SIGCHLD);
    require(sigprocmask(SIG_SETMASK, &exits, NULL) == 0, "block signals");
    spawner->exits_fd = keep_fd(signalfd(-1, &exits, SFD_NONBLOCK | SFD_CLOEXEC));
    require(spawner->exits_fd >= 0, "listen for exits");
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
}

static void name_folders(struct spawner *spawner)
{
    const struct spawner_setup *setup = &spawner->setup;
    bool inside = setup->layers & LAYER_NAMESPACES;
    const char *inside_work = setup->runs_tools ? INSIDE_SHARED_WORK : INSIDE_PRIVATE_WORK;
    for (const char *tree = setup->trees; *tree; tree += strlen(tree) + 1)
        if (bytes_start_with(bytes_of(tree), INSIDE_PRIVATE_WORK "/")) /* it would be covered */
            inside_work = INSIDE_SHARED_WORK;
    spawner->stage = inside ? INSIDE_STAGE : setup->stage;
    spawner->work = inside ? inside_work : setup->work;
    snprintf(spawner->library, sizeof spawner->library, "%s/" STAGED_PROGRAM, spawner->stage);
    require(setenv("TMPDIR", spawner->work, 1) == 0 && setenv("HOME", spawner->work, 1) == 0,
            "set the environment");
}

static void set_up(struct spawner *spawner)
{
    struct spawner_setup *setup = &spawner->setup;
    close_fds(SPAWNER_CONTROL_FD + 1, ~0U);
    require(fcntl(SPAWNER_CONTROL_FD, F_SETFD, FD_CLOEXEC) == 0, "guard the control socket");
    require(read(SPAWNER_CONTROL_FD, setup, sizeof *setup) == sizeof *setup, "read the set-up");
    spawner->pid = getpid();
    spawner->referee_fd = spawner->ruleset_fd = spawner->work_fd = -1;
    prctl(PR_GET_TID_ADDRESS, &spawner->thread_id_slot, 0, 0, 0);
    umask(077);
    name_folders(spawner);
    volunteer_for_oom_killer();
    listen_for_exits(spawner);
    if (setup->layers & LAYER_NAMESPACES)
        mounts_enter_new_root(setup, spawner->work);
    apply_limits(setup);
    require(prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) == 0, "hide the spawner's memory");
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "give up new privileges");
    if (setup->layers & LAYER_SECCOMP)
        filter_install(spawner);
    if (setup->traces)
        trace_prepare(spawner);
    work_adopt(spawner);
}

/* libc's fork cannot show the pass, and its locking would dirty pages that we then copy. */
static pid_t fork_job(const struct spawner *spawner)
{
    long slot = (long)spawner->thread_id_slot;
    long flags = SIGCHLD | (slot ? CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID : 0);
    /* Architectures disagree on which of the last two arguments is the child's slot. */
    return (pid_t)call_with_pass(SYS_clone, flags, 0, 0, slot, slot);
}

static bool has_stragglers(const struct spawner_setup *setup)
{
    if (!setup->runs_tools && (setup->layers & LAYER_SECCOMP))
        return false;
    pid_t reaped;
    while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    return reaped == 0;
}

static void open_turn_pipes(struct spawner *spawner)
{
    int *const pipes[] = {spawner->signal_fds, spawner->go_fds};
    for (size_t i = 0; i < COUNT_OF(pipes); i++) {
        require(pipe2(pipes[i], O_CLOEXEC) == 0, "make a pipe for the job's turns");
        pipes[i][0] = keep_fd(pipes[i][0]);
        pipes[i][1] = keep_fd(pipes[i][1]);
    }
    /* The job may leave its answers unread, or take back a signal. */
    require(fcntl(spawner->go_fds[1], F_SETFL, O_NONBLOCK) == 0 &&
                fcntl(spawner->signal_fds[0], F_SETFL, O_NONBLOCK) == 0,
            "make a pipe for the job's turns");
}

/* Returns true in the child, for a JOB_HOSTED. */
__attribute__((noinline)) static bool run_job(struct spawner *spawner,
                                              const struct spawner_request *request)
{
    if (request->work_was_replaced)
        work_adopt(spawner);
    struct stat input;
    spawner->terminal =
        request->is_on_terminal && fstat(JOB_INPUT_FD, &input) == 0 ? input.st_rdev : 0;
    if (request->takes_turns)
        open_turn_pipes(spawner);
    uint64_t started_us = monotonic_us();
    if (spawner->setup.traces)
        trace_before_fork();
    pid_t pid = fork_job(spawner);
    if (spawner->setup.traces)
        trace_after_fork(spawner, pid);
    if (pid == 0) {
        enter_job(spawner, request);
        return true;
    }
    require(pid > 0, "start a process");
    close_fds(0, JOB_FD_COUNT - 1);
    struct spawner_report report = {.kind = REPORT_ENDED};
    watch_job(spawner, pid, started_us, &report);
    for (size_t end = 0; request->takes_turns && end < 2; end++) {
        close(spawner->signal_fds[end]);
        close(spawner->go_fds[end]);
    }
    report.has_stragglers = has_stragglers(&spawner->setup);
    report.used_work = !request->keeps_work && work_needs_clearing(spawner, &report.usage);
    control_send(&report);
    return false;
}

/* Watching a job leaves things on our stack that it chose, such as its name and exit status, and
 * the next job would inherit them. Only words in use are written, as each write may copy a page. */
__attribute__((noinline)) static void forget_job(void)
{
    uint64_t used[32 * KIB / sizeof(uint64_t)];
    __asm__("" : "=m"(used));
    volatile uint64_t *words = used;
    for (size_t i = 0; i < COUNT_OF(used); i++)
        if (words[i])
            words[i] = 0;
}

static struct spawner the_spawner;

static void serve(struct spawner *spawner)
{
    close_fds(0, JOB_FD_COUNT - 1);
    control_send(&(struct spawner_report){.kind = REPORT_READY});
    for (;;) {
        control_receive(&spawner->request);
        /* A STOP or a RESUME can arrive just after its job ended. */
        if (spawner->request.kind == REQUEST_RUN && run_job(spawner, &spawner->request))
            return;
        forget_job();
    }
}

int main(void)
{
    set_up(&the_spawner);
    if (!the_spawner.setup.runs_tools)
        driver_prepare();
    serve(&the_spawner);
}

/* A host calls these two in place of main. The second returns in each job's process, with the
 * offset of the job's arguments in JOB_ARGUMENTS_FD. */
EXPORTED void rookjudge_confine(void);
EXPORTED long rookjudge_serve(void);

void rookjudge_confine(void)
{
    set_up(&the_spawner);
}

long rookjudge_serve(void)
{
    the_spawner.host_kib = sample_own_heap_kib();
    serve(&the_spawner);
    return (long)the_spawner.request.files_size;
}
