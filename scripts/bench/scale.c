/* Time and memory against the number of results, and whether anything piles up on the way. */
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

enum { CASES = 1000, LOOK_EVERY_US = 100 * 1000 };

/* The most that was seen of each. */
struct footprint {
    double seconds;
    uint64_t memory_kib;
    uint64_t descriptors;
    uint64_t processes;
    uint64_t scratch_files;
    size_t files_left;
    bool has_passed;
};

static size_t count_in(const char *folder, bool is_deep)
{
    SCOPED_ARENA(arena);
    struct words names = {0};
    (is_deep ? folder_list : folder_children)(&arena, folder, &names);
    return names.count;
}

static uint64_t count_descendants(pid_t pid)
{
    SCOPED_ARENA(arena);
    struct words threads = {0};
    uint64_t count = 0;
    folder_children(&arena, arena_printf(&arena, "/proc/%d/task", pid), &threads);
    for (size_t i = 0; i < threads.count; i++) {
        SCOPED_BUFFER(children);
        file_read(arena_printf(&arena, "/proc/%d/task/%s/children", pid, threads.items[i]), MIB,
                  &children);
        char *rest = (char *)buffer_text(&children);
        for (pid_t child; (child = (pid_t)strtol(rest, &rest, 10)) > 0;)
            count += 1 + count_descendants(child);
    }
    return count;
}

static void look(struct footprint *most, pid_t pid, const char *scratch)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(status);
    file_read(arena_printf(&arena, "/proc/%d/status", pid), MIB, &status);
    const char *peak = strstr(buffer_text(&status), "VmHWM:");
    most->memory_kib =
        larger(most->memory_kib, peak ? strtoull(peak + strlen("VmHWM:"), NULL, 10) : 0);
    most->descriptors =
        larger(most->descriptors, count_in(arena_printf(&arena, "/proc/%d/fd", pid), false));
    most->processes = larger(most->processes, count_descendants(pid));
    most->scratch_files = larger(most->scratch_files, count_in(scratch, true));
}

/* The memory is the grader's own, which wait4 would mix with the compiler's. */
static struct footprint watch(struct bench *bench, const char *arguments)
{
    const char *scratch = path_join(&bench->arena, bench->folder, "scratch");
    const char *line = arena_printf(&bench->arena, "cd '%s' && TMPDIR='%s' exec '%s' %s >/dev/null",
                                    bench->folder, scratch, bench->rookjudge, arguments);
    const char *words[] = {"sh", "-c", line, NULL};
    struct footprint most = {0};
    uint64_t started_us = monotonic_us();
    pid_t pid = 0;
    int status = -1;
    folder_make(scratch);
    if (posix_spawn(&pid, "/bin/sh", NULL, NULL, (char *const *)words, environ) == 0)
        for (; waitpid(pid, &status, WNOHANG) == 0; usleep(LOOK_EVERY_US))
            look(&most, pid, scratch);
    most.seconds = (double)(monotonic_us() - started_us) / 1e6;
    most.files_left = count_in(scratch, false);
    most.has_passed = status == 0;
    return most;
}

bool bench_scale(struct bench *bench)
{
    static const int candidates[] = {100, 1000};
    bool is_met = true;
    bench_write_cases(bench, CASES, false);
    printf("Candidates by %d cases to stored results on %u cores, and from those to JSON (target: "
           "under 100 MiB)\n"
           "  %-10s %10s %9s %9s %12s %10s %14s %5s\n",
           CASES, machine_cores(), "", "candidates", "time", "memory", "descriptors", "processes",
           "scratch files", "left");
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        bench_write_solutions(bench, "many", candidates[i], "");
        for (int is_report = 0; is_report < 2; is_report++) {
            struct footprint most =
                watch(bench, is_report ? "report many.jsonl -o many.json"
                                       : "grade functions.yaml many --no-cache -o many.jsonl");
            printf("  %-10s %10d %7.1f s %5.1f MiB %12ju %10ju %14ju %5zu%s\n",
                   is_report ? "report" : "grade", candidates[i], most.seconds,
                   (double)most.memory_kib / 1024, (uintmax_t)most.descriptors,
                   (uintmax_t)most.processes, (uintmax_t)most.scratch_files, most.files_left,
                   most.has_passed ? "" : "  FAILED");
            fflush(stdout);
            is_met &= most.has_passed && most.memory_kib < 100 * KIB && most.files_left == 0;
        }
    }
    return is_met;
}
