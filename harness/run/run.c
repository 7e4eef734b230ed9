#include "harness/run/run.h"

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/authorship.h"
#include "harness/compile/command.h"
#include "harness/compile/files.h"
#include "harness/run/launcher.h"

void run_result_reset(struct run_result *result)
{
    error_free(&result->fault);
    arena_free(&result->arena);
    buffer_free(&result->report.what);
    outcome_reset(&result->outcome);
    *result = (struct run_result){.outcome = result->outcome};
}

void run_result_free(struct run_result *result)
{
    run_result_reset(result);
    outcome_free(&result->outcome);
}

static struct sandbox_plan plan_for(struct arena *arena, const struct run_spec *spec)
{
    const struct kit *kit = spec->artifact->kit;
    struct sandbox_plan plan = {.memory_bytes = spec->heap_bytes,
                                .trees = kit->toolchain.runtime_trees,
                                .environment = kit->environment,
                                .probes_sockets = kit->language->probes_sockets};
    if (kit->sanitize) {
        plan.environment = (struct words){0};
        words_add_all(arena, &plan.environment, &kit->environment);
        sanitizer_add_environment(arena, &plan.environment, spec->heap_bytes);
    }
    if (spec->typing) { /* so that a line editor draws nothing */
        plan.environment = words_copy(arena, &plan.environment);
        words_add(arena, &plan.environment, "TERM=dumb");
    }
    if (!spec->runs_tools &&
        (spec->limits.processes > 1 || spec->artifact->launcher == LAUNCH_COMMAND)) {
        plan.runs_trees = true;
        plan.probes_sockets |= !spec->forbids_sockets;
        plan.trees = words_copy(arena, &kit->toolchain.trees);
        words_add_all(arena, &plan.trees, &kit->toolchain.runtime_trees);
    }
    if (spec->artifact->launcher == LAUNCH_RUNTIME)
        command_add_host(kit, arena, spec->artifact->task, &plan);
    if (spec->runs_tools) {
        plan.runs_tools = true;
        plan.trees = kit->toolchain.trees;
        plan.stack_bytes = spec->heap_bytes;
        /* A runtime reserves far more memory than it uses, and is left to the spawner's watch. */
        plan.memory_bytes = kit->language->has_runtime ? UINT64_MAX : 4 * spec->heap_bytes;
    }
    return plan;
}

/* A sanitized program is slower and larger through no fault of its own. */
static struct job_limits limits_of(const struct run_spec *spec)
{
    enum { SLOWDOWN = 3, START_US = 100 * 1000 };
    const struct job_limits *limits = &spec->limits;
    if (!spec->artifact->kit->sanitize)
        return *limits;
    return (struct job_limits){
        SLOWDOWN * limits->cpu_us + START_US, SLOWDOWN * (limits->wall_us + START_US),
        sanitizer_memory_allowance(limits->memory_kib * KIB) / KIB, limits->processes};
}

struct sandbox *run_stage(struct worker *worker, const struct run_spec *spec,
                          struct run_result *result)
{
    const struct artifact *artifact = spec->artifact;
    run_result_reset(result);
    result->artifact = artifact;
    result->limits = limits_of(spec);
    result->output_bytes = spec->output_bytes;
    result->reply_values = spec->reply_values;
    if (!artifact->is_built)
        return NULL;
    const struct sandbox_plan plan = plan_for(&result->arena, spec);
    struct sandbox *sandbox = sandbox_for(&worker->sandboxes, &plan);
    if (*sandbox_stage_mark(sandbox) == artifact->serial)
        return sandbox;
    const struct launcher *launcher = &launchers[artifact->launcher];
    if (!sandbox_clear_stage(sandbox, &result->fault) ||
        (!launcher->works_in_copy &&
         !sandbox_stage_files(sandbox, artifact->files, &result->fault)) ||
        (launcher->stage && !launcher->stage(sandbox, artifact->kit, &result->fault)))
        return NULL;
    *sandbox_stage_mark(sandbox) = artifact->serial;
    return sandbox;
}

static struct named_files with_own_data(struct arena *arena, const struct run_spec *spec)
{
    const struct named_files given = spec->files,
                             data = launchers[spec->artifact->launcher].works_in_copy
                                        ? spec->artifact->files
                                        : spec->artifact->data;
    struct named_files all = {0};
    for (size_t i = 0; data.count && i < given.count; i++)
        named_files_add(arena, &all, given.items[i]);
    for (const struct named_file *file = data.items; file < data.items + data.count; file++)
        if (!files_cover(given, file->name) && !artifact_file_is_ours(file->name))
            named_files_add(arena, &all, *file);
    return data.count ? all : given;
}

