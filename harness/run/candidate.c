#include "harness/run/candidate.h"

#include <sys/stat.h>

#include "harness/base/files.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/compile/language.h"

struct search {
    struct arena *arena;
    struct words names;
    struct words paths;
    struct map seen_paths;
};

/* One file counts once, however its folder is spelt. A link to it is a candidate of its own. */
static void add(struct search *search, const char *name, const char *path)
{
    const char *folder = path_resolve(search->arena, path_folder(search->arena, path));
    struct bytes place =
        bytes_of(folder ? path_join(search->arena, folder, path_name(path)) : path);
    if (map_get(&search->seen_paths, place, NULL))
        return;
    map_set(&search->seen_paths, place, 0);
    words_add(search->arena, &search->names, name);
    words_add(search->arena, &search->paths, path);
}

static bool add_path(struct search *search, const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return error_input_errno(error, "cannot find the candidate %s", path);
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return error_input(error, "the candidate %s is neither a regular file nor a folder", path);
    if (S_ISREG(status.st_mode)) {
        add(search, path_name(path), path);
        return language_of(path) ||
               error_input(
                   error,
                   "%s is not a source file: its name should end in .c, .cpp, .java, .js or .py",
                   path);
    }
    struct words files = {0};
    if (!folder_list(search->arena, path, &files))
        return error_input_errno(error, "cannot read the folder %s", files.items[files.count - 1]);
    size_t sources = 0;
    for (size_t i = 0; i < files.count; i++) {
        if (language_of(files.items[i])) {
            add(search, files.items[i], path_join(search->arena, path, files.items[i]));
            sources++;
        }
    }
    return sources || error_input(error, "the folder %s holds no source file", path);
}

/* Files that share a name go by their paths. True if any did: a path may be another's name. */
static bool rename_namesakes(const struct candidates *found)
{
    SCOPED_MAP(uses);
    for (size_t i = 0; i < found->count; i++) {
        struct bytes name = bytes_of(found->items[i].name);
        map_set(&uses, name, map_get(&uses, name, NULL) ? 2 : 1);
    }
    for (size_t i = 0; i < found->count; i++) {
        size_t count = 0;
        map_get(&uses, bytes_of(found->items[i].name), &count);
        if (count > 1)
            found->items[i].name = found->items[i].path;
    }
    return uses.count < found->count;
}

bool candidates_find(struct arena *arena, const struct words *paths, struct candidates *found,
                     struct error *error)
{
    struct search search = {.arena = arena};
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = add_path(&search, paths->items[i], error);
    map_free(&search.seen_paths);
    *found = (struct candidates){arena_allocate(arena, search.names.count, sizeof *found->items),
                                 search.names.count};
    for (size_t i = 0; i < found->count; i++)
        found->items[i] = (struct candidate){search.names.items[i], search.paths.items[i], NULL};
    while (rename_namesakes(found))
        continue;
    return ok;
}

struct candidate candidate_of_program(struct arena *arena, const struct suite *suite,
                                      const char *name, const struct program *program)
{
    struct submission *submission = arena_allocate(arena, 1, sizeof *submission);
    *submission =
        (struct submission){program->files.items, program->files.count, .program = program};
    if (!program->language && !program->has_scripts)
        submission->excuse = program->foreign_language ? arena_printf(arena, "%s is not supported",
                                                                      program->foreign_language)
                                                       : "its language is not known";
    return (struct candidate){name, suite_shown(suite, arena, program->path), submission};
}

const struct language *candidate_language(const struct candidate *candidate)
{
    const struct submission *submission = candidate->submission;
    if (submission && submission->program)
        return submission->program->language && !submission->program->has_scripts
                   ? submission->program->language
                   : languages;
    const struct language *language =
        submission
            ? language_of_files((struct named_files){submission->files, submission->file_count})
            : language_of(candidate->path);
    return language ? language : languages;
}
