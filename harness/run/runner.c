#include "harness/run/runner.h"

#include <sys/resource.h>

#include "harness/base/path.h"
#include "harness/base/units.h"
#include "harness/run/examiner.h"
#include "harness/sandbox/machine.h"

/* Between two looks of the spawner a case can grow by about this much. */
#define OVERSHOOT_BYTES (32 * MIB)

enum { DESCRIPTORS_PER_WORKER = 12, DESCRIPTORS_TO_SPARE = 8 };

static bool check_unreadable(struct runner *runner, const char *path, const char *what,
                             struct error *error)
{
    SCOPED_ARENA(arena);
    const char *tree = NULL;
    for (size_t i = 0; i < LANGUAGE_MOST && !tree; i++)
        tree = runner->builder.kits[i]
                   ? toolchain_tree_holding(&runner->builder.kits[i]->toolchain, &arena, path)
                   : NULL;
    return !tree ||
           error_input(error, "%s %s is inside %s, which candidates can read; move it elsewhere",
                       what, path, tree);
}

static bool check_places(struct runner *runner, const struct confinement *confinement,
                         const struct candidates *candidates, struct error *error)
{
    struct cache *cache = &runner->builder.cache;
    SCOPED_ERROR(of_cache);
    if (cache->folder && !check_unreadable(runner, cache->folder, "the cache", &of_cache)) {
        runner->options.warn("%s. Until then it is not used", error_text(&of_cache));
        cache->folder = NULL;
    }
    const char *download = runner->options.download;
    if (download && !check_unreadable(runner, download, "the download", error))
        return false;
    for (size_t i = 0; !download && candidates->count > 1 && i < candidates->count; i++)
        if (!check_unreadable(runner, candidates->items[i].path, "the candidate", error))
            return false;
    const struct suite *suite = runner->suite;
    SCOPED_ARENA(arena);
    const char *checked = "";
    for (size_t i = 0; i < suite->named_paths.count; i++) {
        const char *folder = path_folder(&arena, suite->named_paths.items[i]);
        if (!same_text(folder, checked) && !check_unreadable(runner, folder, "the folder", error))
            return false;
        checked = folder;
    }
    return check_unreadable(runner, suite->path, "the suite", error) &&
           check_unreadable(runner, confinement->scratch.path, "the scratch folder (set TMPDIR)",
                            error);
}

/* Under a lower limit of the user's, a right solution could crash and take the blame. */
static bool check_own_limits(const struct runner *runner, struct error *error)
{
    const struct limits *limits = &runner->suite->limits;
    uint64_t needed = runner->builder.sanitize ? UINT64_MAX
                                               : larger(limits->memory_bytes + OVERSHOOT_BYTES,
                                                        limits->compile_memory_bytes);
    if (smaller(machine_hard_limit(RLIMIT_AS), machine_hard_limit(RLIMIT_DATA)) < needed)
        return error_machine(
            error, "\"ulimit -v\" or \"ulimit -d\" allows less memory than a job may use; lift it");
    if (machine_hard_limit(RLIMIT_CPU) <=
        larger(limits->cpu_us, limits->compile_cpu_us) / SECOND_US)
        return error_machine(error, "\"ulimit -t\" allows less time than a job may use; lift it");
    if (machine_hard_limit(RLIMIT_STACK) < limits->memory_bytes)
        runner->options.warn("\"ulimit -s\" keeps a case's stack to %s, less than the memory limit",
                             units_size(machine_hard_limit(RLIMIT_STACK)).text);
    return true;
}

static void count_workers(struct runner *runner)
{
    const struct limits *limits = &runner->suite->limits;
    unsigned cores = machine_cores(), wanted = runner->options.jobs ? runner->options.jobs : cores;
    runner->worker_count = wanted;
    runner->most_builds = 1;
    if (runner->suite->is_for_examiner) /* each worker serves one of another runner's */
        return;
    uint64_t free_bytes = machine_free_bytes();
    uint64_t case_bytes = 0;
    for (size_t i = 0; i < LANGUAGE_MOST; i++) {
        const struct kit *kit = runner->builder.kits[i];
        if (kit)
            case_bytes =
                larger(case_bytes, kit->sanitize
                                       ? sanitizer_memory_allowance(kit->limits.memory_bytes)
                                       : kit->limits.memory_bytes + 2 * kit->language->grace_bytes);
    }
    uint64_t by_memory = free_bytes / (case_bytes + OVERSHOOT_BYTES);
    uint64_t descriptors = larger(machine_hard_limit(RLIMIT_NOFILE), DESCRIPTORS_TO_SPARE);
    uint64_t by_descriptors = (descriptors - DESCRIPTORS_TO_SPARE) / DESCRIPTORS_PER_WORKER /
                              (suite_is_checked(runner->suite) ? 3 : 1);
    runner->worker_count = (unsigned)larger(1, smaller(wanted, smaller(by_memory, by_descriptors)));
    runner->most_builds =
        (unsigned)larger(1, smaller(cores, free_bytes / limits->compile_memory_bytes));
    if (by_memory == 0)
        runner->options.warn("a case may use %s, but only %s is free; running one job at a time",
                             units_size(case_bytes).text, units_size(free_bytes).text);
    else if (runner->worker_count < wanted && by_memory < by_descriptors)
        runner->options.warn(
            "running %u jobs and not %u, so that their memory limits fit in the %s that is free",
            runner->worker_count, wanted, units_size(free_bytes).text);
    else if (runner->worker_count < wanted)
        runner->options.warn("running %u jobs and not %u, as \"ulimit -n\" allows few open files",
                             runner->worker_count, wanted);
}

