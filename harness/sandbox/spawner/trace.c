/* A tree's calls are referred by ptrace. A signal cuts a notification short, and a shell gets
 * SIGCHLD just as it forks or exits; nothing cuts a tracer's stop short. A tracer also sees every
 * end before the parent does, and takes the tree with it if it is killed. */
#include <elf.h>
#include <errno.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>

#include "harness/sandbox/spawner/spawner.h"

enum {
    OPTIONS = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
              PTRACE_O_TRACESECCOMP | PTRACE_O_EXITKILL,
    EVENT_STOP = 128,
};

static bool trace(long request, pid_t pid, long address, long data)
{
    return call_with_pass(SYS_ptrace, request, pid, address, data, 0) == 0;
}

void trace_prepare(struct spawner *spawner)
{
    spawner->gate_fd = keep_fd(eventfd(0, EFD_CLOEXEC));
    require(spawner->gate_fd >= 0, "make a gate for the job");
}

/* Only a process that may be dumped can be traced, and a child takes that from its parent. */
void trace_before_fork(void)
{
    require(call_with_pass(SYS_prctl, PR_SET_DUMPABLE, 1, 0, 0, 0) == 0, STEP_TRACE);
}

void trace_after_fork(const struct spawner *spawner, pid_t pid)
{
    eventfd_t count = 1;
    if (pid == 0) {
        require(eventfd_read(spawner->gate_fd, &count) == 0, "wait for the tracer");
        return;
    }
    require(call_with_pass(SYS_prctl, PR_SET_DUMPABLE, 0, 0, 0, 0) == 0,
            "hide the spawner's memory");
    require(pid < 0 || (trace(PTRACE_SEIZE, pid, 0, OPTIONS) &&
                        eventfd_write(spawner->gate_fd, count) == 0),
            STEP_TRACE);
}

static bool move_registers(long request, pid_t thread, long set, void *registers, size_t size)
{
    return trace(request, thread, set, (long)&(struct iovec){registers, size});
}

/* False if the call is forbidden. A thread that has been killed meanwhile needs no answer. */
static bool answer(const struct spawner *spawner, pid_t first, pid_t thread,
                   struct job_usage *usage)
{
    struct user_regs_struct at;
    if (!move_registers(PTRACE_GETREGSET, thread, NT_PRSTATUS, &at, sizeof at))
        return errno == ESRCH;
#if defined(__x86_64__)
    const struct seccomp_data call = {.nr = (int)at.orig_rax,
                                      .args = {at.rdi, at.rsi, at.rdx, at.r10, at.r8, at.r9}};
#else
    const struct seccomp_data call = {
        .nr = (int)at.regs[8],
        .args = {at.regs[0], at.regs[1], at.regs[2], at.regs[3], at.regs[4], at.regs[5]}};
#endif
    int decision = referee_rule(
        spawner, &(struct seccomp_notif){.pid = (unsigned)thread, .data = call}, first, usage);
    if (decision == GO_AHEAD || decision == FORBIDDEN)
        return decision == GO_AHEAD;
    /* The kernel passes over the call number -1, and leaves the result as it finds it. */
    uint64_t result = decision == DONE ? 0 : (uint64_t)-decision;
#if defined(__x86_64__)
    at.orig_rax = UINT64_MAX;
    at.rax = result;
#else
    at.regs[0] = result;
    if (!move_registers(PTRACE_SETREGSET, thread, NT_ARM_SYSTEM_CALL, &(int){-1}, sizeof(int)))
        return errno == ESRCH;
#endif
    return move_registers(PTRACE_SETREGSET, thread, NT_PRSTATUS, &at, sizeof at) || errno == ESRCH;
}

bool trace_resume(const struct spawner *spawner, pid_t first, pid_t thread, int status,
                  struct job_usage *usage)
{
    int event = status >> 16, signal_number = WSTOPSIG(status);
    if (event == PTRACE_EVENT_SECCOMP && !answer(spawner, first, thread, usage))
        return false;
    /* A process that job control has stopped stays so. */
    trace(event == EVENT_STOP && signal_number != SIGTRAP ? PTRACE_LISTEN : PTRACE_CONT, thread, 0,
          event ? 0 : signal_number);
    return true;
}