/* A candidate could forge the report of a missing package. So it is our fault only if the build,
 * which runs none of the candidate's code, found the package missing too. */
static void check_packages(const struct artifact *artifact, struct run_result *result)
{
    const struct named_file *lacks = named_files_find(artifact->files, LACKS_FILE);
    if (!lacks || !result->reply.lacks_module || artifact->launcher != LAUNCH_RUNTIME)
        return;
    for (struct bytes rest = lacks->content, line, name; text_next_line(&rest, &line);)
        if (text_next_word(&(struct bytes){line.data, line.size}, &name) &&
            bytes_contain(result->reply.words, arena_text(&result->arena, name)))
            error_machine(&result->fault, "not graded: it needs the package %.*s", (int)line.size,
                          line.data);
}

void run_staged(struct sandbox *sandbox, const struct run_spec *spec, const struct wires *wires,
                struct run_result *result)
{
    const struct artifact *project =
        spec->artifact->launcher == LAUNCH_COMMAND ? spec->artifact : spec->artifact->project;
    struct words collects = {0};
    struct job job = {
        .input = spec->input,
        .wires = wires,
        .typing = spec->typing,
        .collects = spec->collects.count ? &collects : NULL,
        .most_collected_bytes = spec->output_bytes,
        .files = with_own_data(&result->arena, spec),
        .seals_work = spec->seals_work,
        .spills_output = spec->spills_output,
        .errors_are_free = spec->errors_are_free,
        .watches_heap = project && named_files_find(project->files, AUTHORSHIP_FILE),
        .failing_turn = spec->failing_turn,
        .limits = result->limits,
        .output_bytes = spec->output_bytes,
    };
    /* A submission may hold output from its author's own run, which counts only if rewritten. */
    for (size_t i = 0; i < spec->collects.count; i++) {
        const char *name = spec->collects.items[i];
        bool was_handed_in =
            named_files_find(job.files, name) && !named_files_find(spec->files, name);
        words_add(&result->arena, &collects,
                  arena_printf(&result->arena, "%c%s",
                               was_handed_in ? COLLECT_IF_WRITTEN : COLLECT_ANYWAY, name));
    }
    if (!launchers[spec->artifact->launcher].run(sandbox, spec, &job, result))
        return;
    if (spec->artifact->kit->watches_heap || job.watches_heap)
        result->heap = heap_report_take(&result->arena, &result->outcome.reply);
    result->reply =
        reply_read(&result->arena, buffer_bytes(&result->outcome.reply), spec->reply_values);
    check_packages(spec->artifact, result);
}

void run_explain(struct worker *worker, const struct run_spec *spec, struct run_result *result)
{
    const struct recipe *recipe = spec->artifact->kit->language->recipe;
    /* A tool may give its answer as an exit status, so only a signal needs explaining. */
    if (recipe->explain && !result->fault.count &&
        (spec->runs_tools ? outcome_signal(&result->outcome) : !outcome_is_clean(&result->outcome)))
        recipe->explain(spec->artifact, &result->outcome, &worker->sandboxes, &result->report);
}

/* A cleaner of temporary files may have been there. The disk is asked and not the run, which could
 * lie to get a second try. */
static bool has_lost_files(const struct sandbox *sandbox, const struct artifact *artifact)
{
    const struct launcher *launcher = &launchers[artifact->launcher];
    const struct kit *kit = artifact->kit;
    for (size_t i = 0; !launcher->works_in_copy && i < artifact->files.count; i++)
        if (!sandbox_has_staged(sandbox, artifact->files.items[i].name))
            return true;
    return launcher->stage && kit->shared_path &&
           !sandbox_has_staged(sandbox, kit->language->shared_name);
}

void run_artifact(struct worker *worker, const struct run_spec *spec, struct run_result *result)
{
    for (int tries = 0; tries < 2; tries++) {
        struct sandbox *sandbox = run_stage(worker, spec, result);
        if (!sandbox)
            return;
        run_staged(sandbox, spec, NULL, result);
        bool has_failed = result->fault.count || result->reply.state == REPLY_UNCALLABLE ||
                          !outcome_is_clean(&result->outcome);
        if (!has_failed || !has_lost_files(sandbox, spec->artifact))
            break;
        *sandbox_stage_mark(sandbox) = 0;
    }
    run_explain(worker, spec, result);
}

int run_collect(const struct sandbox *sandbox, const char *name, uint64_t *size)
{
    SCOPED_ARENA(arena);
    const char *path = path_join(&arena, sandbox_work_folder(sandbox), name),
               *real = path_resolve(&arena, path);
    return real && same_text(real, path) ? file_open_untrusted(path, size) : -1;
}
