#include "judge/tests/support.h"

#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "harness/base/files.h"
#include "harness/base/path.h"

struct arena test_arena;

static const char *project;
static const char *folder;
static json_t *parsed_outputs;

const char *format(const char *pattern, ...)
{
    SCOPED_BUFFER(text);
    va_list arguments;
    va_start(arguments, pattern);
    buffer_vprintf(&text, pattern, arguments);
    va_end(arguments);
    return arena_text(&test_arena, buffer_bytes(&text));
}

void enter_test_folder(void)
{
    const char *program = getenv("ROOKJUDGE");
    cr_assert_not_null(program, "set ROOKJUDGE to the program's path, as make test does");
    project = path_resolve(&test_arena, ".");
    folder = mkdtemp(arena_printf(&test_arena, "/tmp/rookjudge-test-XXXXXX"));
    cr_assert(folder && chdir(folder) == 0 && mkdir(".tmp", 0700) == 0);
    setenv("PATH", format("%s:%s", path_folder(&test_arena, program), getenv("PATH")), 1);
    setenv("PROJECT", project, 1);
    if (getenv("HOME")) /* where rustup's shim finds its compiler */
        setenv("RUSTUP_HOME", format("%s/.rustup", getenv("HOME")), 0);
    setenv("HOME", folder, 1);
    setenv("TMPDIR", format("%s/.tmp", folder), 1);
    setenv("XDG_CACHE_HOME", format("%s/.cache", folder), 1);
    unsetenv("MAKEFLAGS");
    unsetenv("NO_COLOR");
    parsed_outputs = json_array();
}

void leave_test_folder(void)
{
    if (folder && chdir(project) == 0)
        folder_remove(folder);
    json_decref(parsed_outputs);
    arena_free(&test_arena);
}

const char *test_folder(void)
{
    return folder;
}

const char *project_path(const char *path)
{
    return path_join(&test_arena, project, path);
}

void write_bytes(const char *path, struct bytes content)
{
    cr_assert(folder_make(path_folder(&test_arena, path)) && file_replace(path, content),
              "cannot write %s", path);
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, bytes_of(text));
}

const char *read_file(const char *path)
{
    SCOPED_BUFFER(text);
    cr_assert(file_read(path, GIB, &text), "cannot read %s", path);
    return arena_text(&test_arena, buffer_bytes(&text));
}

struct run shell(const char *pattern, ...)
{
    SCOPED_BUFFER(line);
    buffer_printf(&line, "exec </dev/null >%s/.out 2>%s/.err\n", folder, folder);
    va_list arguments;
    va_start(arguments, pattern);
    buffer_vprintf(&line, pattern, arguments);
    va_end(arguments);
    const char *words[] = {"sh", "-c", buffer_text(&line), NULL};
    pid_t pid = 0;
    int status = 0;
    cr_assert_eq(posix_spawn(&pid, "/bin/sh", NULL, NULL, (char *const *)words, environ), 0);
    cr_assert_eq(waitpid(pid, &status, 0), pid);
    struct run run = {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
                      read_file(format("%s/.out", folder)), read_file(format("%s/.err", folder)),
                      NULL};
    run.json = json_loads(run.out, 0, NULL);
    json_array_append_new(parsed_outputs, run.json);
    /* Under make sanitize, the grader's own findings fail whichever test meets them. */
    cr_assert(!strstr(run.err, "Sanitizer") && !strstr(run.err, ": runtime error: "), "%s",
              run.err);
    return run;
}

struct run grade(const char *suite, const char *source, const char *options)
{
    write_file("suite.yaml", suite);
    write_file("solution.c", source);
    return shell("rookjudge grade suite.yaml solution.c --format json %s", options);
}

const char *text_at(json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    cr_assert_not_null(text, "no string at \"%s\"", key);
    return text;
}

double number_at(json_t *object, const char *key)
{
    cr_assert(json_is_number(json_object_get(object, key)), "no number at \"%s\"", key);
    return json_number_value(json_object_get(object, key));
}

json_t *candidate_named(struct run run, const char *name)
{
    json_t *candidates = json_object_get(run.json, "candidates");
    for (size_t i = 0; i < json_array_size(candidates); i++)
        if (!name || same_text(text_at(json_array_get(candidates, i), "name"), name))
            return json_array_get(candidates, i);
    cr_assert_fail("no candidate %s; status %d: %s%.500s", name ? name : "at all", run.status,
                   run.err, run.out);
    return NULL;
}

json_t *case_at(json_t *candidate, size_t index)
{
    json_t *found = json_array_get(json_object_get(candidate, "cases"), index);
    cr_assert_not_null(found, "no case number %zu", index);
    return found;
}

const char *reason_of(json_t *candidate)
{
    const char *reason = text_at(candidate, "message");
    for (size_t i = 0; !reason[0] && i < json_array_size(json_object_get(candidate, "cases")); i++)
        reason = text_at(case_at(candidate, i), "message");
    return reason;
}

void expect_verdict(struct run run, const char *verdict, const char *words)
{
    json_t *candidate = candidate_named(run, NULL);
    cr_expect(same_text(text_at(candidate, "verdict"), verdict) &&
                  strstr(reason_of(candidate), words),
              "wanted %s with \"%s\", got %s: %s", verdict, words, text_at(candidate, "verdict"),
              reason_of(candidate));
}

void expect_contains(const char *text, const char *part)
{
    cr_expect(strstr(text, part), "\"%s\" is not in:\n%.4000s", part, text);
}

void expect_lacks(const char *text, const char *part)
{
    cr_expect(!strstr(text, part), "\"%s\" should not be in:\n%.4000s", part, text);
}

void expect_refusal(struct run run, const char *words)
{
    cr_expect(run.status == 2 && !run.out[0] && strstr(run.err, words),
              "wanted status 2 and \"%s\", got %d: %s%.500s", words, run.status, run.err, run.out);
}

struct run expect_all_accepted(const char *arguments, size_t count)
{
    struct run run = shell("rookjudge grade suite.yaml %s --format json", arguments);
    json_t *candidates = json_object_get(run.json, "candidates");
    cr_expect_eq(json_array_size(candidates), count, "%s: %zu candidates: %s", arguments,
                 json_array_size(candidates), run.err);
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        json_t *candidate = json_array_get(candidates, i);
        cr_expect(same_text(text_at(candidate, "verdict"), "AC"), "%s got %s: %.900s",
                  text_at(candidate, "name"), text_at(candidate, "verdict"), reason_of(candidate));
    }
    return run;
}

void expect_failure_with_hint(const char *arguments, const char *hint)
{
    struct run run = shell("rookjudge grade suite.yaml %s 2>&1", arguments);
    cr_expect_eq(run.status, 1, "%s: status %d: %s", arguments, run.status, run.out);
    expect_contains(run.out, hint);
}
