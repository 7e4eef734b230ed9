/* System calls that the filter cannot judge alone. One may go ahead only on its number arguments:
 * unlike memory, those cannot change between the decision and the call. */
#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "harness/sandbox/spawner/spawner.h"

static uint64_t count_threads(struct processes processes)
{
    uint64_t threads = 0;
    for (size_t i = 0; i < processes.count; i++)
        threads += sample_process(processes.pids[i]).threads;
    return threads;
}

static int decide_on_clone(const struct spawner *spawner, uint64_t flags, pid_t pid,
                           struct job_usage *usage)
{
    bool is_thread = flags & CLONE_THREAD, is_tree = spawner->setup.runs_trees;
    /* A descriptor table for each thread would multiply what pipes can hold. */
    if ((flags & CLONE_FORBIDDEN_FLAGS) || (is_thread ? !(flags & CLONE_FILES) : !is_tree))
        return FORBIDDEN;
    struct processes all = is_tree ? tree_scan() : (struct processes){.pids = &pid, .count = 1};
    uint64_t threads = is_thread ? count_threads(all) : all.count;
    usage->most_threads = (unsigned)larger(usage->most_threads, threads + 1);
    bool is_full =
        threads >= (is_thread ? most_threads(spawner) : spawner->request.limits.processes);
    *(is_thread ? &usage->met_thread_cap : &usage->met_process_cap) |= is_full;
    return is_full ? EAGAIN : GO_AHEAD;
}

/* The filter refers shared anonymous mappings, and any that is larger than the machine's memory. */
static int decide_on_mmap(const struct spawner *spawner, const struct seccomp_data *call,
                          struct job_usage *usage)
{
    uint64_t size = call->args[1], protection = call->args[2], flags = call->args[3];
    if ((flags & MAP_SHARED) && (!spawner->setup.runs_trees || (flags & MAP_HUGETLB)))
        return FORBIDDEN;
    if (flags & MAP_SHARED)
        return tree_may_share(size, spawner->request.limits.memory_kib * KIB) ? GO_AHEAD : REFUSED;
    if (!(protection & PROT_WRITE) || (flags & MAP_NORESERVE))
        return GO_AHEAD;
    usage->refused_bytes = size;
    return ENOMEM;
}

/* A tree has a session of its own, so a group that holds one of its processes holds no other. */
static int decide_on_target(pid_t target)
{
    uint64_t cpu_us = 0;
    tree_scan();
    if (target == 0 || (target > 0 ? tree_has(target)
                                   : target < -1 && target != INT_MIN && tree_has_group(-target)))
        return GO_AHEAD;
    /* People signal a child that has just been reaped, or its group. */
    return target == -1 || (target > 0 && sample_cpu_us(target, &cpu_us)) ? FORBIDDEN : ESRCH;
}

static int decide_on_signal(const struct spawner *spawner, const struct seccomp_notif *notice,
                            pid_t pid, uint64_t signal_number, struct job_usage *usage)
{
    pid_t target = (pid_t)notice->data.args[0];
    if (spawner->setup.runs_trees)
        tree_note_exit((pid_t)notice->pid); /* this may be its end */
    int decision = spawner->setup.runs_trees && target != (pid_t)notice->pid
                       ? decide_on_target(target)
                   : target == pid || target == (pid_t)notice->pid ? GO_AHEAD
                                                                   : FORBIDDEN;
    usage->signalled_itself |= decision == GO_AHEAD && is_ending_signal((int)signal_number);
    return decision;
}

/* At a CPU limit the kernel sends SIGKILL, which would pass for the machine's doing. A core limit
 * of 0 would hand the dump to the host's crash reporter; but ASan, which Makefiles ask for, stops
 * unless it seems to have set that, and so may a script with `ulimit -t`. */
static int decide_on_limit(const struct spawner *spawner, uint64_t resource)
{
    if ((int)resource != RLIMIT_CPU && (int)resource != RLIMIT_CORE)
        return GO_AHEAD;
    return spawner->setup.runs_trees ? DONE : REFUSED;
}

static int decide(const struct spawner *spawner, const struct seccomp_notif *notice, pid_t pid,
                  struct job_usage *usage)
{
    const struct seccomp_data *call = &notice->data;
    int decision = own_files_decide(spawner, notice);
    if (decision != UNDECIDED)
        return decision;
    switch (call->nr) {
    case SYS_clone:
        return decide_on_clone(spawner, call->args[0], pid, usage);
#ifdef SYS_fork
    case SYS_fork:
    case SYS_vfork:
        return decide_on_clone(spawner, 0, pid, usage);
#endif
    case SYS_exit_group:
        tree_note_exit((pid_t)notice->pid);
        return GO_AHEAD;
    case SYS_mmap:
        return decide_on_mmap(spawner, call, usage);
    case SYS_kill:
    case SYS_tkill:
    case SYS_rt_sigqueueinfo:
        return decide_on_signal(spawner, notice, pid, call->args[1], usage);
    case SYS_tgkill:
    case SYS_rt_tgsigqueueinfo:
        return decide_on_signal(spawner, notice, pid, call->args[2], usage);
    case SYS_setrlimit:
        return decide_on_limit(spawner, call->args[0]);
    case SYS_prlimit64:
        return call->args[0] == 0 ? decide_on_limit(spawner, call->args[1]) : FORBIDDEN;
    default:
        return (unsigned)call->nr < SANDBOX_CALL_NUMBERS && spawner->setup.refused_calls[call->nr]
                   ? REFUSED
                   : FORBIDDEN;
    }
}

int referee_rule(const struct spawner *spawner, const struct seccomp_notif *notice, pid_t pid,
                 struct job_usage *usage)
{
    int decision = decide(spawner, notice, pid, usage);
    if (decision == FORBIDDEN && usage->stop == STOP_NONE)
        usage->forbidden_call = notice->data.nr;
    if (decision != REFUSED)
        return decision;
    usage->refused_call = notice->data.nr;
    usage->refusals++;
    return EPERM;
}

bool referee_decide(const struct spawner *spawner, pid_t pid, struct job_usage *usage)
{
    int referee_fd = spawner->referee_fd;
    struct seccomp_notif notice = {0};
    if (ioctl(referee_fd, SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0)
        return true; /* a signal cut the call short */
    int decision = referee_rule(spawner, &notice, pid, usage);
    if (decision == FORBIDDEN)
        return false;
    struct seccomp_notif_resp answer = {
        .id = notice.id,
        .error = decision == DONE ? 0 : -decision,
        .flags = decision == GO_AHEAD ? SECCOMP_USER_NOTIF_FLAG_CONTINUE : 0,
    };
    require(ioctl(referee_fd, SECCOMP_IOCTL_NOTIF_SEND, &answer) == 0 || errno == ENOENT,
            "answer a referred system call");
    return true;
}
