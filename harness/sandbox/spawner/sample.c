/* What the kernel says of a running job. No heap is used: the next job would inherit it. */
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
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
    for (ssize_t size; fd >= 0 && (size = getdents64(fd, entries, sizeof entries)) > 0;) {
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

static bool note_waiting(pid_t pid, const char *thread, void *context)
{
    struct waiting *waiting = context;
    char text[STATUS_SIZE];
    read_thread_file(pid, thread, "status", text);
    waiting->runnable |= strstr(text, "\nState:\tR") != NULL;
    read_thread_file(pid, thread, "schedstat", text);
    waiting->longest_us = larger(waiting->longest_us, field(text, " ") / 1000);
    /* A compiler sleeps while its children do the work. */
    read_thread_file(pid, thread, "children", text);
    char *rest = text;
    for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0;)
        each_thread(child, note_waiting, waiting);
    return true;
}

uint64_t sample_waiting_us(pid_t pid, bool *runnable)
{
    struct waiting waiting = {0};
    each_thread(pid, note_waiting, &waiting);
    *runnable = waiting.runnable;
    return waiting.longest_us;
}
