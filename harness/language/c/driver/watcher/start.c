/* The heap's part of the driver, as an object that is linked into a project's own programs. Any
 * number of them may run in one case. */
#include <signal.h>
#include <sys/auxv.h>

#include "harness/language/c/driver/channel.h"
#include "harness/language/c/driver/heap.h"

/* A shell or a test stands between the grader and this process. */
static void report_crash(int signal_number)
{
    if (heap_has_failed())
        channel_send((enum frame_kind)FRAME_HEAP_CRASH, &(uint64_t){(uint64_t)signal_number},
                     sizeof(uint64_t));
    raise(signal_number);
}

__attribute__((constructor(101))) static void start(void)
{
    const char *path = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    channel_fd = JOB_HEAP_FD;
    heap_program_mark = heap_mark_of(path ? path : "");
    const struct sigaction action = {.sa_handler = report_crash,
                                     .sa_flags = (int)(SA_RESETHAND | SA_NODEFER)};
    if (getenv(FAILING_TURN_VARIABLE)) {
        sigaction(SIGSEGV, &action, NULL);
        sigaction(SIGABRT, &action, NULL);
    }
}
