/* Finding a task's candidates. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/compile/files.h"
#include "judge/grading/answers.h"
#include "judge/grading/task.h"

/* A suite's own solutions may be in more languages than this machine has. */
static void leave_out_unbuildable(struct task *task)
{
    struct candidates *all = &task->candidates;
    const struct build_spec *spec = &task->specs[ROLE_SOLUTION];
    for (const struct language_setting *setting = spec->languages;
         setting < spec->languages + spec->language_count; setting++) {
        SCOPED_ARENA(arena);
        SCOPED_ERROR(missing);
        struct toolchain toolchain;
        size_t count = 0, kept = 0;
        for (size_t i = 0; i < all->count; i++)
            count += submission_has_language(&all->items[i].submission, setting->language);
        if (count == 0 || count == all->count || setting->language->is_required ||
            toolchain_find(&toolchain, setting->language, setting->compiler, &arena, &missing))
            continue;
        task->options->warn("left out %zu of the suite's solutions, as %s", count,
                            error_text(&missing));
        for (size_t i = 0; i < all->count; i++)
            if (!submission_has_language(&all->items[i].submission, setting->language))
                all->items[kept++] = all->items[i];
        all->count = kept;
    }
}

/* A folder of solutions may hold the tests, and their framework, too. */
static void leave_out_tests(struct task *task)
{
    struct candidates *all = &task->candidates;
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++)
        if (!all->items[i].found_in ||
            !files_is_replaced(&task->specs[ROLE_SOLUTION], all->items[i].submission.path))
            all->items[kept++] = all->items[i];
    all->count = kept ? kept : all->count;
}

/* False unless the suite takes answers, and this file or folder holds some. */
static bool take_answers(struct task *task, const char *path, struct candidates *found)
{
    struct words names = {0};
    struct program holder;
    SCOPED_ERROR(ignored); /* it is then tried as a source, which tells what is wrong */
    bool is_folder = file_is_folder(path);
    if (!task->suite->takes_answers || (is_folder && !folder_list(&task->arena, path, &names)) ||
        !program_read(&task->arena, path, is_folder ? &names : NULL, &holder, &ignored) ||
        !answers_are_in(&holder, task->suite))
        return false;
    const struct candidate candidate =
        answers_candidate(path_name(path_resolve(&task->arena, path)), path, holder.files);
    candidates_add(&task->arena, found, &candidate);
    return true;
}

/* A path to a package's own solutions means those, each whole and as the package has it built. */
static bool find_in_jury(struct task *task, const struct words *paths, struct error *error)
{
    const struct suite *suite = task->suite;
    struct arena *arena = &task->arena;
    struct words others = {0};
    struct candidates found = {0}, answers = {0}, *all = &task->candidates;
    bool *is_named = arena_allocate(arena, suite->jury_count, sizeof *is_named);
    const char *top = path_resolve(arena, suite->jury_folder);
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = path_resolve(arena, paths->items[i]);
        bool has_match = false;
        for (size_t j = 0; path && top && path_is_within(path, top) && j < suite->jury_count; j++)
            if (path_is_within(path_join(arena, top, suite->jury[j].name), path))
                has_match = is_named[j] = true;
        if (!has_match && !take_answers(task, paths->items[i], &answers))
            words_add(arena, &others, paths->items[i]);
    }
    if (!candidates_find(arena, task->suite, &others, &found, error))
        return false;
    for (size_t i = 0; i < answers.count; i++)
        candidates_add(arena, &found, &answers.items[i]);
    candidates_name_apart(&found);
    for (size_t i = 0; i < suite->jury_count; i++) {
        const struct candidate candidate = candidate_of_jury(arena, suite, &suite->jury[i]);
        if (is_named[i] || !paths->count)
            candidates_add(arena, all, &candidate);
    }
    for (size_t i = 0, own = all->count; i < found.count; i++) {
        struct submission *submission = &found.items[i].submission;
        for (size_t j = 0; j < own; j++)
            if (same_text(all->items[j].submission.name, submission->name))
                submission->name = path_resolve(arena, submission->path);
        candidates_add(arena, all, &found.items[i]);
    }
    return all->count ||
           error_input(
               error,
               "there is nothing to grade: %s has no submissions, and no candidate was named",
               suite->path);
}

bool task_find_candidates(struct task *task, const struct words *paths, struct error *error)
{
    const struct suite *suite = task->suite;
    const char *solutions = suite->solutions;
    if (suite->jury_folder)
        return find_in_jury(task, paths, error);
    if (paths->count) {
        bool are_found =
            candidates_find(&task->arena, task->suite, paths, &task->candidates, error);
        leave_out_tests(task);
        return are_found;
    }
    if (!solutions)
        return error_input(
            error, "there is nothing to grade: %s has no \"solutions\", and no candidate was named",
            suite->path);
    SCOPED_ERROR(why);
    if (!candidates_find(&task->arena, task->suite, &(struct words){&solutions, 1},
                         &task->candidates, &why))
        return suite_mistake(suite, suite->solutions_place, error_text(&why), error);
    leave_out_tests(task);
    leave_out_unbuildable(task);
    return true;
}
