/* A sandbox's folders: the stage that its jobs read, and the folder that they work in. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/sandbox/sandbox_state.h"

bool sandbox_make_folders(struct sandbox *sandbox, struct error *error)
{
    if (!sandbox->has_folders)
        sandbox->has_folders = folder_make(sandbox->stage) && folder_make(sandbox->work);
    return sandbox->has_folders || error_machine_errno(error, "cannot make %s", sandbox->folder);
}

bool sandbox_clear_stage(struct sandbox *sandbox, struct error *error)
{
    /* A resident compiler serves one stage after another, but a candidate ends with its stage. */
    if (!sandbox->plan.runs_tools)
        sandbox_dismiss(sandbox);
    sandbox->stage_mark = 0;
    return sandbox_make_folders(sandbox, error) &&
           (folder_empty(sandbox->stage) ||
            error_machine_errno(error, "cannot empty %s", sandbox->stage));
}

bool sandbox_stage_content(struct sandbox *sandbox, const char *name, struct content content,
                           struct error *error)
{
    SCOPED_ARENA(arena);
    const char *path = path_join(&arena, sandbox->stage, name);
    if (!sandbox_make_folders(sandbox, error))
        return false;
    if (text_ends_with(name, "/"))
        return folder_make(path) || error_machine_errno(error, "cannot make %s", path);
    if (strchr(name, '/'))
        folder_make(path_folder(&arena, path));
    SCOPED(release_fd) int fd = file_create_empty(path);
    return (fd >= 0 && content_write(content, fd)) ||
           error_machine_errno(error, "cannot write %s", path);
}

bool sandbox_stage(struct sandbox *sandbox, const char *name, struct bytes content,
                   struct error *error)
{
    return sandbox_stage_content(sandbox, name, content_of(content), error);
}

bool sandbox_stage_files(struct sandbox *sandbox, struct named_files files, struct error *error)
{
    for (size_t i = 0; i < files.count; i++)
        if (!sandbox_stage(sandbox, files.items[i].name, files.items[i].content, error))
            return false;
    return true;
}

uint64_t *sandbox_stage_mark(struct sandbox *sandbox)
{
    return &sandbox->stage_mark;
}

bool sandbox_stage_link(struct sandbox *sandbox, const char *name, const char *path,
                        struct error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(content);
    if (link(path, path_join(&arena, sandbox->stage, name)) == 0)
        return true;
    return file_read(path, GIB, &content)
               ? sandbox_stage(sandbox, name, buffer_bytes(&content), error)
               : error_machine_errno(error, "cannot read %s", path);
}

bool sandbox_has_staged(const struct sandbox *sandbox, const char *name)
{
    SCOPED_ARENA(arena);
    return file_exists(path_join(&arena, sandbox->stage, name));
}

const char *sandbox_work_folder(const struct sandbox *sandbox)
{
    return sandbox->work;
}

const char *sandbox_stage_inside(const struct sandbox *sandbox)
{
    return sandbox->confinement->layers & LAYER_NAMESPACES ? INSIDE_STAGE : sandbox->stage;
}

const char *sandbox_work_inside(const struct sandbox *sandbox)
{
    return sandbox->confinement->layers & LAYER_NAMESPACES ? INSIDE_SHARED_WORK : sandbox->work;
}
