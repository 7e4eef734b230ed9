/* Setting a task up on a pool. */
#include "harness/base/path.h"
#include "harness/language/table.h"
#include "judge/grading/case.h"
#include "judge/grading/preparing.h"
#include "judge/grading/task_build.h"
#include "judge/grading/time_limit.h"

/* Precompiling the prelude costs about as much as it saves on this many files. */
enum { FILES_TO_REPAY_PRECOMPILING = 6 };

static bool check_unreadable(struct task *task, const char *path, const char *what,
                             struct error *error)
{
    const char *tree = builder_tree_holding(&task->pool->builder, path);
    return !tree ||
           error_input(error, "%s %s is inside %s, which candidates can read; move it elsewhere",
                       what, path, tree);
}

/* No refusal: the user chose to open the folder, and a personal library often holds its tests. */
static void warn_if_included(struct task *task, const char *path, const char *what)
{
    const struct words *folders = &task->options->include_folders;
    const char *place = path && folders->count ? path_resolve(&task->arena, path) : NULL;
    for (size_t i = 0; place && i < folders->count; i++)
        if (path_is_within(place, folders->items[i]))
            task->options->warn("%s %s is inside %s, which --include lets candidates read", what,
                                path, folders->items[i]);
}

static bool check_places(struct task *task, struct error *error)
{
    struct cache *cache = &task->pool->builder.cache;
    SCOPED_ERROR(of_cache);
    if (cache->folder && !check_unreadable(task, cache->folder, "the cache", &of_cache)) {
        task->options->warn("%s. Until then it is not used", error_text(&of_cache));
        cache->folder = NULL;
    }
    const char *download = task->options->download, *checked = "";
    warn_if_included(task, task->suite->path, "the suite");
    warn_if_included(task, download, "the download");
    if (download && !check_unreadable(task, download, "the download", error))
        return false;
    for (size_t i = 0; !download && task->candidates.count > 1 && i < task->candidates.count; i++)
        if (!check_unreadable(task, task->candidates.items[i].submission.path, "the candidate",
                              error))
            return false;
    const struct suite *suite = task->suite;
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < suite->named_paths.count; i++) {
        const char *folder = path_folder(&arena, suite->named_paths.items[i]);
        if (!same_text(folder, checked) && !check_unreadable(task, folder, "the folder", error))
            return false;
        checked = folder;
    }
    return check_unreadable(task, suite->path, "the suite", error) &&
           check_unreadable(task, task->pool->confinement->scratch.path,
                            "the scratch folder (set TMPDIR)", error);
}

static bool uses_language(const struct task *task, const struct language *language)
{
    bool uses = language->is_required || language == task->suite->test_language ||
                (task->reference.submission.path &&
                 submission_has_language(&task->reference.submission, language));
    for (size_t i = 0; !uses && i < task->candidates.count; i++)
        uses = submission_has_language(&task->candidates.items[i].submission, language);
    return uses;
}

/* This also finds the toolchains, and so what candidates will be able to read. */
static struct pool_needs needs_of(struct task *task)
{
    const struct build_spec *spec = &task->specs[ROLE_SOLUTION];
    struct pool_needs needs = {
        .limits = {.cpu_us = task->limits.cpu_us, .memory_kib = task->limits.memory_bytes / KIB},
        .compiling = spec->limits,
        .is_sanitized = spec->sanitize,
        .has_helpers = suite_is_checked(task->suite)};
    for (const struct language_setting *setting = spec->languages;
         setting < spec->languages + spec->language_count; setting++) {
        if (!uses_language(task, setting->language))
            continue;
        uint64_t bytes = limits_scaled(task->limits, 0, setting->memory_factor).memory_bytes;
        bytes = builder_kit(&task->pool->builder, spec, setting)->sanitize
                    ? sanitizer_memory_allowance(bytes)
                    : bytes + 2 * setting->language->grace_bytes;
        needs.resident_bytes = larger(needs.resident_bytes, bytes);
    }
    return needs;
}

static bool check_processes(const struct task *task, struct error *error)
{
    SCOPED_ERROR(why);
    return (task_processes(task, NULL) == 1 && !task->suite->is_project) ||
           confinement_holds_trees(task->pool->confinement, &why) ||
           error_machine(error, "%s cannot be graded here: %s", task->suite->path,
                         error_text(&why));
}

static bool fit(struct task *task, struct pool *pool, struct error *error)
{
    const struct suite *suite = task->suite;
    task->pool = pool;
    task->specs[ROLE_SOLUTION].is_one_of_many = task->specs[ROLE_REFERENCE].is_one_of_many =
        task->candidates.count >= FILES_TO_REPAY_PRECOMPILING;
    task->runs = arena_allocate(&task->arena, pool->worker_count, sizeof *task->runs);
    if (!check_processes(task, error))
        return false;
    if (suite->grader && task->options->shard.count)
        return error_input(error,
                           "%s has a grader of its own, which needs all of a solution's cases, so "
                           "it cannot be sharded",
                           suite->path);
    SCOPED_ERROR(no_trees);
    for (size_t i = 0; suite->languages && i < language_count && !task->drivers_may_fork; i++)
        task->drivers_may_fork = suite->languages[i].included.count && suite->is_package &&
                                 confinement_holds_trees(pool->confinement, &no_trees);
    const struct pool_needs needs = needs_of(task);
    if ((pool->confinement->layers && !check_places(task, error)) ||
        !pool_fit(pool, &needs, &task->width, error))
        return false;
    task_enlist_helpers(task);
    task->is_fitted = true;
    return true;
}

void tasks_build_ahead(struct task *tasks, size_t count, struct pool *pool)
{
    size_t solutions = 0;
    for (size_t i = 0; i < count; i++)
        solutions += tasks[i].suite->jury_count;
    for (struct task *task = tasks; task < tasks + count; task++) {
        SCOPED_ERROR(told_on_opening);
        if (!task->suite->is_package || !task->case_count || !fit(task, pool, &told_on_opening))
            continue;
        task->specs[ROLE_SOLUTION].is_one_of_many |= solutions >= FILES_TO_REPAY_PRECOMPILING;
    }
    tasks_build_together(tasks, count);
}

bool task_open(struct task *task, struct pool *pool, struct error *error)
{
    return (task->is_fitted || fit(task, pool, error)) && task_build_helpers(task, error) &&
           preparing_complete(task, error) &&
           (!task->derives_cpu_limit || task->cpu_limit_origin || time_limit_derive(task, error));
}

void task_close(struct task *task)
{
    for (size_t i = 0; i < task->pool->worker_count; i++)
        case_run_free(&task->runs[i]);
    candidates_free(
        (struct candidates){task->checkers, task->checkers ? task->suite->checkers.count : 0});
    candidates_free(task->candidates);
    candidates_free(task->validators);
    candidates_free(task->generators);
    candidate_free(&task->grader);
    candidate_free(&task->interactor);
    candidate_free(&task->reference);
    candidate_free(&task->generator);
    task->pool = NULL;
    task->is_fitted = false;
}
