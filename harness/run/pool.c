#include "harness/run/pool.h"

#include <sys/resource.h>

#include "harness/base/units.h"
#include "harness/sandbox/machine.h"

/* Between two looks of the spawner a job can grow by about this much. */
#define OVERSHOOT_BYTES (32 * MIB)

enum { DESCRIPTORS_PER_WORKER = 12, DESCRIPTORS_TO_SPARE = 8, MOST_SLEEPERS = 62 };

struct pool *pool_open(const struct pool_options *options, struct error *error)
{
    struct confinement *confinement = confinement_open(options->sandbox, error);
    if (!confinement)
        return NULL;
    struct pool *pool = must_allocate(1, sizeof *pool);
    *pool = (struct pool){.options = *options,
                          .confinement = confinement,
                          .job_count = options->jobs ? options->jobs : machine_cores()};
    pool->worker_count = pool->job_count + MOST_SLEEPERS;
    builder_init(&pool->builder, confinement, options->no_cache);
    pthread_rwlockattr_t writers_first;
    pthread_rwlockattr_init(&writers_first);
    pthread_rwlockattr_setkind_np(&writers_first, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
    pthread_rwlock_init(&pool->quiet, &writers_first);
    pool->workers = must_allocate(pool->worker_count, sizeof *pool->workers);
    for (size_t i = 0; i < pool->worker_count; i++)
        pool->workers[i] = (struct worker){pool, i, {.confinement = confinement}};
    return pool;
}

void pool_close(struct pool *pool)
{
    if (!pool)
        return;
    for (size_t i = 0; i < pool->worker_count; i++)
        sandbox_set_free(&pool->workers[i].sandboxes);
    const struct cache *cache = &pool->builder.cache;
    if (cache->unreadable_size)
        pool->options.warn(
            "$ROOKJUDGE_CACHE_SIZE should be a size such as 1GiB, not \"%s\"; using %s",
            cache->unreadable_size, units_size(cache->most_bytes).text);
    if (cache->write_errno)
        pool->options.warn("builds were not kept in %s: %s", cache->folder,
                           strerror(cache->write_errno));
    builder_free(&pool->builder);
    pthread_rwlock_destroy(&pool->quiet);
    struct confinement *confinement = pool->confinement;
    free(pool->workers);
    free(pool);
    confinement_close(confinement);
}

/* Under a lower limit of the user's, a right program could crash and take the blame. */
static bool check_own_limits(const struct pool *pool, const struct pool_needs *needs,
                             struct error *error)
{
    uint64_t memory_bytes = needs->limits.memory_kib * KIB;
    uint64_t needed = needs->is_sanitized
                          ? UINT64_MAX
                          : larger(memory_bytes + OVERSHOOT_BYTES, needs->compiling.memory_bytes);
    if (smaller(machine_hard_limit(RLIMIT_AS), machine_hard_limit(RLIMIT_DATA)) < needed)
        return error_machine(
            error, "\"ulimit -v\" or \"ulimit -d\" allows less memory than a job may use; lift it");
    if (machine_hard_limit(RLIMIT_CPU) <=
        larger(needs->limits.cpu_us, needs->compiling.cpu_us) / SECOND_US)
        return error_machine(error, "\"ulimit -t\" allows less time than a job may use; lift it");
    if (machine_hard_limit(RLIMIT_STACK) < memory_bytes)
        pool->options.warn("\"ulimit -s\" keeps a job's stack to %s, less than the memory limit",
                           units_size(machine_hard_limit(RLIMIT_STACK)).text);
    return true;
}

bool pool_fit(const struct pool *pool, const struct pool_needs *needs, struct pool_width *width,
              struct error *error)
{
    if (!check_own_limits(pool, needs, error))
        return false;
    unsigned wanted = pool->job_count;
    uint64_t free_bytes = machine_free_bytes(),
             by_memory = free_bytes / (needs->resident_bytes + OVERSHOOT_BYTES);
    uint64_t descriptors = larger(machine_hard_limit(RLIMIT_NOFILE), DESCRIPTORS_TO_SPARE);
    uint64_t by_descriptors = (descriptors - DESCRIPTORS_TO_SPARE) / DESCRIPTORS_PER_WORKER /
                              (needs->has_helpers ? 3 : 1);
    width->workers = (unsigned)larger(1, smaller(wanted, smaller(by_memory, by_descriptors)));
    width->with_sleepers = (unsigned)larger(
        width->workers, smaller(pool->worker_count, smaller(by_memory, by_descriptors / 2)));
    width->builds =
        (unsigned)larger(1, smaller(machine_cores(), free_bytes / needs->compiling.memory_bytes));
    if (by_memory == 0)
        pool->options.warn("a job may use %s, but only %s is free; running one job at a time",
                           units_size(needs->resident_bytes).text, units_size(free_bytes).text);
    else if (width->workers < wanted && by_memory < by_descriptors)
        pool->options.warn(
            "running %u jobs and not %u, so that their memory limits fit in the %s that is free",
            width->workers, wanted, units_size(free_bytes).text);
    else if (width->workers < wanted)
        pool->options.warn("running %u jobs and not %u, as \"ulimit -n\" allows few open files",
                           width->workers, wanted);
    return true;
}

bool worker_pin(struct worker *worker, bool pins)
{
    bool is_done = machine_keep_to_one_core(pins);
    sandbox_set_restart(&worker->sandboxes);
    return is_done;
}
