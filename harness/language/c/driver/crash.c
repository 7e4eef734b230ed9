#include "harness/language/c/driver/crash.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>

#include "harness/language/c/driver/channel.h"

volatile struct crash_note crash_progress;

static uintptr_t stack_floor;
static pid_t spawner_pid;

static uintptr_t stack_pointer(const ucontext_t *context)
{
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RSP];
#else
    return context->uc_mcontext.sp;
#endif
}

static void on_crash(int signal_number, siginfo_t *info, void *context)
{
    (void)info;
    if (getpid() != spawner_pid) {
        struct crash_note note = crash_progress;
        note.overflowed_stack = signal_number == SIGSEGV && syscall(SYS_gettid) == getpid() &&
                                stack_pointer(context) < stack_floor;
        channel_send(FRAME_CRASH, &note, sizeof note);
        channel_flush_prints(); /* what it printed on the way is often the best clue */
    }
    raise(signal_number);
}

void crash_watch(pid_t spawner)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    static char spare_stack[64 * KIB];
    struct rlimit stack = {0};
    getrlimit(RLIMIT_STACK, &stack);
    /* The margin covers what lies above this frame: the environment and the kernel's padding. */
    stack_floor = (uintptr_t)__builtin_frame_address(0) - stack.rlim_cur + 64 * KIB;
    spawner_pid = spawner;
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    const struct sigaction action = {
        .sa_sigaction = on_crash,
        .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER),
    };
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &action, NULL);
}
