/* System calls that the filter cannot judge alone. One may go ahead only on its number arguments:
 * unlike memory, those cannot change between the decision and the call. */
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "harness/sandbox/spawner/spawner.h"

static int decide_on_clone(uint64_t flags, pid_t pid, struct job_usage *usage)
{
    /* A descriptor table for each thread would multiply what pipes can hold. */
    if (!(flags & CLONE_THREAD) || !(flags & CLONE_FILES))
        return FORBIDDEN;
    uint64_t threads = sample_process(pid).threads;
    usage->most_threads = (unsigned)larger(usage->most_threads, threads + 1);
    usage->met_thread_cap |= threads >= SANDBOX_MOST_THREADS;
    return threads < SANDBOX_MOST_THREADS ? GO_AHEAD : EAGAIN;
}

/* Referred are shared anonymous mappings, and those that no machine of this size could fill. */
static int decide_on_mmap(const struct seccomp_data *call, struct job_usage *usage)
{
    uint64_t size = call->args[1], protection = call->args[2], flags = call->args[3];
    if (flags & MAP_SHARED)
        return FORBIDDEN;
    if (!(protection & PROT_WRITE) || (flags & MAP_NORESERVE))
        return GO_AHEAD;
    usage->refused_bytes = size;
    return ENOMEM;
}

static int decide_on_signal(bool to_itself, uint64_t signal_number, struct job_usage *usage)
{
    usage->signalled_itself |= to_itself && is_ending_signal((int)signal_number);
    return to_itself ? GO_AHEAD : FORBIDDEN;
}

/* At a CPU limit the kernel sends SIGKILL, which would pass for the machine's doing. A core limit
 * of 0 would hand the dump to the host's crash reporter. */
static int decide_on_limit(uint64_t resource)
{
    return (int)resource == RLIMIT_CPU || (int)resource == RLIMIT_CORE ? REFUSED : GO_AHEAD;
}

static int decide(const struct spawner *spawner, const struct seccomp_notif *notice, pid_t pid,
                  struct job_usage *usage)
{
    const struct seccomp_data *call = &notice->data;
    pid_t target = (pid_t)call->args[0];
    bool to_itself = target == pid || target == (pid_t)notice->pid;
    int decision = own_files_decide(spawner, notice);
    if (decision != UNDECIDED)
        return decision;
    switch (call->nr) {
    case SYS_clone:
        return decide_on_clone(call->args[0], pid, usage);
    case SYS_mmap:
        return decide_on_mmap(call, usage);
    case SYS_kill:
    case SYS_tkill:
    case SYS_rt_sigqueueinfo:
        return decide_on_signal(to_itself, call->args[1], usage);
    case SYS_tgkill:
    case SYS_rt_tgsigqueueinfo:
        return decide_on_signal(to_itself, call->args[2], usage);
    case SYS_setrlimit:
        return decide_on_limit(call->args[0]);
    case SYS_prlimit64:
        return call->args[0] == 0 ? decide_on_limit(call->args[1]) : FORBIDDEN;
    default:
        return (unsigned)call->nr < SANDBOX_CALL_NUMBERS && spawner->setup.refused_calls[call->nr]
                   ? REFUSED
                   : FORBIDDEN;
    }
}

bool referee_decide(const struct spawner *spawner, pid_t pid, struct job_usage *usage)
{
    int referee_fd = spawner->referee_fd;
    struct seccomp_notif notice = {0};
    if (ioctl(referee_fd, SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0)
        return true; /* a signal cut the call short */
    int decision = decide(spawner, &notice, pid, usage);
    if (decision == FORBIDDEN) {
        if (usage->stop == STOP_NONE)
            usage->forbidden_call = notice.data.nr;
        return false;
    }
    if (decision == REFUSED) {
        usage->refused_call = notice.data.nr;
        usage->refusals++;
    }
    struct seccomp_notif_resp answer = {
        .id = notice.id,
        .error = decision == REFUSED ? -EPERM
                 : decision == DONE  ? 0
                                     : -decision,
        .flags = decision == GO_AHEAD ? SECCOMP_USER_NOTIF_FLAG_CONTINUE : 0,
    };
    require(ioctl(referee_fd, SECCOMP_IOCTL_NOTIF_SEND, &answer) == 0 || errno == ENOENT,
            "answer a referred system call");
    return true;
}
