#include "judge/class/project_candidates.h"

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/class/download.h"
#include "judge/class/project.h"
#include "judge/results/expectation.h"

/* `name` is NULL for the path's own. */
static bool add(struct task *task, const char *path, const char *name, struct error *error)
{
    struct candidate candidate;
    if (!download_read_submission(&task->arena, task->suite, path, &candidate, error))
        return false;
    if (name && *name)
        candidate.submission.name = name;
    candidates_add(&task->arena, &task->candidates, &candidate);
    return true;
}

static int by_name(const void *a, const void *b)
{
    return text_compare_naturally(*(const char *const *)a, *(const char *const *)b);
}

/* `below` is the folder's path from the suite's solutions. */
static bool add_solutions(struct task *task, const char *folder, const char *below,
                          struct error *error)
{
    struct arena *arena = &task->arena;
    struct words names = {0};
    if (!folder_children(arena, folder, &names))
        return error_input_errno(error, "cannot read the folder %s", folder);
    for (size_t i = 0; i < names.count; i++)
        if (project_is_top_file(names.items[i]))
            return add(task, folder, below, error);
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, by_name);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *path = path_join(arena, folder, name);
        bool is_folder = file_is_folder(path);
        if (name[0] == '.' || entry_name_is_litter(name, is_folder) ||
            !(is_folder || entry_is_archive(name) || upload_is_source(NULL, name)))
            continue;
        bool holds_several = is_folder && !*below && verdict_of_folder(name) != VERDICT_SKIP;
        if (!(holds_several ? add_solutions : add)(task, path, path_join(arena, below, name),
                                                   error))
            return false;
    }
    return true;
}

static bool find_solutions(struct task *task, struct error *error)
{
    const struct suite *suite = task->suite;
    const char *path = suite->solutions;
    SCOPED_ERROR(why);
    if (!(file_is_folder(path) ? add_solutions : add)(task, path, "", &why))
        return suite_mistake(suite, suite->solutions_place, error_text(&why), error);
    return task->candidates.count ||
           suite_mistake(suite, suite->solutions_place,
                         arena_printf(&task->arena, "the folder %s holds no project", path), error);
}

bool project_candidates_find(struct task *task, const struct words *paths, struct error *error)
{
    struct words places = {0};
    if (!paths->count)
        return task->suite->solutions ? find_solutions(task, error)
                                      : task_find_candidates(task, paths, error);
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i], *place = path_resolve(&task->arena, path);
        if (!place)
            return error_input_errno(error, "cannot find the candidate %s", path);
        if (words_contain(&places, place))
            continue;
        words_add(&task->arena, &places, place);
        bool is_solutions = task->suite->solutions && file_is_same(path, task->suite->solutions);
        if (!(is_solutions ? find_solutions(task, error) : add(task, path, NULL, error)))
            return false;
    }
    candidates_name_apart(&task->candidates);
    return true;
}

bool project_candidates_read_reference(struct task *task, struct error *error)
{
    const struct suite *suite = task->suite;
    struct submission *reference = &task->reference.submission;
    struct candidate read;
    SCOPED_ERROR(why);
    if (!suite_takes_projects(suite) || !reference->path)
        return true;
    if (!download_read_submission(&task->arena, suite, reference->path, &read, &why))
        return suite_mistake(suite, suite->reference_place, error_text(&why), error);
    read.submission.name = reference->name;
    *reference = read.submission;
    return true;
}
