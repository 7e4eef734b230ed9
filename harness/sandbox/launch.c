#include "harness/sandbox/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "harness/sandbox/machine.h"
#include "harness/sandbox/protocol.h"

enum {
    NAMESPACES = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWUTS,
    CHILD_STACK_SIZE = 64 * 1024,
};

/* The child borrows our memory until it executes, as after vfork, so it makes bare calls only. */
#define IN_CHILD __attribute__((no_sanitize("address", "undefined")))

struct child {
    const struct launch *launch;
    char user_map[32];
    char group_map[32];
    struct rlimit stack;
    const char *failed_step;
    int failed_errno;
};

IN_CHILD static bool write_setting(const char *path, const char *text)
{
    long size = 0;
    while (((const volatile char *)text)[size])
        size++;
    long fd = syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CLOEXEC);
    return fd >= 0 && syscall(SYS_write, fd, text, size) == size && syscall(SYS_close, fd) == 0;
}

/* As the namespace's root, the spawner keeps the right to mount across its exec. */
IN_CHILD static bool map_user(const struct child *child)
{
    write_setting("/proc/self/setgroups", "deny");
    return write_setting("/proc/self/uid_map", child->user_map) &&
           write_setting("/proc/self/gid_map", child->group_map);
}

/* An ignored signal would stay ignored in every job. The spawner sets the mask itself. */
IN_CHILD static void reset_signals(void)
{
    static const unsigned long default_action[8];
    for (int signal_number = 1; signal_number < NSIG; signal_number++)
        syscall(SYS_rt_sigaction, signal_number, default_action, NULL, NSIG / 8);
}

/* Returns the step that failed. */
IN_CHILD static const char *become_spawner(const struct child *child)
{
    static const char *const arguments[] = {"rookjudge-spawner", NULL};
    const struct launch *launch = child->launch;
    if (launch->new_namespaces && !map_user(child))
        return "map the user into a new namespace";
    reset_signals();
    if (syscall(SYS_setsid) < 0)
        return "start a session";
    /* Only a limit that is set before the exec gets the address space to go with it. */
    if (syscall(SYS_prlimit64, 0, RLIMIT_STACK, &child->stack, NULL) != 0)
        return "set the stack limit";
    long program = syscall(SYS_fcntl, launch->program_fd, F_DUPFD_CLOEXEC, SPAWNER_CONTROL_FD + 1);
    long control = syscall(SYS_fcntl, launch->control_fd, F_DUPFD_CLOEXEC, SPAWNER_CONTROL_FD + 1);
    if (program < 0 || control < 0 || syscall(SYS_dup3, control, SPAWNER_CONTROL_FD, 0) < 0)
        return "pass descriptors to the spawner";
    if (launch->host) {
        long nothing = syscall(SYS_openat, AT_FDCWD, "/dev/null", O_RDWR | O_CLOEXEC);
        for (int fd = 0; fd <= STDERR_FILENO; fd++)
            syscall(SYS_dup3, nothing, fd, 0);
        syscall(SYS_execve, launch->host[0], launch->host, launch->environment);
        return "execute the spawner's host";
    }
    syscall(SYS_execveat, program, "", arguments, launch->environment, AT_EMPTY_PATH);
    return "execute the spawner";
}

IN_CHILD static int child_main(void *context)
{
    struct child *child = context;
    child->failed_step = become_spawner(child);
    child->failed_errno = errno;
    return 127;
}

pid_t launch_spawner(const struct launch *launch, struct error *error)
{
    /* Contest solutions raise their own stack limit. The memory limit holds all the same. */
    rlim_t most_stack = machine_hard_limit(RLIMIT_STACK);
    struct child child = {.launch = launch,
                          .stack = {smaller(launch->stack_bytes, most_stack), most_stack}};
    snprintf(child.user_map, sizeof child.user_map, "0 %u 1", geteuid());
    snprintf(child.group_map, sizeof child.group_map, "0 %u 1", getegid());
    SCOPED(release_memory) char *stack = must_allocate(CHILD_STACK_SIZE, 1);
    int flags = CLONE_VM | CLONE_VFORK | SIGCHLD | (launch->new_namespaces ? NAMESPACES : 0);

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t pid = clone(child_main, stack + CHILD_STACK_SIZE, flags, &child);
    if (pid < 0) {
        child.failed_step = launch->new_namespaces ? "create namespaces" : "start a process";
        child.failed_errno = errno;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    if (!child.failed_step)
        return pid;
    if (pid > 0)
        waitpid(pid, NULL, 0);
    errno = child.failed_errno;
    error_machine_errno(error, "cannot %s", child.failed_step);
    return -1;
}
