#include "judge/autograder/bundle.h"

#include <fcntl.h>

#include "harness/base/embed.h"
#include "harness/base/files.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "judge/class/walk.h"
#include "judge/grading/load.h"
#include "judge/suite/suite.h"

EMBED(setup_script, "judge/autograder/setup.sh")
EMBED(run_script, "judge/autograder/run_autograder.sh")
EMBED(own_source, SOURCE_FILE)

/* Follows `path` from the folder `base` by its text alone. `most_ups` rises to the number of levels
 * that it climbs above `base`. */
static const char *follow(struct arena *arena, const char *base, const char *path, long *most_ups)
{
    char *rest = arena_text(arena, bytes_of(path));
    long ups = 0;
    for (const char *step; (step = strsep(&rest, "/"));) {
        if (!*step || same_text(step, "."))
            continue;
        bool is_up = same_text(step, "..");
        base = is_up ? path_folder(arena, base) : path_join(arena, base, step);
        ups += is_up ? 1 : -1;
        if (ups > *most_ups)
            *most_ups = ups;
    }
    return base;
}

/* The suite's own folder in the zip: as deep as its paths climb, so that they still hold. */
static const char *home_for(struct arena *arena, const struct words *paths)
{
    long ups = 0;
    for (size_t i = 0; i < paths->count; i++)
        follow(arena, "suite", paths->items[i], &ups);
    const char *folder = path_resolve(arena, "."), *below = "";
    for (; folder && ups > 0; ups--, folder = path_folder(arena, folder))
        below = arena_printf(arena, "/%s%s", *path_name(folder) ? path_name(folder) : "top", below);
    return arena_printf(arena, "suite%s", below);
}

static void add_project(struct arena *arena, struct words *paths, const char *folder)
{
    struct entries entries = {0};
    walk_folder(arena, folder, &entries);
    for (const struct entry *entry = entries.items; entry < entries.items + entries.count; entry++)
        if ((entry->kind == ENTRY_FILE || entry->kind == ENTRY_FOLDER) &&
            !entry_is_in_litter(entry))
            words_add(arena, paths, entry->place);
}

static struct words paths_of(struct suite *suite)
{
    struct words paths = {0};
    const char *const single[] = {suite->path, suite->reference, suite->generator};
    for (size_t i = 0; i < COUNT_OF(single); i++)
        if (single[i])
            words_add(&suite->arena, &paths, single[i]);
    if (suite->reference && file_is_folder(suite->reference))
        add_project(&suite->arena, &paths, suite->reference);
    words_add_all(&suite->arena, &paths, &suite->named_paths);
    if (!suite->folder || suite->unpacked.path)
        return suite->folder ? (struct words){&suite->path, 1} : paths;
    struct words files = {0};
    paths = (struct words){0};
    folder_list(&suite->arena, suite->folder, &files);
    for (size_t i = 0; i < files.count; i++)
        words_add(&suite->arena, &paths, path_join(&suite->arena, suite->folder, files.items[i]));
    /* A test's commands may name dot files and empty folders, which that list lacks. */
    if (suite->is_project)
        words_add_all(&suite->arena, &paths, &suite->named_paths);
    return paths;
}

static bool add_files(struct zip *zip, const struct words *paths, const char *home,
                      struct error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_MAP(added);
    for (size_t i = 0, earlier; i < paths->count; i++) {
        const char *path = paths->items[i], *name = follow(&arena, home, path, &(long){0});
        SCOPED_BUFFER(content);
        if (path[0] == '/')
            return error_input(error,
                               "Gradescope will have no %s; in the suite, give its path from the "
                               "suite's folder",
                               path);
        if (map_get(&added, bytes_of(name), &earlier))
            continue;
        map_set(&added, bytes_of(name), i);
        if (file_is_folder(path))
            name = arena_printf(&arena, "%s/", name);
        else if (!file_read(path, GIB, &content))
            return error_input_errno(error, "cannot read %s, which the suite names", path);
        if (!zip_add(zip, name, buffer_bytes(&content), access(path, X_OK) == 0, error))
            return false;
    }
    return true;
}

/* The groups of scripts/packages.sh that the image needs. */
static const char *packages_for(struct suite *suite)
{
    bool has_criterion = false;
    for (size_t i = 0; suite->tests && i < suite->tests->file_count; i++)
        has_criterion |= bytes_contain(suite->tests->files[i].text, "criterion");
    for (size_t i = 0; suite->tests && i < suite->sources.count; i++)
        has_criterion |= bytes_contain(suite->sources.items[i].content, "criterion/");
    const struct language *language = suite->test_language;
    return arena_printf(&suite->arena, "build %s %s\n", has_criterion ? "criterion" : "",
                        language && !language->is_required ? language->key : "");
}

/* Read from its own folder, a suite has each path as it was typed. */
static bool add_from_own_folder(struct zip *zip, const char *name, const struct words *options,
                                struct error *error)
{
    SCOPED(suite_free) struct suite suite = {0};
    if (!suite_load(&suite, name, (struct words){0}, error))
        return false;
    if (suite.takes_answers)
        return error_input(error, "%s takes answers, which an autograder does not read", name);
    if (!suite.case_count && !suite.tests)
        return error_input(error, "%s has no cases; add some, or \"random\"", name);
    struct words paths = paths_of(&suite);
    const char *home = home_for(&suite.arena, &paths);
    SCOPED_BUFFER(arguments);
    buffer_printf(&arguments, "%s/%s\n", home, name);
    for (size_t i = 0; i < options->count; i++)
        buffer_printf(&arguments, "%s\n", options->items[i]);
    return zip_open(zip, error) && zip_add(zip, "setup.sh", setup_script(), true, error) &&
           zip_add(zip, "run_autograder", run_script(), true, error) &&
           zip_add(zip, "arguments", buffer_bytes(&arguments), false, error) &&
           zip_add(zip, "packages", bytes_of(packages_for(&suite)), false, error) &&
           zip_add(zip, "rookjudge.tar.gz", own_source(), false, error) &&
           add_files(zip, &paths, home, error) && zip_close(zip, error);
}

bool bundle_make(struct zip *zip, const char *suite_path, const struct words *options,
                 struct error *error)
{
    SCOPED_ARENA(arena);
    if (file_is_folder(suite_path) && path_resolve(&arena, suite_path))
        suite_path = path_resolve(&arena, suite_path);
    SCOPED(release_fd) int start = open(".", O_PATH | O_CLOEXEC);
    if (start < 0 || access(suite_path, R_OK) != 0 || chdir(path_folder(&arena, suite_path)) != 0)
        return error_input_errno(error, "cannot read %s", suite_path);
    bool is_made = add_from_own_folder(zip, path_name(suite_path), options, error);
    return (fchdir(start) == 0 ||
            error_machine_errno(error, "cannot return to the working folder")) &&
           is_made;
}
