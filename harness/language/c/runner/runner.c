/* What every framework's runner needs. It allocates nothing, as a submission may have a malloc of
 * its own. */
#include "harness/language/c/runner/runner.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "harness/language/c/runner/missing.h"
#include "harness/value/wire_format.h"

/* A frame this small is written whole, even if several processes write. */
enum { REPLY_FD = 3, LONGEST_WORDS = 4000, MOST_FAILURES = 10 };

static char wanted[1024];
static pid_t starter;
static struct sigaction earlier_action;

/* Only a submission that lacks something is linked with these two. */
#pragma weak rookjudge_missing
#pragma weak rookjudge_missing_names

char *demangle(const char *name, char *out, size_t *size, int *status) __asm__("__cxa_demangle")
    __attribute__((weak));

const char *rookjudge_wanted(void)
{
    return wanted;
}

void rookjudge_send(int kind, const char *format, ...)
{
    static int failures;
    char frame[FRAME_HEADER_SIZE + LONGEST_WORDS + 1] = {(char)kind};
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(frame + FRAME_HEADER_SIZE, LONGEST_WORDS + 1, format, arguments);
    va_end(arguments);
    uint32_t size = length < 0 ? 0 : length > LONGEST_WORDS ? LONGEST_WORDS : (uint32_t)length;
    __builtin_memcpy(frame + 1, &size, sizeof size);
    if (kind != FRAME_FAILURE || failures++ < MOST_FAILURES)
        syscall(SYS_write, REPLY_FD, frame, FRAME_HEADER_SIZE + size);
}

void rookjudge_report_end(void)
{
    /* A forked child may run on to the end as well. */
    if (getpid() == starter)
        rookjudge_send(FRAME_LAST_VALUES, "%s", "");
}

void rookjudge_stop(void)
{
    fflush(stdout);
    rookjudge_report_end();
    _exit(getpid() != starter);
}

void rookjudge_assertion_failed(const char *condition, const char *file, int line)
{
    if (getpid() == starter)
        rookjudge_send(FRAME_ASSERTION, "%s:%d: assert(%s) failed", file, line, condition);
    fflush(stdout);
    abort();
}

void rookjudge_uncompiled(void)
{
    rookjudge_send(FRAME_MISSING, "code that does not compile with this submission");
    rookjudge_stop();
}

void rookjudge_set_muted(int is_muted)
{
    enum { OUT_OF_THE_WAY = 50 };
    static int real_output = -1;
    if (is_muted == (real_output >= 0))
        return;
    fflush(stdout);
    int other = is_muted ? open("/dev/null", O_WRONLY) : real_output;
    real_output = is_muted ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, OUT_OF_THE_WAY) : -1;
    dup2(other, STDOUT_FILENO);
    close(other);
}

static size_t missing_count(void)
{
    size_t count = 0;
    while (rookjudge_missing_names[count])
        count++;
    return count;
}

static void on_fault(int signal_number, siginfo_t *info, void *context)
{
    (void)context;
    size_t place = ((uintptr_t)info->si_addr - (uintptr_t)rookjudge_missing) / MISSING_STRIDE;
    if (place >= 1 && place <= missing_count()) {
        const char *name = rookjudge_missing_names[place - 1];
        const char *plain = demangle && name[0] == '_' ? demangle(name, NULL, NULL, NULL) : NULL;
        rookjudge_send(FRAME_MISSING, "%s, which the submission does not define",
                       plain ? plain : name);
        rookjudge_stop();
    }
    sigaction(signal_number, &earlier_action, NULL);
    if (info->si_code <= 0) /* it was sent, so it will not come again by itself */
        raise(signal_number);
}

/* Calling a missing function, or touching a missing variable, then faults at its own address. */
static void guard_missing(void)
{
    char *first = rookjudge_missing + MISSING_STRIDE;
    const struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    size_t before = (uintptr_t)first % (uintptr_t)getpagesize();
    if (mprotect(first - before, before + missing_count() * MISSING_STRIDE, PROT_NONE) != 0 ||
        sigaction(SIGSEGV, &action, &earlier_action) != 0)
        abort();
}

/* Before any constructor of the submission's. */
__attribute__((constructor(101))) static void start(void)
{
    starter = getpid();
    syscall(SYS_read, STDIN_FILENO, wanted, sizeof wanted - 1);
    fcntl(REPLY_FD, F_SETFD, FD_CLOEXEC);
    unsetenv("LD_PRELOAD"); /* it is not meant for the programs that a test starts */
    if (rookjudge_missing)
        guard_missing();
}
