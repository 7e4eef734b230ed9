/* A problem package's settings: the texts of its files, in the order of `settings`, parted by lines
 * of "===". Its cases and programs are always the same. */
#include <assert.h>
#include <stdio.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "judge/grading/load.h"
#include "judge/suite/fingerprint.h"

#define PARTING "\n===\n"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const settings[] = {
    "problem.yaml",
    "data/secret/a/test_group.yaml",
    "data/secret/b/test_group.yaml",
    "submissions/submissions.yaml",
    "data/testdata.yaml",
    "data/secret/testdata.yaml",
    "data/secret/a/1.yaml",
    "submissions/accepted/a.c",
    "domjudge-problem.ini",
};

static const char *const others[] = {
    "data/sample/1.in",      "data/sample/1.ans",
    "data/secret/a/1.in",    "data/secret/a/1.ans",
    "data/secret/b/1.in",    "data/secret/b/1.ans",
    "input_validators/v.py", "submissions/partially_accepted/b.py",
};

static struct arena lasting;
static struct scratch folder;

static void remove_folder(void)
{
    scratch_remove(&folder);
}

static void put(const char *name, struct bytes text)
{
    SCOPED_ARENA(arena);
    const char *path = path_join(&arena, folder.path, name);
    folder_make(path_folder(&arena, path));
    FILE *file = must_have(fopen(path, "we"));
    fwrite(text.data, 1, text.size, file);
    fclose(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED_ERROR(error);
    if (!folder.path) {
        must_have(scratch_create(&folder, &lasting, &error) ? &folder : NULL);
        atexit(remove_folder);
        for (size_t i = 0; i < COUNT_OF(others); i++)
            put(others[i], bytes_of("1\n"));
    }
    struct bytes rest = {(const char *)data, size};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const char *end = memmem(rest.data, rest.size, PARTING, strlen(PARTING));
        struct bytes text = {rest.data, end ? (size_t)(end - rest.data) : rest.size};
        put(settings[i], text);
        rest = bytes_after(rest, smaller(text.size + strlen(PARTING), rest.size));
    }
    SCOPED(suite_free) struct suite suite;
    bool is_loaded = suite_load(&suite, folder.path, (struct words){0}, &error);
    assert(is_loaded == (error.count == 0));
    if (is_loaded)
        suite_fingerprint(&suite, &suite.limits, suite.cases, suite.case_count);
    return 0;
}
