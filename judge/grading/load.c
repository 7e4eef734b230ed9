#include "judge/grading/load.h"

#include "harness/archive/entry.h"
#include "harness/archive/extract.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/kinds/kinds.h"
#include "judge/suite/code/files.h"
#include "judge/suite/folder/pairs.h"
#include "judge/suite/package/package.h"
#include "judge/suite/polygon/polygon.h"
#include "judge/suite/yaml/suite.h"

static bool read_folder(struct suite *suite, const char *folder, struct error *error)
{
    suite->folder = folder;
    suite->kind = &kind_program;
    if (package_is_at(folder))
        return package_read_suite(suite, folder, error);
    return (polygon_is_at(folder) ? polygon_read_suite : pairs_read_suite)(suite, folder, error);
}

static bool is_archive(const char *path)
{
    return !file_is_folder(path) && (entry_is_archive(path) || text_ends_with(path, ".kpp"));
}

/* An interrupt waits for suite_free, which removes the unpacked files. */
static bool read_archive(struct suite *suite, struct error *error)
{
    struct arena *arena = &suite->arena;
    const char *name = path_name(suite->path);
    suite->name =
        arena_text(arena, (struct bytes){name, strlen(name) - strlen(entry_ending(name))});
    if (!scratch_create(&suite->unpacked, arena, error))
        return false;
    interrupt_defer();
    const char *folder = suite->unpacked.path;
    struct words names = {0};
    SCOPED_ERROR(why);
    if (!extract_archive(suite->path, folder, error))
        return false;
    if (folder_children(arena, folder, &names) && names.count == 1 &&
        file_is_folder(path_join(arena, folder, names.items[0])))
        folder = path_join(arena, folder, names.items[0]);
    if (read_folder(suite, folder, &why))
        return true;
    const char *shown = suite_shown(suite, arena, error_text(&why));
    buffer_truncate(&why.text, 0);
    buffer_add_text(&why.text, shown);
    return error_move(error, &why);
}

/* A package may be named by its chief file. */
static bool stands_for_folder(struct arena *arena, const char *path)
{
    if (same_text(path_name(path), "problem.xml"))
        return polygon_is_at(path_folder(arena, path));
    return same_text(path_name(path), "problem.yaml") && file_exists(path) &&
           (file_is_folder(path_beside(arena, path, "data/secret")) ||
            file_is_folder(path_beside(arena, path, "data/sample")));
}

bool suite_load(struct suite *suite, const char *path, struct words shared_folders,
                struct error *error)
{
    suite_init(suite, path);
    suite->shared_folders = shared_folders;
    if (is_archive(path))
        return read_archive(suite, error);
    if (stands_for_folder(&suite->arena, path))
        path = suite->path = path_folder(&suite->arena, path);
    if (file_is_folder(path)) {
        const char *whole = path_resolve(&suite->arena, path);
        suite->name = path_name(whole ? whole : path);
        return read_folder(suite, suite->path, error);
    }
    if (language_of(path) || language_of(entry_lower(&suite->arena, path, 0))) {
        suite->kind = &kind_tests;
        return test_files_read_suite(suite, error);
    }
    SCOPED(yaml_unload) struct yaml_file file;
    return yaml_load(&file, suite->path, error) && yaml_read_suite(suite, &file, suite_kinds);
}

bool suite_load_text(struct suite *suite, const char *path, struct bytes text, struct error *error)
{
    return yaml_read_suite_text(suite, path, text, suite_kinds, error);
}
