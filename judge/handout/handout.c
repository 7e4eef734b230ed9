#include "judge/handout/handout.h"

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/check/fields.h"
#include "judge/handout/starter.h"

#define WORK_FOLDER "work"

bool handout_choose_cases(struct task *task, struct error *error)
{
    const struct suite *suite = task->suite;
    struct test_case *visible = arena_allocate(&task->arena, suite->case_count, sizeof *visible);
    task->cases = visible;
    task->case_count = 0;
    for (size_t i = 0; i < suite->case_count; i++)
        if (!suite->cases[i].is_hidden)
            visible[task->case_count++] = suite->cases[i];
    if (!task->case_count)
        return error_input(error, "%s has no visible case, so students would have nothing to run",
                           suite->path);
    return !suite->tests || handout_check_tests(suite, error);
}

static void add_file(struct handout *handout, struct handout_file file)
{
    handout->files = arena_grow(&handout->arena, handout->files, handout->file_count, sizeof file);
    handout->files[handout->file_count++] = file;
}

void handout_add(struct handout *handout, const char *name, struct bytes content)
{
    add_file(handout, (struct handout_file){name, .content = content});
}

void handout_add_copy(struct handout *handout, const char *name, const char *source)
{
    add_file(handout, (struct handout_file){name, .source = source});
}

void handout_add_all(struct handout *handout, const char *folder, struct named_files files)
{
    for (size_t i = 0; i < files.count; i++)
        handout_add(handout, path_join(&handout->arena, folder, files.items[i].name),
                    files.items[i].content);
}

/* A listed folder has no dot files or empty folders, and the suite has to be the only YAML file. */
static bool can_lie_in_folder(struct named_files files)
{
    for (size_t i = 0; i < files.count; i++)
        if (text_matches_any(files.items[i].name, ".* */.* */ *.yaml *.yml *\\\\* *[[:space:]]"))
            return false;
    return true;
}

void handout_write_files(struct handout *handout, struct buffer *out, const char *folder,
                         struct named_files files)
{
    enum { MOST_WRITTEN_OUT = 100 };
    if (!can_lie_in_folder(files) && files.count <= MOST_WRITTEN_OUT) {
        for (size_t i = 0; i < files.count; i++) {
            named_files_add(&handout->arena, &handout->written_out, files.items[i]);
            buffer_add_text(out, i ? ", " : "{");
            yaml_write_quoted(out, bytes_of(files.items[i].name));
            buffer_add_text(out, ": ");
            yaml_write_quoted(out, files.items[i].content);
        }
        buffer_add_char(out, '}');
        return;
    }
    handout_add_all(handout, folder, files);
    buffer_printf(out, "[%s/.]", folder);
}

static const char *quoted_for_shell(struct arena *arena, const char *word)
{
    if (!word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./")])
        return word;
    return path_quoted(arena, arena_printf(arena, "./%s", word));
}

/* Returns where the student's work goes. */
static const char *add_starter(struct handout *handout)
{
    struct arena *arena = &handout->arena;
    const struct suite *suite = handout->task->suite;
    const struct named_files files =
        starter_files(arena, suite->tests ? &handout->visible_tests : suite);
    bool needs_folder =
        files.count > 1 || suite_takes_projects(suite) || strchr(files.items->name, '/');
    handout_add_all(handout, needs_folder ? WORK_FOLDER : "", files);
    handout->command = arena_printf(arena, "rookjudge grade %s %s", handout->suite_name,
                                    needs_folder ? "--submission " WORK_FOLDER
                                                 : quoted_for_shell(arena, files.items->name));
    return needs_folder ? WORK_FOLDER "/" : files.items->name;
}

static void add_readme(struct handout *handout, const char *work)
{
    const struct task *task = handout->task;
    const struct suite *suite = task->suite;
    SCOPED_BUFFER(text);
    buffer_printf(
        &text,
        "# %s\n\nWrite your work in `%s`, and test it from this folder:\n\n```sh\n%s\n```\n\n"
        "Add `--watch` to test again at each save.\n\nThis runs %zu case%s.%s\n",
        visible_line(&handout->arena, suite->name), work, handout->command, task->case_count,
        text_plural(task->case_count),
        task->case_count < suite->case_count ? " Your grade also depends on hidden ones." : "");
    if (suite_takes_projects(suite) && suite->build && !strchr(suite->build, '\n') &&
        strlen(suite->build) < 100)
        buffer_printf(&text, "Your folder is built with `%s`, so add whatever that needs.\n",
                      suite->build);
    if (suite->headers.count || suite->sources.count)
        buffer_add_text(&text, "The given files are built with your work, and replace any of yours "
                               "that have their names.\n");
    handout_add(handout, "README.md", arena_bytes(&handout->arena, buffer_bytes(&text)));
}

bool handout_make(struct handout *handout)
{
    if (!(handout->task->suite->is_package ? handout_add_package : handout_add_suite)(handout) ||
        !handout_check_secrets(handout))
        return false;
    add_readme(handout, add_starter(handout));
    return true;
}

void handout_free(struct handout *handout)
{
    suite_free(&handout->visible_tests);
    arena_free(&handout->arena);
}
