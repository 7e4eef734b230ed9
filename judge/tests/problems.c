#include "judge/tests/problems.h"

#include <archive.h>
#include <archive_entry.h>
#include <limits.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "harness/base/files.h"
#include "judge/results/json_values.h"

void write_files(const char *path, ...)
{
    va_list rest;
    va_start(rest, path);
    for (; path; path = va_arg(rest, const char *))
        write_file(path, va_arg(rest, const char *));
    va_end(rest);
}

const char *verdicts_of(struct run run, const char *name)
{
    const char *verdicts = "";
    json_t *candidate = candidate_named(run, name);
    for (size_t i = 0; i < json_array_size(json_object_get(candidate, "cases")); i++)
        verdicts =
            format("%s%s%s", verdicts, i ? " " : "", text_at(case_at(candidate, i), "verdict"));
    return verdicts;
}

double score_of(struct run run, const char *name)
{
    return number_at(candidate_named(run, name), "score");
}

const char *without_timings(struct run run)
{
    cr_assert_not_null(run.json, "%s", run.err);
    json_t *copy = json_deep_copy(run.json), *candidates = json_object_get(copy, "candidates");
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        json_t *cases = json_object_get(json_array_get(candidates, i), "cases");
        for (size_t j = 0; j < json_array_size(cases); j++) {
            json_object_del(json_array_get(cases, j), "cpu_us");
            json_object_del(json_array_get(cases, j), "wall_us");
            json_object_del(json_array_get(cases, j), "memory_kib");
        }
    }
    return json_text(&test_arena, copy);
}

void pack_folder(const char *folder, const char *zip)
{
    struct words names = {0};
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    cr_assert(folder_list(&test_arena, folder, &names) &&
              archive_write_open_filename(archive, zip) == ARCHIVE_OK);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = format("%s/%s", folder, names.items[i]);
        char target[PATH_MAX] = "";
        bool is_link = readlink(path, target, sizeof target - 1) > 0;
        const char *content = is_link ? "" : read_file(path);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, path);
        archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
        archive_entry_set_symlink(entry, is_link ? target : NULL);
        archive_entry_set_size(entry, (la_int64_t)strlen(content));
        cr_assert_eq(archive_write_header(archive, entry), ARCHIVE_OK);
        archive_write_data(archive, content, strlen(content));
        archive_entry_free(entry);
    }
    cr_assert_eq(archive_write_free(archive), ARCHIVE_OK);
}

uint64_t peak_kib_of(const char *line)
{
    const char *words[] = {
        "sh", "-c", format("exec >/dev/null 2>&1; ASAN_OPTIONS=quarantine_size_mb=0 %s", line),
        NULL};
    struct rusage used;
    pid_t pid = 0;
    cr_assert_eq(posix_spawn(&pid, "/bin/sh", NULL, NULL, (char *const *)words, environ), 0);
    cr_assert_eq(wait4(pid, NULL, 0, &used), pid);
    return (uint64_t)used.ru_maxrss;
}
