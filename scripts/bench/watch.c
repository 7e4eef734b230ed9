/* From a save to its verdict under --watch, against compiling and linking it in the ordinary way.
 */
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

#include "scripts/bench/bench.h"

/* Reads on until a line has these words. */
static bool await(FILE *report, const char *words)
{
    for (char line[1000]; fgets(line, sizeof line, report);)
        if (strstr(line, words))
            return true;
    return false;
}

static FILE *start(const struct words *command, pid_t *pid)
{
    int ends[2];
    posix_spawn_file_actions_t actions;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    int failure =
        posix_spawn(pid, command->items[0], &actions, NULL, (char **)command->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return failure ? NULL : fdopen(ends[0], "r");
}

bool bench_watch(struct bench *bench)
{
    enum { ROUNDS = 25 };
    const char *solution = bench_read(bench, ROOK_SOLUTION),
               *path = bench_file(bench, "watched.c", solution);
    struct words compile = bench_command(bench, "gcc -O2 -o '%s/watched' '%s'", bench->folder,
                                         bench_rook_program_source(bench));
    struct words watch = bench_command(
        bench, "'%s' grade cases/rook.yaml '%s' --case '!random*' --watch", bench->rookjudge, path);
    double compile_us = 0, verdict_us = 0;
    pid_t pid = 0;
    FILE *report = start(&watch, &pid);
    if (!report)
        return false;
    bool works = true;
    for (int round = 0; works && round < ROUNDS; round++) {
        works = await(report, "watching");
        keep_least(&compile_us, bench_time(&compile, "", NULL));
        const char *draft =
            bench_file(bench, "draft",
                       arena_printf(&bench->arena, "%s\nint save_number = %d;\n", solution, round));
        uint64_t saved_us = monotonic_us();
        works = works && rename(draft, path) == 0 && await(report, "1 candidate: 1 AC");
        keep_least(&verdict_us, (double)(monotonic_us() - saved_us));
    }
    kill(pid, SIGTERM);
    waitpid(pid, NULL, 0);
    fclose(report);
    printf(
        "A save under --watch on the written rook cases, best of %d rounds (target: at most 1.2)\n",
        ROUNDS);
    printf("  %-34s %6.1f ms  %5.2f\n", "gcc -O2, compile and link", compile_us / 1000, 1.0);
    printf("  %-34s %6.1f ms  %5.2f\n", "rookjudge, saved to verdict", verdict_us / 1000,
           verdict_us / compile_us);
    return works && verdict_us <= 1.2 * compile_us;
}
