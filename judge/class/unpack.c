#include "judge/class/unpack.h"

#include <errno.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/class/file_names.h"
#include "judge/class/own_code.h"

/* Nothing is ever removed, as the folder may hold more than we wrote. */
static void warn_of_leftovers(const struct task *task, const char *folder, struct named_files own)
{
    SCOPED_ARENA(arena);
    struct words there = {0};
    if (!file_is_folder(folder) || !folder_list(&arena, folder, &there))
        return;
    for (size_t i = 0; i < there.count; i++) {
        if (!named_files_find(own, there.items[i])) {
            task->options->warn("%s also holds %s, which is not in this download", folder,
                                there.items[i]);
            return;
        }
    }
}

static bool unpack_student(const struct task *task, const struct candidate *student,
                           const char *folder, struct error *error)
{
    SCOPED_ARENA(arena);
    const struct named_files own = own_code_of(&arena, task, &student->submission);
    for (const struct named_file *file = own.items; file < own.items + own.count; file++) {
        const char *path = arena_printf(&arena, "%s/%s", folder, file->name);
        if (!folder_make(path_folder(&arena, path)) || !file_replace(path, file->content))
            task->options->warn("cannot write %s: %s", path, strerror(errno));
    }
    warn_of_leftovers(task, folder, own);
    return !own.count || file_is_folder(folder) || error_input(error, "cannot write in %s", folder);
}

static bool refuse_download(const char *folder, struct error *error)
{
    return error_input(error, "--unpack %s would write in the download; name another folder",
                       folder);
}

bool unpack_class(const char *folder, const struct task *task, const struct roll *roll,
                  struct error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_MAP(taken);
    const char *download = task->options->download;
    if (!download)
        return error_input(error, "--unpack is for a class; give the download with --class");
    const char *source = path_resolve(&arena, download), *above = folder;
    while (!path_resolve(&arena, above) && !same_text(above, path_folder(&arena, above)))
        above = path_folder(&arena, above);
    const char *target = path_resolve(&arena, above);
    if (source && target && path_is_within(target, source))
        return refuse_download(folder, error);
    if (!folder_make(folder))
        return error_input_errno(error, "cannot make the folder %s", folder);
    for (size_t i = 0; i < roll->all.candidate_count; i++) {
        const char *own = path_join(
            &arena, folder, student_file_name(&arena, roll->all.candidates[i].name, &taken));
        if (roll->positions[i] == NO_STUDENT)
            continue;
        if (file_is_same(own, download))
            return refuse_download(folder, error);
        if (!unpack_student(task, &task->candidates.items[i], own, error))
            return false;
    }
    return true;
}
