#include "judge/suite/folder/pairs.h"

#include "harness/archive/entry.h"
#include "harness/base/files.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/suite/folder/halves.h"
#include "judge/suite/folder/runs.h"
#include "judge/suite/folder/unused.h"

enum { MOST_NAMED = 20 };

/* Other judges' files of settings. */
static const char settings[] = "init.yml init.yaml config.yml config.yaml config.json data.yml "
                               "task.yaml task.yml task.toml info.toml problem.conf "
                               "problem.json problem.xml problem.toml subtask.txt subtasks.txt";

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
        if (half->is_paired || !half->is_plain_sign || (half->is_input && !needs_answers) ||
            strays++ >= MOST_NAMED)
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

static void join(struct half *input, struct half *answer)
{
    input->answer = answer;
    input->is_input = input->is_paired = answer->is_paired = true;
    answer->is_input = false;
}

static void pair_by_names(struct half *halves, size_t count)
{
    SCOPED_MAP(paths);
    for (size_t i = 0; i < count; i++)
        map_set(&paths, bytes_of(halves[i].path), i);
    /* Plain inputs go first, so that nothing takes their answers. */
    for (int is_first = 1; is_first >= 0; is_first--) {
        for (struct half *half = halves, *answer = NULL; half < halves + count; half++)
            if (!half->is_paired && half->is_input == is_first &&
                (answer = half_find_answer(half->path, halves, &paths)))
                join(half, answer);
    }
}

/* Pairs the other files whose names clearly mark an input or an answer, such as 1.IN and 1.out. A
 * second answer is left unused. */
static void pair_by_keys(struct half *halves, size_t count)
{
    SCOPED_MAP(answers);
    SCOPED_MAP(inputs);
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (halves[i].is_plain_sign && (halves[i].is_input || !halves[i].is_paired) &&
            (halves[i].is_input || !map_get(&answers, bytes_of(halves[i].key), &found) ||
             text_is_one_of(bytes_of(path_extension(halves[i].path)), ".ans")))
            map_set(halves[i].is_input ? &inputs : &answers, bytes_of(halves[i].key), i);
    for (struct half *half = halves; half < halves + count; half++)
        if (half->is_input && !half->is_paired && map_get(&answers, bytes_of(half->key), &found))
            join(half, &halves[found]);
    for (struct half *half = halves; half < halves + count; half++)
        if (half->is_plain_sign && !half->is_input && map_get(&inputs, bytes_of(half->key), &found))
            half->is_plain_sign = false;
}

static bool pair_halves(struct suite *suite, const char *folder, const char *prefix,
                        const struct test_case *model, struct half *halves, size_t count,
                        struct error *error)
{
    const char *previous = "";
    pair_by_names(halves, count);
    pair_by_keys(halves, count);
    for (struct half *half = halves; half < halves + count; half++) {
        if (!half->is_input)
            continue;
        if (same_text(previous, half->name))
            half->name = half->path;
        else
            previous = half->name;
        if (!add_case(suite, folder, prefix, model, half, half->answer, error))
            return false;
    }
    return true;
}

bool pairs_add_cases(struct suite *suite, const char *folder, const char *prefix,
                     const struct test_case *model, struct error *error)
{
    SCOPED_ARENA(arena);
    struct words files = {0}, unused = {0};
    if (!folder_list(&arena, folder, &files))
        return error_input_errno(error, "cannot read the folder %s", files.items[files.count - 1]);
    if (runs_are_among(&files))
        return runs_add_cases(suite, folder, &files, prefix, model, error);
    struct half *halves = arena_allocate(&arena, files.count, sizeof *halves);
    size_t count = 0, before = suite->case_count;
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (same_text(path_name(file), "problem.yaml"))
            return error_input(error, "%s holds a problem package, %s; name that itself", folder,
                               path_join(&arena, folder, path_folder(&arena, file)));
        if (suite->folder && text_matches_any(path_name(file), settings))
            continue;
        if (!entry_is_in_litter(&(struct entry){.path = file}) &&
            half_of(&arena, file, &halves[count]))
            count++;
        else
            words_add(&arena, &unused, file);
    }
    qsort(halves, count, sizeof *halves, compare_names);
    if (!pair_halves(suite, folder, prefix, model, halves, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!halves[i].is_paired && !halves[i].is_plain_sign)
            words_add(&arena, &unused, halves[i].path);
    name_strays(suite, folder, halves, count);
    unused_warn(suite, folder, &unused);
    return suite->case_count > before ||
           error_input(error,
                       "the folder %s holds no case: no NAME.in with NAME.out or NAME.ans, no "
                       "inputN.txt with outputN.txt, and no other such pair",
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
