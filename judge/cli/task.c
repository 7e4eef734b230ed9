/* Loading a task: its suite, and its candidates. */
#include "judge/cli/task.h"

#include "harness/base/path.h"
#include "judge/class/download.h"
#include "judge/cli/console.h"
#include "judge/grading/load.h"

bool task_load_suite(struct task *task, const char *path, const struct options *options,
                     struct error *error)
{
    if (language_of(path))
        return error_input(error, "%s is source code; the suite comes first", path);
    if (!suite_load(&task->suite, path, error))
        return false;
    for (size_t i = 0; i < task->suite.warnings.count; i++)
        console_warn("%s", task->suite.warnings.items[i]);
    for (size_t i = 0; i < options->limits.count; i += 2) {
        limits_set(&task->suite.limits, options->limits.items[i], options->limits.items[i + 1]);
        task->suite.terms.time_rule.is_derived &= !same_text(options->limits.items[i], "time");
    }
    return true;
}

/* A suite's own solutions may be in more languages than this machine has. */
static void leave_out_unbuildable(struct task *task, const struct options *options)
{
    struct candidates *all = &task->candidates;
    for (const struct language *language = languages + 1; language->name; language++) {
        SCOPED_ERROR(missing);
        size_t count = 0, kept = 0;
        for (size_t i = 0; i < all->count; i++)
            count += candidate_language(&all->items[i]) == language;
        if (count == 0 || count == all->count ||
            builder_has_toolchain(&task->suite, &options->run.build, language, &missing))
            continue;
        console_warn("left out %zu of the suite's solutions, as %s", count, error_text(&missing));
        for (size_t i = 0; i < all->count; i++)
            if (candidate_language(&all->items[i]) != language)
                all->items[kept++] = all->items[i];
        all->count = kept;
    }
}

const struct jury_solution *task_jury_solution(const struct task *task, size_t candidate)
{
    const struct submission *submission = task->candidates.items[candidate].submission;
    for (size_t i = 0; submission && i < task->suite.terms.jury_count; i++)
        if (submission->program == &task->suite.terms.jury[i].program)
            return &task->suite.terms.jury[i];
    return NULL;
}

/* A path to a package's own solutions means those, each whole and as the package has it built. */
static bool find_in_package(struct task *task, const struct words *paths, struct error *error)
{
    struct suite *suite = &task->suite;
    struct arena *arena = &suite->arena;
    struct words others = {0};
    struct candidates found = {0};
    bool *is_named = arena_allocate(arena, suite->terms.jury_count, sizeof *is_named);
    const char *top = path_resolve(arena, path_join(arena, suite->folder, "submissions"));
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = path_resolve(arena, paths->items[i]);
        bool has_match = false;
        for (size_t j = 0; path && top && path_is_within(path, top) && j < suite->terms.jury_count;
             j++)
            if (path_is_within(path_join(arena, top, suite->terms.jury[j].name), path))
                has_match = is_named[j] = true;
        if (!has_match)
            words_add(arena, &others, paths->items[i]);
    }
    if (!candidates_find(arena, &others, &found, error))
        return false;
    struct candidates *all = &task->candidates;
    all->items = arena_allocate(arena, suite->terms.jury_count + found.count, sizeof *all->items);
    for (size_t i = 0; i < suite->terms.jury_count; i++)
        if (is_named[i] || !paths->count)
            all->items[all->count++] = candidate_of_program(arena, suite, suite->terms.jury[i].name,
                                                            &suite->terms.jury[i].program);
    for (size_t i = 0, own = all->count; i < found.count; i++) {
        for (size_t j = 0; j < own; j++)
            if (same_text(all->items[j].name, found.items[i].name))
                found.items[i].name = path_resolve(arena, found.items[i].path);
        all->items[all->count++] = found.items[i];
    }
    return all->count ||
           error_input(
               error,
               "there is nothing to grade: %s has no submissions, and no candidate was named",
               suite->path);
}

bool task_find_candidates(struct task *task, const struct words *paths,
                          const struct options *options, struct error *error)
{
    struct suite *suite = &task->suite;
    if (suite->is_package)
        return find_in_package(task, paths, error);
    if (paths->count)
        return candidates_find(&suite->arena, paths, &task->candidates, error);
    if (!suite->solutions)
        return error_input(
            error, "there is nothing to grade: %s has no \"solutions\", and no candidate was named",
            suite->path);
    SCOPED_ERROR(why);
    if (!candidates_find(&suite->arena, &(struct words){&suite->solutions, 1}, &task->candidates,
                         &why))
        return suite_mistake(suite, suite->solutions_place, error_text(&why), error);
    leave_out_unbuildable(task, options);
    return true;
}

bool task_load(struct task *task, const struct options *options, struct error *error)
{
    const struct words *operands = &options->operands;
    const char *download = options->run.download;
    if (download && operands->count > 1)
        return error_input(error, "--class names the work to grade, so leave out %s",
                           operands->items[1]);
    for (size_t i = 1; i < operands->count; i++)
        if (download_is_archive(operands->items[i]))
            return error_input(error,
                               "%s is an archive; \"grade --class\" grades the students in one",
                               operands->items[i]);
    if (!task_load_suite(task, operands->items[0], options, error))
        return false;
    if (download) {
        struct words warnings = {0};
        bool is_read =
            download_read(&task->suite.arena, download, &task->candidates, &warnings, error);
        for (size_t i = 0; i < warnings.count; i++)
            console_warn("%s", warnings.items[i]);
        return is_read;
    }
    return task_find_candidates(task, &(struct words){operands->items + 1, operands->count - 1},
                                options, error);
}

void task_free(struct task *task)
{
    suite_free(&task->suite);
}
