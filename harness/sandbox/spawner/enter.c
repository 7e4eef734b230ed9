/* A job's process, from the fork to the candidate's first instruction. */
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>

#include "harness/sandbox/spawner/driver.h"
#include "harness/sandbox/spawner/spawner.h"

static bool die_with_spawner(const struct spawner *spawner)
{
    if (spawner->setup.layers & LAYER_NAMESPACES)
        return true;
    return call_with_pass(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) == 0 &&
           getppid() == spawner->pid;
}

static bool drop_capabilities(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    return call_directly(SYS_capset, (long)&header, (long)none, 0, 0) == 0;
}

static bool restrict_files(int ruleset_fd)
{
    return ruleset_fd < 0 || call_directly(SYS_landlock_restrict_self, ruleset_fd, 0, 0, 0) == 0;
}

static bool unblock_signals(void)
{
    const uint64_t none = 0;
    return call_directly(SYS_rt_sigprocmask, SIG_SETMASK, (long)&none, 0, sizeof none) == 0;
}

/* The spawner watches one process, so each of a tool's many gets the kernel's coarse limit. */
static bool limit_cpu(uint64_t cpu_us)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_CPU, &limit) != 0)
        return false;
    limit.rlim_max = smaller(limit.rlim_max, cpu_us / SECOND_US + 2);
    limit.rlim_cur = smaller(limit.rlim_max, (cpu_us + SECOND_US - 1) / SECOND_US);
    return setrlimit(RLIMIT_CPU, &limit) == 0;
}

