/* What the kernel says of a running job. No heap is used: the next job would inherit it. */
#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <time.h>

#include "harness/sandbox/spawner/spawner.h"

enum { STATUS_SIZE = 4096 };

/* Leaves `text` empty if the thread is gone. */
static void read_thread_file(pid_t pid, const char *thread, const char *name, char *text)
{
    char path[NAME_MAX + 64];
    snprintf(path, sizeof path, "/proc/%d/task/%s/%s", pid, thread, name);
    SCOPED(release_fd) int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = fd < 0 ? 0 : read(fd, text, STATUS_SIZE - 1);
    text[size > 0 ? size : 0] = '\0';
}

/* The kernel escapes line feeds in the name, so a job cannot forge a line. */
static uint64_t field(const char *status, const char *label)
{
    const char *line = strstr(status, label);
    return line ? strtoull(line + strlen(label), NULL, 10) : 0;
}

/* Calls `visit` on each thread until it returns false. */
static void each_thread(pid_t pid, bool (*visit)(pid_t, const char *, void *), void *context)
{
    _Alignas(struct dirent64) char entries[STATUS_SIZE];
    snprintf(entries, sizeof entries, "/proc/%d/task", pid);
    SCOPED(release_fd) int fd = open(entries, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (ssize_t size;
         fd >= 0 && (size = syscall(SYS_getdents64, fd, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
            if (entry->d_name[0] != '.' && !visit(pid, entry->d_name, context))
                return;
            at += entry->d_reclen;
        }
    }
}

/* Any living thread shows the memory of all; a main thread that has exited shows none. */
static bool note_memory(pid_t pid, const char *thread, void *context)
{
    struct sample *sample = context;
    char status[STATUS_SIZE];
    read_thread_file(pid, thread, "status", status);
    sample->resident_kib = field(status, "\nVmRSS:") + field(status, "\nVmPTE:");
    sample->memory_kib = larger(field(status, "\nVmHWM:"), sample->resident_kib);
    sample->stack_kib = field(status, "\nVmStk:");
    sample->threads = field(status, "\nThreads:");
    return sample->memory_kib == 0;
}

bool sample_cpu_us(pid_t pid, uint64_t *cpu_us)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return false;
    *cpu_us = larger(*cpu_us, (uint64_t)used.tv_sec * SECOND_US + (uint64_t)used.tv_nsec / 1000);
    return true;
}

struct sample sample_process(pid_t pid)
{
    struct sample sample = {0};
    each_thread(pid, note_memory, &sample);
    sample_cpu_us(pid, &sample.cpu_us);
    return sample;
}

static bool note_heap(pid_t pid, const char *thread, void *kib)
{
    char status[STATUS_SIZE];
    read_thread_file(pid, thread, "status", status);
    *(uint64_t *)kib = field(status, field(status, "\nRssAnon:") ? "\nRssAnon:" : "\nVmRSS:");
    return false;
}

uint64_t sample_own_heap_kib(void)
{
    uint64_t kib = 0;
    each_thread(getpid(), note_heap, &kib);
    return kib;
}

static bool note_children(pid_t pid, const char *thread, void *context)
{
    void (**visit)(pid_t) = context;
    char text[STATUS_SIZE], *rest = text;
    read_thread_file(pid, thread, "children", text);
    /* A number that is cut short would be another process's. */
    for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0 && *rest == ' ';)
        (*visit)(child);
    return true;
}

void sample_children(pid_t pid, void (*visit)(pid_t child))
{
    each_thread(pid, note_children, (void *)&visit);
}

struct share {
    uint64_t kib;
    bool is_lent;
};

/* A thread that waits in vfork has lent its memory to its child, which shows all of it. */
static bool note_share(pid_t pid, const char *thread, void *context)
{
    struct share *share = context;
    char text[STATUS_SIZE], *flags = NULL;
    read_thread_file(pid, thread, "syscall", text);
    long call = strtol(text, &flags, 10);
#ifdef SYS_vfork
    share->is_lent |= call == SYS_vfork;
#endif
    share->is_lent |= call == SYS_clone && (strtoull(flags, NULL, 16) & (CLONE_VM | CLONE_VFORK)) ==
                                               (CLONE_VM | CLONE_VFORK);
    if (share->kib)
        return true;
    read_thread_file(pid, thread, "smaps_rollup", text);
    uint64_t kib = field(text, "\nPss:");
    read_thread_file(pid, thread, "status", text);
    share->kib = (kib ? kib : field(text, "\nVmRSS:")) + field(text, "\nVmPTE:");
    return true;
}

uint64_t sample_share_kib(pid_t pid)
{
    struct share share = {0};
    each_thread(pid, note_share, &share);
    return share.is_lent ? 0 : share.kib;
}

struct waiting {
    uint64_t longest_us;
    bool runnable;
    bool follows_children;
};

static void each_thread_of_children(pid_t pid, const char *thread,
                                    bool (*visit)(pid_t, const char *, void *), void *context)
{
    char text[STATUS_SIZE], *rest = text;
    read_thread_file(pid, thread, "children", text);
    for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0;)
        each_thread(child, visit, context);
}

