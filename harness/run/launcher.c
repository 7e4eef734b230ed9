#include "harness/run/launcher.h"

#include "harness/base/text.h"
#include "harness/compile/command.h"

/* A program gets its name as argv[0], and a function does not. */
static bool run_as(enum job_kind kind, struct sandbox *sandbox, const struct run_spec *spec,
                   struct job *job, struct run_result *result)
{
    job->kind = kind;
    if (kind != JOB_CALL)
        words_add(&result->arena, &job->arguments, spec->artifact->name);
    words_add_all(&result->arena, &job->arguments, &spec->arguments);
    return sandbox_run(sandbox, job, &result->outcome, &result->fault);
}

static bool run_library(struct sandbox *sandbox, const struct run_spec *spec, struct job *job,
                        struct run_result *result)
{
    return run_as(spec->reply_values ? JOB_CALL : JOB_MAIN, sandbox, spec, job, result);
}

static bool run_executable(struct sandbox *sandbox, const struct run_spec *spec, struct job *job,
                           struct run_result *result)
{
    return run_as(JOB_PROGRAM, sandbox, spec, job, result);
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

static bool run_command(struct sandbox *sandbox, const struct run_spec *spec, struct job *job,
                        struct run_result *result)
{
    struct arena *arena = &result->arena;
    const struct named_file *own = named_files_find(spec->artifact->files, COMMAND_FILE);
    const char *command =
        arena_text(arena, text_trim(own ? own->content : bytes_of(spec->command)));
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

static bool run_by_command(struct sandbox *sandbox, const struct run_spec *spec, struct job *job,
                           struct run_result *result)
{
    const struct artifact *artifact = spec->artifact;
    const struct language *language = artifact->kit->language;
    const struct outcome *outcome = &result->outcome;
    job->kind = JOB_EXECUTE;
    job->takes_turns = language->has_runtime;
    job->stays = spec->shares_process;
    job->arguments = command_fill(
        artifact->kit, &result->arena, language->run,
        &(struct command_parts){.task = artifact->task, .memory_bytes = spec->heap_bytes});
    words_add_all(&result->arena, &job->arguments, &spec->arguments);
    job->limits.cpu_us += language->grace_us;
    job->limits.wall_us += language->grace_us;
    job->limits.memory_kib += language->grace_bytes / KIB;
    /* A runtime that never got ready is a fault, unless an interaction stopped the job first. */
    return sandbox_run(sandbox, job, &result->outcome, &result->fault) &&
           (!outcome->usage.never_got_ready || (job->wires && outcome->usage.stop != STOP_NONE) ||
            error_machine(
                &result->fault, "the %s runtime does not start in the sandbox: %.500s%.500s",
                language->name, buffer_text(&outcome->errors), buffer_text(&outcome->output.head)));
}

const struct launcher launchers[] = {
    [LAUNCH_LIBRARY] = {.run = run_library},
    [LAUNCH_EXECUTABLE] = {.run = run_executable},
    [LAUNCH_RUNTIME] = {.stage = stage_driver, .run = run_by_command},
    [LAUNCH_COMMAND] = {.run = run_command, .works_in_copy = true},
};