static void make_folders_above(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

/* Archives lose modes, so a file's first bytes decide whether it may be executed. */
static bool starts_as_program(off_t at)
{
    char start[4] = "";
    return pread(JOB_ARGUMENTS_FD, start, sizeof start, at) == sizeof start &&
           (memcmp(start, "\177ELF", 4) == 0 || memcmp(start, "#!", 2) == 0);
}

static bool is_generated(const char *name)
{
    static const char *const patterns[] = {"*.s", "*.i", "*.yy.c", "*.tab.[ch]"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    return false;
}

/* Copied by the kernel, so that they never count as the job's memory. */
static void write_files(const struct spawner *spawner, uint64_t files_size, mode_t mode)
{
    /* Scripts and generated sources get an older time than the rest, so that make does not take
     * them for up-to-date targets. */
    static const struct timespec older[2] = {{.tv_sec = 900000000}, {.tv_sec = 900000000}};
    for (off_t at = 0; (uint64_t)at < files_size;) {
        char header[NAME_MAX + 1 + sizeof(uint64_t)] = "";
        uint64_t size = 0;
        require(pread(JOB_ARGUMENTS_FD, header, sizeof header, at) > 0, "read an input file");
        size_t name_size = strnlen(header, NAME_MAX) + 1;
        memcpy(&size, header + name_size, sizeof size);
        at += (off_t)(name_size + sizeof size);
        make_folders_above(header);
        if (name_size > 1 && header[name_size - 2] == '/')
            continue;
        bool is_program = spawner->setup.runs_trees && size >= 4 && starts_as_program(at);
        SCOPED(release_fd)
        int fd =
            open(header, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode | (is_program ? 0100 : 0));
        require(fd >= 0, "create an input file");
        for (off_t end = at + (off_t)size; at < end;)
            require(sendfile(fd, JOB_ARGUMENTS_FD, &at, (size_t)(end - at)) > 0,
                    "write an input file");
        call_with_pass(SYS_utimensat, fd, 0,
                       (long)(spawner->setup.builds && (is_program || is_generated(header))
                                  ? older
                                  : work_long_ago),
                       0, 0);
    }
}

static char **read_arguments(uint64_t offset, int *count)
{
    struct stat status;
    require(fstat(JOB_ARGUMENTS_FD, &status) == 0, "measure the arguments");
    size_t size = (size_t)status.st_size - offset;
    char **arguments = malloc((size + 1) * sizeof *arguments + size);
    require(arguments != NULL, "make room for the arguments");
    char *text = (char *)(arguments + size + 1);
    require(pread(JOB_ARGUMENTS_FD, text, size, (off_t)offset) == (ssize_t)size,
            "read the arguments");
    close(JOB_ARGUMENTS_FD);
    *count = 0;
    for (size_t at = 0; at < size; at += strlen(text + at) + 1)
        arguments[(*count)++] = text + at;
    arguments[*count] = NULL;
    return arguments;
}

static bool name_failing_turn(unsigned turn)
{
    char number[16];
    snprintf(number, sizeof number, "%u", turn);
    return setenv(FAILING_TURN_VARIABLE, number, 1) == 0;
}

static void offer_heap_fd(const struct spawner_request *request)
{
    if (request->watches_heap)
        dup3(JOB_REPLY_FD, JOB_HEAP_FD, 0);
}

/* After this, nothing is left with which the process could pose as the spawner. */
static void cut_ties(unsigned first_fd)
{
    require(call_with_pass(SYS_prctl, PR_SET_DUMPABLE, 1, 0, 0, 0) == 0, "show the job in /proc");
    erase_pass();
    close_fds(first_fd, ~0U);
}

/* The folder that the new root was built on is out of reach under either layer. */
static noreturn void probe(const struct spawner_setup *setup)
{
    cut_ties(JOB_ARGUMENTS_FD);
    bool sees_host = open(setup->root, O_RDONLY | O_CLOEXEC) >= 0;
    struct stat work;
    bool changes_modes =
        chmod(".", 0750) == 0 && stat(".", &work) == 0 && (work.st_mode & 0777) == 0750;
    bool hears_referee = kill(getpid(), 0) == 0;
    _exit((setup->layers && (sees_host || changes_modes)) ||
          (setup->has_referee && !hears_referee));
}

void enter_job(const struct spawner *spawner, const struct spawner_request *request)
{
    require(die_with_spawner(spawner), "tie the job to the spawner");
    require(!spawner->setup.runs_trees || setsid() > 0, "start a session");
    require(!spawner->setup.runs_trees || !spawner->terminal ||
                call_with_pass(SYS_ioctl, JOB_INPUT_FD, TIOCSCTTY, 0, 0, 0) == 0,
            "take the terminal");
    require(!spawner->setup.layers || drop_capabilities(), "drop capabilities");
    require(restrict_files(spawner->ruleset_fd), "enter the Landlock ruleset");
    require(unblock_signals(), "unblock signals");
    require(!spawner->setup.runs_tools || request->stays || limit_cpu(request->limits.cpu_us),
            "limit CPU time");
    if (request->job == JOB_PROBE)
        probe(&spawner->setup);
    write_files(spawner, request->files_size, request->seals_work ? 0400 : 0600);
    require(!request->seals_work ||
                call_with_pass(SYS_fchmod, spawner->work_fd, 0500, 0, 0, 0) == 0,
            "seal the working folder");
    require(!request->failing_turn || name_failing_turn(request->failing_turn),
            "say which allocation fails");
    if (request->job == JOB_CALL) {
        cut_ties(JOB_ARGUMENTS_FD);
        driver_run_calls(spawner->library);
    }
    if (request->job == JOB_HOSTED) {
        cut_ties(JOB_ARGUMENTS_FD + 1);
        offer_heap_fd(request);
        return;
    }
    require(!request->takes_turns || (dup3(spawner->signal_fds[1], JOB_SIGNAL_FD, 0) >= 0 &&
                                      dup3(spawner->go_fds[0], JOB_GO_FD, 0) >= 0),
            "pass on the pipes for the job's turns");
    int count = 0;
    char **arguments = read_arguments(request->files_size, &count);
    if (request->job == JOB_MAIN) {
        cut_ties(JOB_ARGUMENTS_FD);
        offer_heap_fd(request);
        driver_run_main(spawner->library, count, arguments);
    }
    if (request->job == JOB_COLLECT)
        collect_files(arguments + 1, request->most_collected_bytes);
    offer_heap_fd(request);
    if (request->job == JOB_COMMAND)
        close(JOB_REPLY_FD);
    const char *path = request->job == JOB_PROGRAM ? spawner->library : arguments[0];
    call_with_pass(SYS_execve, (long)path, (long)arguments, (long)environ, 0, 0);
    if (request->job == JOB_COMMAND && path &&
        path[0] == '.') { /* what a build made, so no fault of ours */
        dprintf(JOB_ERRORS_FD, "%s: %s\n", path, strerror(errno));
        _exit(126);
    }
    require(false, "execute the program");
    _exit(127);
}