static bool note_waiting(pid_t pid, const char *thread, void *context)
{
    struct waiting *waiting = context;
    char text[STATUS_SIZE];
    read_thread_file(pid, thread, "status", text);
    waiting->runnable |= strstr(text, "\nState:\tR") != NULL;
    read_thread_file(pid, thread, "schedstat", text);
    waiting->longest_us = larger(waiting->longest_us, field(text, " ") / 1000);
    /* A compiler sleeps while its children do the work. */
    if (waiting->follows_children)
        each_thread_of_children(pid, thread, note_waiting, waiting);
    return true;
}

uint64_t sample_waiting_us(struct processes processes, bool *runnable)
{
    struct waiting waiting = {.follows_children = !processes.are_all};
    for (size_t i = 0; i < processes.count; i++)
        each_thread(processes.pids[i], note_waiting, &waiting);
    *runnable = waiting.runnable;
    return waiting.longest_us;
}

static bool note_written(pid_t pid, const char *thread, void *total)
{
    char text[STATUS_SIZE];
    read_thread_file(pid, thread, "io", text);
    *(uint64_t *)total += field(text, "\nwchar:");
    return true;
}

uint64_t sample_written_bytes(pid_t pid)
{
    uint64_t total = 0;
    each_thread(pid, note_written, &total);
    return total;
}

#define DEV_TTY makedev(5, 0)

struct reading {
    dev_t terminal;
    bool follows_children;
    bool is_blind;
    uint64_t mark;
};

static bool is_input(const struct reading *reading, pid_t pid, uint64_t fd)
{
    char path[64];
    struct stat status;
    if (!reading->terminal)
        return fd == JOB_INPUT_FD;
    snprintf(path, sizeof path, "/proc/%d/fd/%d", pid, (int)fd);
    return stat(path, &status) == 0 && S_ISCHR(status.st_mode) &&
           (status.st_rdev == reading->terminal || status.st_rdev == DEV_TTY);
}

/* Node.js waits with a time-out for its own timers, so we look at what its epoll watches. */
static bool epoll_waits_for_input(const struct reading *reading, pid_t pid, const char *thread,
                                  const uint64_t *arguments)
{
    enum { LONG_WAIT_MS = 2000 };
    char name[32], text[STATUS_SIZE];
    int timeout_ms = (int)arguments[3];
    if (!reading->terminal || (timeout_ms >= 0 && timeout_ms < LONG_WAIT_MS))
        return timeout_ms == -1;
    snprintf(name, sizeof name, "fdinfo/%d", (int)arguments[0]);
    read_thread_file(pid, thread, name, text);
    for (const char *line = text; text[0] && (line = strstr(line + 1, "\ntfd:"));)
        if (is_input(reading, pid, field(line, "tfd:")))
            return true;
    return false;
}

static bool waits_for_input(struct reading *reading, pid_t pid, const char *thread)
{
    char call[STATUS_SIZE], *rest = NULL;
    uint64_t arguments[5] = {0};
    read_thread_file(pid, thread, "syscall", call);
    long number = strtol(call, &rest, 10);
    reading->is_blind &= !call[0];
    if (rest == call)
        return false; /* it is running, or the kernel does not say */
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = strtoull(rest, &rest, 16);
    if (number == SYS_read || number == SYS_readv)
        return is_input(reading, pid, arguments[0]);
    /* An event loop that waits with no time-out can only be waiting for its input. */
    switch (strtol(thread, NULL, 10) == pid ? number : -1) {
#ifdef SYS_poll
    case SYS_poll:
        return arguments[1] && (int)arguments[2] == -1 && is_input(reading, pid, JOB_INPUT_FD);
    case SYS_select:
        return arguments[0] && !arguments[4] && is_input(reading, pid, JOB_INPUT_FD);
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        return epoll_waits_for_input(reading, pid, thread, arguments);
    case SYS_ppoll:
        return arguments[1] && !arguments[2] && is_input(reading, pid, JOB_INPUT_FD);
    case SYS_pselect6:
        return arguments[0] && !arguments[4] && is_input(reading, pid, JOB_INPUT_FD);
    default:
        return false;
    }
}

static bool note_blocked_read(pid_t pid, const char *thread, void *context)
{
    struct reading *reading = context;
    if (!waits_for_input(reading, pid, thread)) {
        if (reading->follows_children)
            each_thread_of_children(pid, thread, note_blocked_read, reading);
        return !reading->mark;
    }
    char text[STATUS_SIZE];
    read_thread_file(pid, thread, "status", text);
    reading->mark = strtoull(thread, NULL, 10) << 40 | field(text, "\nvoluntary_ctxt_switches:");
    return false;
}

uint64_t sample_blocked_read(struct processes processes, dev_t terminal, bool *is_blind)
{
    struct reading reading = {terminal, .follows_children = !processes.are_all, .is_blind = true};
    for (size_t i = 0; i < processes.count && !reading.mark; i++)
        each_thread(processes.pids[i], note_blocked_read, &reading);
    *is_blind = reading.is_blind;
    return reading.mark;
}
