/* Putting a handout on the disk. */
#include <errno.h>

#include "harness/base/content.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/handout/handout.h"

/* Once its missing part is made, "new/.." is a folder that was never seen to be empty. */
static bool climbs_out_of_missing(struct arena *arena, const char *path)
{
    for (; !file_is_folder(path) && strchr(path, '/'); path = path_folder(arena, path))
        if (same_text(path_name(path), ".."))
            return true;
    return false;
}

bool handout_check_folder(const char *folder, struct error *error)
{
    SCOPED_ARENA(arena);
    struct words names = {0};
    if (!*folder || climbs_out_of_missing(&arena, folder))
        return error_input(error, "cannot make the folder \"%s\"; give -o another name", folder);
    if (!folder_children(&arena, folder, &names))
        return errno == ENOENT ||
               error_input_errno(error, "cannot write the handout in %s", folder);
    return !names.count || error_input(error,
                                       "%s is not empty, and what is in it would go to students "
                                       "too; remove it, or give -o another name",
                                       folder);
}

static bool write_one(const struct handout_file *file, const char *path)
{
    SCOPED_ARENA(arena);
    SCOPED(spool_free) struct spool source = {0};
    struct file_draft draft;
    if (text_ends_with(path, "/"))
        return folder_make_public(path);
    return folder_make_public(path_folder(&arena, path)) &&
           (!file->source || spool_open(&source, file->source, false, folder_for_spills())) &&
           file_draft_open(&draft, path) &&
           file_draft_finish(&draft, content_write(file->source ? spool_content(&source)
                                                                : content_of(file->content),
                                                   draft.fd));
}

PRINTF_LIKE(1) static void keep_quiet(const char *format, ...)
{
    (void)format;
}

static bool is_same_case(const char *name, const struct test_case *real,
                         const struct test_case *copy)
{
    return same_text(name, copy->name) && real->files.count == copy->files.count &&
           real->arguments.count == copy->arguments.count &&
           real->exit_status == copy->exit_status &&
           (real->listed || (bytes_equal(real->input, copy->input) &&
                             (!real->has_expected || bytes_equal(real->expected, copy->expected))));
}

/* A call starts with its function's number, which changes if a hidden group's is left out. */
static struct test_case without_function_number(const struct suite *suite, struct arena *arena,
                                                struct test_case test)
{
    if (suite->function_count && !suite->interface.is_class) {
        const struct value calls = value_decoded(arena, test.input);
        calls.items->items[0].integer = 0;
        test.input = suite_encode(arena, &calls);
    }
    return test;
}

static bool reads_back(const struct handout *handout, const char *path)
{
    const struct task *real = handout->task;
    SCOPED(task_free) struct task copy = {0};
    SCOPED_ERROR(why);
    const struct task_options options = {.pool = real->options->pool, .warn = keep_quiet};
    if (!task_load(&copy, path, &options, &why))
        return error_input(handout->error,
                           "%s cannot be handed out, as its copy does not load:\n%s",
                           real->suite->path, error_text(&why));
    for (size_t i = 0; i < real->case_count; i++) {
        SCOPED_ARENA(arena);
        const struct test_case was = without_function_number(real->suite, &arena, real->cases[i]);
        bool is_there = copy.case_count == real->case_count;
        const struct test_case now =
            is_there ? without_function_number(copy.suite, &arena, copy.cases[i]) : was;
        if (!is_there || !is_same_case(handout_case_name(real, &real->cases[i]), &was, &now))
            return error_input(handout->error,
                               "%s cannot be handed out, as its copy would differ from it, from "
                               "the case \"%s\" on",
                               real->suite->path, was.name);
    }
    return true;
}

bool handout_write(const struct handout *handout, const char *folder)
{
    SCOPED_ARENA(arena);
    bool was_there = file_is_folder(folder), is_written = true;
    for (size_t i = 0; is_written && i < handout->file_count; i++) {
        const char *path = arena_printf(&arena, "%s/%s", folder, handout->files[i].name);
        is_written = write_one(&handout->files[i], path) ||
                     error_input_errno(handout->error, "cannot write %s", path);
    }
    if (is_written && reads_back(handout, path_join(&arena, folder, handout->suite_name)))
        return true;
    (was_there ? folder_empty : folder_remove)(folder);
    return false;
}
