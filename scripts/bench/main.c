#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdnoreturn.h>
#include <sys/wait.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

static const struct {
    const char *name;
    bool (*run)(struct bench *bench);
} benchmarks[] = {
    {"job", bench_job},           {"warm", bench_warm_start},     {"case", bench_case_cost},
    {"edit", bench_edit_loop},    {"stress", bench_stress_rate},  {"compare", bench_calibration},
    {"class", bench_whole_class}, {"languages", bench_languages}, {"projects", bench_projects},
    {"tests", bench_test_code},   {"leaks", bench_leaks},         {"javac", bench_javac},
    {"sleepers", bench_sleepers}, {"eval", bench_eval},           {"audit", bench_audit},
    {"watch", bench_watch},       {"scale", bench_scale},
};

static noreturn void give_up(const char *what)
{
    fprintf(stderr, "bench: %s failed\n", what);
    exit(2);
}

const char *bench_file(struct bench *bench, const char *name, const char *content)
{
    const char *path = path_join(&bench->arena, bench->folder, name);
    if (!file_create(path, bytes_of(content)))
        give_up(path);
    return path;
}

const char *bench_read(struct bench *bench, const char *path)
{
    SCOPED_BUFFER(text);
    if (!file_read(path, GIB, &text))
        give_up(path);
    return arena_text(&bench->arena, buffer_bytes(&text));
}

struct words bench_command(struct bench *bench, const char *format, ...)
{
    SCOPED_BUFFER(line);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    struct words command = {0};
    words_add_split(&bench->arena, &command, buffer_text(&line));
    command.items[0] = path_find_program(&bench->arena, command.items[0]);
    if (!command.items[0])
        give_up(buffer_text(&line));
    return command;
}

double bench_time(const struct words *command, const char *input, struct buffer *output)
{
    SCOPED_BUFFER(unwanted);
    uint64_t started_us = monotonic_us();
    int to[2], from[2], status = 0;
    pid_t pid = 0;
    posix_spawn_file_actions_t streams;
    if (pipe2(to, O_CLOEXEC) != 0 || pipe2(from, O_CLOEXEC) != 0 ||
        !file_write_fd(to[1], bytes_of(input)))
        give_up("making pipes");
    close(to[1]);
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, to[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, from[1], STDOUT_FILENO);
    if (posix_spawn(&pid, command->items[0], &streams, NULL, (char *const *)command->items,
                    environ) != 0)
        give_up(command->items[0]);
    posix_spawn_file_actions_destroy(&streams);
    close(to[0]);
    close(from[1]);
    if (!file_read_fd(from[0], GIB, output ? output : &unwanted) ||
        waitpid(pid, &status, 0) != pid || status != 0)
        give_up(command->items[0]);
    close(from[0]);
    return (double)(monotonic_us() - started_us);
}

/* bench ROOKJUDGE [NAME...] */
int main(int argc, char **argv)
{
    char folder[] = "build/bench-XXXXXX";
    if (argc < 2 || !mkdtemp(folder))
        give_up("starting");
    struct bench bench = {.rookjudge = argv[1]};
    bench.folder = path_resolve(&bench.arena, folder);
    setenv("XDG_CACHE_HOME", bench.folder, 1);
    const struct words chosen = {(const char **)argv + 2, (size_t)argc - 2};
    size_t missed = 0;
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++) {
        if (chosen.count && !words_contain(&chosen, benchmarks[i].name))
            continue;
        missed += !benchmarks[i].run(&bench);
        machine_keep_to_one_core(false);
        putchar('\n');
        fflush(stdout);
    }
    folder_remove(bench.folder);
    arena_free(&bench.arena);
    printf("Targets missed: %zu\n", missed);
    return 0;
}
