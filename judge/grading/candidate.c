#include "judge/grading/candidate.h"

#include <sys/stat.h>

#include "harness/base/files.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/language/table.h"
#include "judge/grading/answers.h"

struct search {
    struct arena *arena;
    const struct suite *suite;
    struct candidates *found;
    struct map seen_paths;
};

/* One file counts once, however its folder is spelt. A link to it is a candidate of its own. */
static void add(struct search *search, const char *name, const char *path, const char *found_in)
{
    const char *folder = path_resolve(search->arena, path_folder(search->arena, path));
    struct bytes place =
        bytes_of(folder ? path_join(search->arena, folder, path_name(path)) : path);
    if (map_get(&search->seen_paths, place, NULL))
        return;
    map_set(&search->seen_paths, place, 0);
    struct candidate candidate = candidate_of_file(name, path, ROLE_SOLUTION);
    candidate.found_in = found_in;
    candidates_add(search->arena, search->found, &candidate);
}

static bool add_path(struct search *search, const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return error_input_errno(error, "cannot find the candidate %s", path);
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return error_input(error, "the candidate %s is neither a regular file nor a folder", path);
    if (S_ISREG(status.st_mode)) {
        add(search, path_name(path), path, NULL);
        if (language_of(path) && !suite_language_of(search->suite, path))
            return error_input(error, "%s is in %s, which is for whole programs only", path,
                               language_of(path)->name);
        return suite_language_of(search->suite, path) ||
               error_input(error,
                           "%s is not a source file: its name should end in .c, .cpp, .go, .java, "
                           ".js, .py or .rs",
                           path);
    }
    struct words files = {0};
    if (!folder_list(search->arena, path, &files))
        return error_input_errno(error, "cannot read the folder %s", files.items[files.count - 1]);
    size_t sources = 0;
    for (size_t i = 0; i < files.count; i++) {
        if (suite_language_of(search->suite, files.items[i])) {
            add(search, files.items[i], path_join(search->arena, path, files.items[i]), path);
            sources++;
        }
    }
    return sources || error_input(error, "the folder %s holds no source file", path);
}

void candidates_name_apart(const struct candidates *candidates)
{
    /* One round may not do, since a path may be another's name. */
    for (bool has_renamed = true; has_renamed;) {
        SCOPED_MAP(uses);
        has_renamed = false;
        for (size_t i = 0; i < candidates->count; i++) {
            struct bytes name = bytes_of(candidates->items[i].submission.name);
            map_set(&uses, name, map_get(&uses, name, NULL) ? 2 : 1);
        }
        for (size_t i = 0, count = 0; i < candidates->count; i++) {
            struct submission *submission = &candidates->items[i].submission;
            map_get(&uses, bytes_of(submission->name), &count);
            if (count > 1 && !same_text(submission->name, submission->path)) {
                submission->name = submission->path;
                has_renamed = true;
            }
        }
    }
}

bool candidates_find(struct arena *arena, const struct suite *suite, const struct words *paths,
                     struct candidates *found, struct error *error)
{
    struct search search = {.arena = arena, .suite = suite, .found = found};
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++)
        ok = add_path(&search, paths->items[i], error);
    map_free(&search.seen_paths);
    candidates_name_apart(found);
    return ok;
}

void candidates_add(struct arena *arena, struct candidates *candidates,
                    const struct candidate *candidate)
{
    candidates->items = arena_grow(arena, candidates->items, candidates->count, sizeof *candidate);
    candidates->items[candidates->count++] = *candidate;
}

struct candidate candidate_of_file(const char *name, const char *path, enum candidate_role role)
{
    return (struct candidate){.submission = {.name = name, .path = path, .is_on_disk = true},
                              .role = role};
}

struct candidate candidate_of_program(struct arena *arena, const struct suite *suite,
                                      const char *name, const struct program *program,
                                      enum candidate_role role)
{
    struct submission submission = {.name = name,
                                    .path = suite_shown(suite, arena, program->path),
                                    .files = program->files,
                                    .entry = program->entry};
    if (program->has_scripts)
        submission.language = &language_scripts;
    else if (program->language)
        submission.language = program->is_mixed ? NULL : program->language;
    else
        submission.refusal = program->foreign_language ? arena_printf(arena, "%s is not supported",
                                                                      program->foreign_language)
                                                       : "its language is not known";
    return (struct candidate){.submission = submission, .role = role};
}

struct candidate candidate_of_jury(struct arena *arena, const struct suite *suite,
                                   const struct jury_solution *jury)
{
    struct candidate candidate =
        candidate_of_program(arena, suite, jury->name, &jury->program, ROLE_SOLUTION);
    if (answers_are_in(&jury->program, suite))
        candidate = answers_candidate(jury->name, candidate.submission.path, jury->program.files);
    candidate.jury = jury;
    return candidate;
}

void candidate_free(struct candidate *candidate)
{
    build_free(&candidate->build);
    build_free(&candidate->project);
}

void candidates_free(struct candidates candidates)
{
    for (size_t i = 0; i < candidates.count; i++)
        candidate_free(&candidates.items[i]);
}
