#include "judge/suite/folder/pairs.h"

#include <ctype.h>
#include <strings.h>

#include "harness/archive/entry.h"
#include "harness/base/files.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/suite/folder/runs.h"
#include "judge/suite/folder/unused.h"

enum { MOST_NAMED = 20 };

/* Those of other judges. */
static const char settings[] = "init.yml init.yaml config.yml config.yaml config.json data.yml "
                               "task.yaml task.yml task.toml info.toml problem.conf "
                               "problem.json problem.xml problem.toml subtask*.txt";

struct half {
    const char *path; /* below the folder */
    const char *name; /* of the case, if this is its input */
    const char *key;  /* what its partner's is too */
    bool is_input;
    bool is_paired;
};

/* Some sites keep the two halves in neighbouring folders, such as input/ and output/. */
static const char *shared_folder(struct arena *arena, const char *path)
{
    const char *folder = path_folder(arena, path);
    return text_is_one_of(bytes_of(path_name(folder)),
                          "in out ans input output inputs outputs answers expected")
               ? path_join(arena, path_folder(arena, folder), "*")
               : folder;
}

static bool recognise(struct arena *arena, const char *path, struct half *half)
{
    const char *extension = path_extension(path), *folder = shared_folder(arena, path);
    *half = (struct half){.path = path, .is_input = text_is_one_of(bytes_of(extension), ".in")};
    half->name = arena_text(arena, path_without_extension(path));
    const char *stem = path_name(half->name);
    if (text_is_one_of(bytes_of(extension), ".in .out .ans")) {
        half->key = path_join(arena, folder, stem);
        return true;
    }
    const char *inner = path_extension(stem); /* as in COCI's task.in.1 */
    if (isdigit((unsigned char)extension[extension[0] != 0]) &&
        text_is_one_of(bytes_of(inner), ".in .out .ans")) {
        half->is_input = text_is_one_of(bytes_of(inner), ".in");
        half->name =
            arena_printf(arena, "%.*s%s", (int)(inner - half->name), half->name, extension);
        half->key = path_join(arena, folder, path_name(half->name));
        return true;
    }
    half->is_input = strncasecmp(stem, "input", strlen("input")) == 0;
    if (!text_is_one_of(bytes_of(extension), ".txt") ||
        (!half->is_input && strncasecmp(stem, "output", strlen("output")) != 0))
        return false;
    half->key = arena_printf(arena, "%s/%s/txt", folder,
                             stem + strlen(half->is_input ? "input" : "output"));
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return text_compare_naturally(((const struct half *)a)->name, ((const struct half *)b)->name);
}

static void name_strays(struct suite *suite, const char *folder, const struct half *halves,
                        size_t count)
{
    bool needs_answers = !suite->reference && !suite->checkers.count && !suite->interactor;
    size_t strays = 0;
    for (const struct half *half = halves; half < halves + count; half++) {
        if (half->is_paired || (half->is_input && !needs_answers) || strays++ >= MOST_NAMED)
            continue;
        suite_warn(suite, "%s has no %s", path_join(&suite->arena, folder, half->path),
                   half->is_input ? "answer file, so it is run but not judged"
                                  : "input file, so it is left out");
    }
    if (strays > MOST_NAMED)
        suite_warn(suite, "%zu more files in %s have no partner", strays - MOST_NAMED, folder);
}

static bool add_case(struct suite *suite, const char *folder, const char *prefix,
                     const struct test_case *model, const struct half *input,
                     const struct half *answer, struct error *error)
{
    struct test_case *test = suite_add_case(suite);
    *test = *model;
    test->name = path_join(&suite->arena, prefix, input->name);
    test->input_path = path_join(&suite->arena, folder, input->path);
    test->expected_path = answer ? path_join(&suite->arena, folder, answer->path) : NULL;
    test->has_expected = answer;
    return suite_name_file(suite, test->input_path, error) &&
           (!answer || suite_name_file(suite, test->expected_path, error));
}

