#include "harness/run/launcher.h"

#include "harness/base/text.h"
#include "harness/compile/command.h"

enum { IDLE_STARTS = 3 };

static bool run_library(struct pool *pool, struct sandbox *sandbox, const struct run_spec *spec,
                        struct job *job, struct run_result *result)
{
    (void)pool;
    job->kind = spec->reply_values ? JOB_CALL : JOB_MAIN;
    if (!spec->reply_values)
        words_add(&result->arena, &job->arguments, spec->artifact->name);
    words_add_all(&result->arena, &job->arguments, &spec->arguments);
    return sandbox_run(sandbox, job, &result->outcome, &result->fault);
}

static bool run_executable(struct pool *pool, struct sandbox *sandbox, const struct run_spec *spec,
                           struct job *job, struct run_result *result)
{
    (void)pool;
    job->kind = JOB_PROGRAM;
    words_add(&result->arena, &job->arguments, spec->artifact->name);
    words_add_all(&result->arena, &job->arguments, &spec->arguments);
    return sandbox_run(sandbox, job, &result->outcome, &result->fault);
}

/* A shell would double the cost of a case, and turn a signal into a status. */
static bool needs_no_shell(const struct job *job, const struct words *words, const char *command)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:= ";
    const struct named_file *file = !command[strspn(command, plain)] && words->count &&
                                            bytes_start_with(bytes_of(words->items[0]), "./")
                                        ? named_files_find(job->files, words->items[0] + 2)
                                        : NULL;
    return file && bytes_start_with(file->content, "\177ELF");
}

static bool run_command(struct pool *pool, struct sandbox *sandbox, const struct run_spec *spec,
                        struct job *job, struct run_result *result)
{
    (void)pool;
    struct arena *arena = &result->arena;
    const char *command = arena_text(arena, text_trim(bytes_of(spec->command)));
    job->kind = JOB_COMMAND;
    words_add_split(arena, &job->arguments, command);
    if (!needs_no_shell(job, &job->arguments, command)) {
        job->arguments = (struct words){0};
        words_add_split(arena, &job->arguments, "/bin/sh -c");
        words_add(arena, &job->arguments,
                  spec->arguments.count ? arena_printf(arena, "%s \"$@\"", command) : command);
        words_add(arena, &job->arguments, "sh");
    }
    words_add_all(arena, &job->arguments, &spec->arguments);
    return sandbox_run(sandbox, job, &result->outcome, &result->fault);
}

static bool stage_driver(struct sandbox *sandbox, const struct kit *kit, struct error *error)
{
    return !kit->shared_path ||
           sandbox_stage_link(sandbox, kit->language->shared_name, kit->shared_path, error);
}

static bool measure_start(struct sandbox *sandbox, const struct words *command,
                          struct job_usage *least, struct run_result *result)
{
    const struct job idle = {.kind = JOB_EXECUTE,
                             .arguments = *command,
                             .limits = {10 * SECOND_US, 60 * SECOND_US, .memory_kib = GIB / KIB},
                             .output_bytes = MIB};
    struct outcome *outcome = &result->outcome;
    *least =
        (struct job_usage){.cpu_us = UINT64_MAX, .wall_us = UINT64_MAX, .memory_kib = UINT64_MAX};
    for (int i = 0; i < IDLE_STARTS; i++) {
        if (!sandbox_run(sandbox, &idle, outcome, &result->fault))
            return false;
        if (!outcome_is_clean(outcome))
            return error_machine(&result->fault,
                                 "the %s runtime does not start in the sandbox: %.500s%.500s",
                                 result->artifact->kit->language->name,
                                 buffer_text(&outcome->errors), buffer_text(&outcome->output.head));
        least->cpu_us = smaller(least->cpu_us, outcome->usage.cpu_us);
        least->wall_us = smaller(least->wall_us, outcome->usage.wall_us);
        least->refusals = outcome->usage.refusals;
        least->memory_kib = smaller(least->memory_kib, outcome->usage.memory_kib);
    }
    return true;
}

/* What a runtime takes to start with nothing to run. It is measured once for each command. */
static bool find_start(struct pool *pool, struct sandbox *sandbox, const struct run_spec *spec,
                       struct job_usage *start, struct run_result *result)
{
    const struct artifact *artifact = spec->artifact;
    struct start_costs *costs = &pool->start_costs;
    const struct command_parts idle = {
        .task = arena_text(&result->arena,
                           (struct bytes){artifact->task, strcspn(artifact->task, ",")}),
        .memory_bytes = spec->heap_bytes,
        .is_idle = true};
    struct words command =
        command_fill(artifact->kit, &result->arena, artifact->kit->language->run, &idle);
    struct hasher hasher = hasher_start();
    hasher_add_words(&hasher, &command);
    struct digest key = hasher_finish(&hasher);
    size_t position = 0;
    pthread_mutex_lock(&costs->lock);
    if (map_get(&costs->positions, bytes_of(key.hex), &position)) {
        *start = costs->items[position];
    } else if (measure_start(sandbox, &command, start, result)) {
        position = costs->positions.count;
        costs->items = arena_grow(&costs->arena, costs->items, position, sizeof *start);
        costs->items[position] = *start;
        map_set(&costs->positions, arena_bytes(&costs->arena, bytes_of(key.hex)), position);
    }
    pthread_mutex_unlock(&costs->lock);
    return !result->fault.count;
}

static uint64_t less(uint64_t used, uint64_t start)
{
    return larger(used, start + 1) - start;
}

/* A runtime's start is added to the limits, and taken off what the run is said to have used. */
static bool run_by_command(struct pool *pool, struct sandbox *sandbox, const struct run_spec *spec,
                           struct job *job, struct run_result *result)
{
    const struct artifact *artifact = spec->artifact;
    const struct language *language = artifact->kit->language;
    struct job_usage start = {0}, *usage = &result->outcome.usage;
    if (language->has_runtime && !find_start(pool, sandbox, spec, &start, result))
        return false;
    job->kind = JOB_EXECUTE;
    job->arguments = command_fill(
        artifact->kit, &result->arena, language->run,
        &(struct command_parts){.task = artifact->task, .memory_bytes = spec->heap_bytes});
    words_add_all(&result->arena, &job->arguments, &spec->arguments);
    /* Twice the least that was seen, as one start differs from the next. */
    uint64_t start_us = 2 * start.cpu_us + language->grace_us;
    job->limits.cpu_us += start_us;
    job->limits.wall_us += start_us;
    job->limits.memory_kib += start.memory_kib + language->grace_bytes / KIB;
    if (!sandbox_run(sandbox, job, &result->outcome, &result->fault))
        return false;
    result->start_cpu_us = start.cpu_us;
    usage->refusals -= (unsigned)smaller(usage->refusals, start.refusals);
    usage->cpu_us = less(usage->cpu_us, start.cpu_us);
    usage->wall_us = less(usage->wall_us, start.wall_us);
    usage->memory_kib = less(usage->memory_kib, start.memory_kib);
    return true;
}

const struct launcher launchers[] = {
    [LAUNCH_LIBRARY] = {.run = run_library},
    [LAUNCH_EXECUTABLE] = {.run = run_executable},
    [LAUNCH_RUNTIME] = {.stage = stage_driver, .run = run_by_command},
    [LAUNCH_COMMAND] = {.run = run_command, .works_in_copy = true},
};
