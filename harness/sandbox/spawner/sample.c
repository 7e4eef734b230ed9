/* What the kernel says of a running job. No heap is used: the next job would inherit it. */
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>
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
    uint64_t with_page_tables = field(status, "\nVmRSS:") + field(status, "\nVmPTE:");
    sample->memory_kib = larger(field(status, "\nVmHWM:"), with_page_tables);
    sample->stack_kib = field(status, "\nVmStk:");
    sample->threads = field(status, "\nThreads:");
    return sample->memory_kib == 0;
}

struct sample sample_process(pid_t pid)
{
    struct sample sample = {0};
    each_thread(pid, note_memory, &sample);
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
        sample.cpu_us = (uint64_t)used.tv_sec * SECOND_US + (uint64_t)used.tv_nsec / 1000;
    return sample;
}

struct waiting {
    uint64_t longest_us;
    bool runnable;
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
    each_thread_of_children(pid, thread, note_waiting, waiting);
    return true;
}

uint64_t sample_waiting_us(pid_t pid, bool *runnable)
{
    struct waiting waiting = {0};
    each_thread(pid, note_waiting, &waiting);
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

static bool waits_for_input(const char *call, bool is_main_thread)
{
    char *rest = NULL;
    long number = strtol(call, &rest, 10);
    uint64_t arguments[5] = {0};
    if (rest == call)
        return false; /* it is running, or the kernel does not say */
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = strtoull(rest, &rest, 16);
    if (number == SYS_read || number == SYS_readv)
        return arguments[0] == JOB_INPUT_FD;
    /* An event loop that waits with no time-out can only be waiting for its input. */
    switch (is_main_thread ? number : -1) {
#ifdef SYS_poll
    case SYS_poll:
        return arguments[1] && (int)arguments[2] == -1;
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        return (int)arguments[3] == -1;
    case SYS_ppoll:
        return arguments[1] && !arguments[2];
    case SYS_pselect6:
        return arguments[0] && !arguments[4];
    default:
        return false;
    }
}

static bool note_blocked_read(pid_t pid, const char *thread, void *context)
{
    uint64_t *mark = context;
    char text[STATUS_SIZE];
    pid_t thread_id = (pid_t)strtol(thread, NULL, 10);
    read_thread_file(pid, thread, "syscall", text);
    if (!waits_for_input(text, thread_id == pid)) {
        each_thread_of_children(pid, thread, note_blocked_read, mark);
        return !*mark;
    }
    read_thread_file(pid, thread, "status", text);
    *mark = (uint64_t)thread_id << 40 | field(text, "\nvoluntary_ctxt_switches:");
    return false;
}

uint64_t sample_blocked_read(pid_t pid)
{
    uint64_t mark = 0;
    each_thread(pid, note_blocked_read, &mark);
    return mark;
}