bool pairs_add_cases(struct suite *suite, const char *folder, const char *prefix,
                     const struct test_case *model, struct error *error)
{
    SCOPED_ARENA(arena);
    SCOPED_MAP(answers);
    struct words files = {0};
    if (!folder_list(&arena, folder, &files))
        return error_input_errno(error, "cannot read the folder %s", files.items[files.count - 1]);
    if (runs_are_among(&files))
        return runs_add_cases(suite, folder, &files, prefix, model, error);
    struct words unused = {0};
    struct half *halves = arena_allocate(&arena, files.count, sizeof *halves);
    size_t count = 0, before = suite->case_count, answer = 0;
    for (size_t i = 0; i < files.count; i++) {
        if (same_text(path_name(files.items[i]), "problem.yaml"))
            return error_input(error, "%s holds a problem package, %s; name that itself", folder,
                               path_join(&arena, folder, path_folder(&arena, files.items[i])));
        if (!entry_is_in_litter(&(struct entry){.path = files.items[i]}) &&
            recognise(&arena, files.items[i], &halves[count]))
            count++;
        else if (!suite->folder || !text_matches_any(path_name(files.items[i]), settings))
            words_add(&arena, &unused, files.items[i]);
    }
    qsort(halves, count, sizeof *halves, compare_names);
    /* Beside an .ans, an .out is likely to be some program's. */
    for (size_t i = 0; i < count; i++) {
        struct bytes key = bytes_of(halves[i].key);
        bool has_rival = !halves[i].is_input && map_get(&answers, key, &answer);
        if (!halves[i].is_input &&
            (!has_rival || text_is_one_of(bytes_of(path_extension(halves[i].path)), ".ans")))
            map_set(&answers, key, i);
        if (has_rival) {
            struct half *lost =
                &halves[text_is_one_of(bytes_of(path_extension(halves[i].path)), ".ans") ? answer
                                                                                         : i];
            lost->is_paired = true;
            words_add(&arena, &unused, lost->path);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!halves[i].is_input)
            continue;
        halves[i].is_paired = map_get(&answers, bytes_of(halves[i].key), &answer);
        if (halves[i].is_paired)
            halves[answer].is_paired = true;
        if (i && halves[i - 1].is_input && same_text(halves[i - 1].name, halves[i].name))
            halves[i].name = halves[i].path;
        if (!add_case(suite, folder, prefix, model, &halves[i],
                      halves[i].is_paired ? &halves[answer] : NULL, error))
            return false;
    }
    name_strays(suite, folder, halves, count);
    unused_warn(suite, folder, &unused);
    return suite->case_count > before ||
           error_input(error,
                       "the folder %s holds no case: no NAME.in with NAME.out or NAME.ans, and no "
                       "inputN.txt with outputN.txt",
                       folder);
}

const char *pairs_solutions(struct arena *arena, const char *folder)
{
    static const char *const names[] = {"solutions", "submissions"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (file_is_folder(path_join(arena, folder, names[i])))
            return path_join(arena, folder, names[i]);
    return NULL;
}

/* Other judges keep a problem's checker, limits and points beside its cases. */
static void warn_of_unused_files(struct suite *suite, const char *folder)
{

    static const char helpers[] = "[Cc]heck* [Ii]nteract* chk.* spj* scorer* manager.*";
    SCOPED_ARENA(arena);
    struct words names = {0};
    folder_list(&arena, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (text_matches_any(path_name(name), settings))
            suite_warn(suite,
                       "%s is not read, so any checker, limits and points in it do not apply; "
                       "a YAML suite can give them, with this folder as its cases",
                       path_join(&arena, folder, name));
        else if (language_of(name) && text_matches_any(name, helpers))
            suite_warn(suite,
                       "%s is not used; a YAML suite can name it, with this folder as its cases",
                       path_join(&arena, folder, name));
    }
}

bool pairs_read_suite(struct suite *suite, const char *folder, struct error *error)
{
    suite->rules.check = CHECK_TOKENS;
    suite->repairs_text = true;
    suite->solutions = pairs_solutions(&suite->arena, folder);
    warn_of_unused_files(suite, folder);
    suite->defines_online_judge = true;
    if (!pairs_add_cases(suite, folder, "", &(struct test_case){.points = 1}, error))
        return false;
    if (suite->is_project) {
        /* A course's runner compares every byte, and has no limits. Its tests may sleep. */
        suite->rules.check = CHECK_EXACT;
        suite->repairs_text = suite->defines_online_judge = false;
        suite->limits.cpu_us = 5 * SECOND_US;
        return true;
    }
    for (size_t i = 0; i < suite->case_count; i++)
        if (suite->cases[i].has_expected)
            return true;
    return error_input(error, "no input in %s has an answer: NAME.out, NAME.ans or outputN.txt",
                       folder);
}
