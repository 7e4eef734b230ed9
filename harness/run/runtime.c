#include "harness/run/runtime.h"

enum { IDLE_STARTS = 3 };

static bool measure_start(struct kit *kit, struct bay *bay, struct outcome *outcome,
                          struct error *error)
{
    SCOPED_ARENA(arena);
    const struct job idle = {
        .kind = JOB_EXECUTE,
        .arguments = kit_command(kit, &arena, kit->language->run,
                                 &(struct command_parts){.only = ALL_FUNCTIONS, .is_idle = true}),
        .limits = {10 * SECOND_US, 60 * SECOND_US, GIB / KIB},
        .output_bytes = MIB,
    };
    struct start_cost least = {UINT64_MAX, UINT64_MAX, UINT64_MAX};
    for (int i = 0; i < IDLE_STARTS; i++) {
        if (!sandbox_run(bay->cases, &idle, outcome, error))
            return false;
        if (!outcome_is_clean(outcome))
            return error_machine(error,
                                 "the %s runtime does not start in the sandbox: %.500s%.500s",
                                 kit->language->name, buffer_text(&outcome->errors),
                                 buffer_text(&outcome->output.head));
        const struct job_usage *usage = &outcome->usage;
        least = (struct start_cost){smaller(least.cpu_us, usage->cpu_us),
                                    smaller(least.wall_us, usage->wall_us),
                                    smaller(least.memory_kib, usage->memory_kib)};
    }
    kit->start_cost = least;
    kit->has_start_cost = true;
    return true;
}

static bool prepare(struct kit *kit, struct bay *bay, struct outcome *outcome, struct error *error)
{
    if (!kit->shared_path) /* with no driver, there is no runtime */
        return true;
    if (!bay->has_driver &&
        !sandbox_stage_link(bay->cases, kit->language->shared_name, kit->shared_path, error))
        return false;
    bay->has_driver = true;
    pthread_mutex_lock(&kit->lock);
    bool is_measured = kit->has_start_cost || measure_start(kit, bay, outcome, error);
    pthread_mutex_unlock(&kit->lock);
    return is_measured;
}

static uint64_t less(uint64_t used, uint64_t start)
{
    return larger(used, start + 1) - start;
}

bool runtime_run(struct kit *kit, struct bay *bay, const struct job *job, size_t only,
                 struct outcome *outcome, struct error *error)
{
    if (!prepare(kit, bay, outcome, error))
        return false;
    SCOPED_ARENA(arena);
    const struct start_cost *start = &kit->start_cost;
    struct job whole = *job;
    whole.arguments =
        kit_command(kit, &arena, kit->language->run, &(struct command_parts){.only = only});
    words_add_all(&arena, &whole.arguments, &job->arguments);
    /* Twice the least that was seen, as one start differs from the next. */
    uint64_t start_us = 2 * start->cpu_us + kit->language->grace_us;
    whole.limits.cpu_us += start_us;
    whole.limits.wall_us += start_us;
    whole.limits.memory_kib += start->memory_kib + kit->language->grace_bytes / KIB;
    if (!sandbox_run(bay->cases, &whole, outcome, error))
        return false;
    outcome->usage.cpu_us = less(outcome->usage.cpu_us, start->cpu_us);
    outcome->usage.wall_us = less(outcome->usage.wall_us, start->wall_us);
    outcome->usage.memory_kib = less(outcome->usage.memory_kib, start->memory_kib);
    return true;
}