static bool open_examiners(struct runner *runner, struct error *error)
{
    const struct suite *suite = runner->suite;
    runner->checkers = must_allocate(suite->checkers.count, sizeof *runner->checkers);
    runner->interactor = suite->interactor ? must_allocate(1, sizeof *runner->interactor) : NULL;
    for (size_t i = 0; i < suite->checkers.count; i++)
        if (!examiner_open(&runner->checkers[i], runner, &suite->checkers.items[i], "checker",
                           error))
            return false;
    return !suite->interactor ||
           examiner_open(runner->interactor, runner, suite->interactor, "interactor", error);
}

static void close_examiners(struct runner *runner)
{
    for (size_t i = 0; runner->checkers && i < runner->suite->checkers.count; i++)
        examiner_close(&runner->checkers[i]);
    if (runner->interactor)
        examiner_close(runner->interactor);
    free(runner->checkers);
    free(runner->interactor);
}

void runner_renew_limits(struct runner *runner)
{
    for (size_t i = 0; i < LANGUAGE_MOST; i++)
        if (runner->builder.kits[i])
            runner->builder.kits[i]->limits = builder_limits_for(runner->suite, &languages[i]);
}

struct runner *runner_open(struct confinement *confinement, const struct suite *suite,
                           const struct candidates *candidates, const struct run_options *options,
                           struct error *error)
{
    struct runner *runner = must_allocate(1, sizeof *runner);
    runner->suite = suite;
    runner->options = *options;
    runner->options.build.candidate_count = candidates->count;
    runner->confinement = confinement;
    builder_init(&runner->builder, suite, confinement, &runner->options.build);
    builder_add_kit(&runner->builder, languages); /* compare's empty program is in C */
    if (suite->reference && language_of(suite->reference))
        builder_add_kit(&runner->builder, language_of(suite->reference));
    for (size_t i = 0; i < candidates->count; i++)
        builder_add_kit(&runner->builder, candidate_language(&candidates->items[i]));
    pthread_rwlockattr_t writers_first;
    pthread_rwlockattr_init(&writers_first);
    pthread_rwlockattr_setkind_np(&writers_first, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
    pthread_rwlock_init(&runner->quiet, &writers_first);
    if ((confinement->layers && !check_places(runner, confinement, candidates, error)) ||
        !check_own_limits(runner, error)) {
        runner_close(runner);
        return NULL;
    }
    count_workers(runner);
    runner->workers = must_allocate(runner->worker_count, sizeof *runner->workers);
    for (unsigned i = 0; i < runner->worker_count; i++)
        runner->workers[i].runner = runner;
    if (open_examiners(runner, error))
        return runner;
    runner_close(runner);
    return NULL;
}

void runner_close(struct runner *runner)
{
    if (!runner)
        return;
    close_examiners(runner);
    for (unsigned i = 0; i < runner->worker_count; i++) {
        struct worker *worker = &runner->workers[i];
        for (struct bay *bay = worker->bays; bay < worker->bays + LANGUAGE_MOST; bay++) {
            sandbox_destroy(bay->tools);
            sandbox_destroy(bay->cases);
        }
        error_free(&worker->observation.fault);
        outcome_free(&worker->observation.outcome);
        spool_free(&worker->observation.input);
        spool_free(&worker->observation.expected);
        buffer_free(&worker->observation.finding.what);
        arena_free(&worker->observation.arena);
    }
    const struct cache *cache = &runner->builder.cache;
    if (cache->unreadable_size)
        runner->options.warn("$ROOKJUDGE_CACHE_SIZE should be a size such as 1GiB, not \"%s\"; "
                             "using %s",
                             cache->unreadable_size, units_size(cache->most_bytes).text);
    if (cache->write_errno)
        runner->options.warn("builds were not kept in %s: %s", cache->folder,
                             strerror(cache->write_errno));
    builder_free(&runner->builder);
    pthread_rwlock_destroy(&runner->quiet);
    free(runner->workers);
    free(runner);
}
