/* A package's cases. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/suite/package/package.h"

enum { MOST_DEPTH = 32, LONGEST_FILE_NAME = 255 };

/* The first file beside a case with one of these endings; or NULL. */
static const char *find_beside(struct package *package, const char *stem, const char *endings)
{
    for (struct bytes rest = bytes_of(endings), ending; text_next_word(&rest, &ending);) {
        SCOPED_BUFFER(path);
        buffer_printf(&path, "%s%.*s", stem, (int)ending.size, ending.data);
        if (file_exists(path.data))
            return arena_text(package->arena, buffer_bytes(&path));
    }
    return NULL;
}

/* A case's own files may hold what only the validator should know. */
static void find_what_students_see(struct package *package, const char *stem,
                                   struct case_settings *own)
{
    SCOPED_BUFFER(hint);
    const char *hint_path = own->hint ? NULL : find_beside(package, stem, ".hint");
    if (hint_path && file_read(hint_path, MIB, &hint))
        own->hint = arena_text(package->arena, text_trim(buffer_bytes(&hint)));
    own->shown_input_path = find_beside(package, stem, ".in.statement .interaction");
    own->shown_answer_path =
        find_beside(package, stem, package->is_legacy ? ".ans.statement" : ".ans.statement .out");
}

static const struct case_settings *settings_for_case(struct package *package, const char *stem,
                                                     const struct data_settings *settings)
{
    const struct suite *suite = package->suite;
    struct arena *arena = package->arena;
    size_t count = larger(suite->checkers.count, 1);
    struct words *arguments = arena_allocate(arena, count, sizeof *arguments);
    for (size_t i = 0; i < count; i++) {
        words_add_all(arena, &arguments[i], &package->validator_flags);
        if (settings->checker_arguments)
            words_add_all(arena, &arguments[i], &settings->checker_arguments[i]);
    }
    struct case_settings *own = arena_allocate(arena, 1, sizeof *own);
    *own = (struct case_settings){.checker_arguments = arguments,
                                  .validator_arguments = settings->validator_arguments,
                                  .hint = settings->hint};
    find_what_students_see(package, stem, own);
    const char *origin = settings->checker_arguments_file
                             ? settings->checker_arguments_file
                             : path_join(arena, package->folder, "problem.yaml");
    return suite_is_checked(suite) ||
                   package_read_text_rules(package, arguments, origin, &own->rules)
               ? own
               : NULL;
}

static bool read_case_files(struct package *package, const char *folder, struct test_case *test)
{
    struct words names = {0};
    if (!package_files(package, folder, "", &names))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (strlen(names.items[i]) > LONGEST_FILE_NAME)
            return error_input(package->error, "%s/%s: the path is too long", folder,
                               names.items[i]);
    return program_read_data(package->arena, folder, &names, &test->files, package->error);
}

/* `stem` is the input's path without ".in". */
static bool read_case(struct package *package, const char *stem,
                      const struct data_settings *inherited, bool needs_answer,
                      struct test_case *test)
{
    struct arena *arena = package->arena;
    struct data_folder own = {.settings = *inherited};
    const char *answer = arena_printf(arena, "%s.ans", stem),
               *yaml = arena_printf(arena, "%s.yaml", stem);
    const char *files = arena_printf(arena, "%s.files", stem);
    if (!package->is_legacy &&
        ((file_exists(yaml) && !package_read_settings(package, yaml, &own)) ||
         (file_is_folder(files) && !read_case_files(package, files, test))))
        return false;
    test->input_path = arena_printf(arena, "%s.in", stem);
    test->expected_path = file_exists(answer) ? answer : NULL;
    test->has_expected = true;
    test->arguments = own.settings.arguments;
    test->is_hidden = !own.settings.shows_feedback;
    if (needs_answer && !test->expected_path)
        return error_input(package->error, "%s has no answer: %s is missing", test->input_path,
                           path_name(answer));
    return suite_name_file(package->suite, test->input_path, package->error) &&
           (!test->expected_path || suite_name_file(package->suite, answer, package->error)) &&
           (test->settings = settings_for_case(package, stem, &own.settings));
}

/* A case sorts by its name, which has no extension. */
static int compare_names(const void *a, const void *b)
{
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    size_t sizes[] = {strlen(first) - 3 * (size_t)text_ends_with(first, ".in"),
                      strlen(second) - 3 * (size_t)text_ends_with(second, ".in")};
    int order = memcmp(first, second, smaller(sizes[0], sizes[1]));
    return order                  ? order
           : sizes[0] != sizes[1] ? (sizes[0] < sizes[1] ? -1 : 1)
                                  : strcmp(first, second);
}

static bool read_folder_settings(struct package *package, const char *path,
                                 struct data_folder *folder)
{
    folder->file = find_beside(package, path, "/test_group.yaml /testdata.yaml");
    return !folder->file || package_read_settings(package, folder->file, folder);
}

static bool open_folder(struct package *package, const char *path, const char *name, size_t parent)
{
    package->folders = arena_grow(package->arena, package->folders, package->folder_count,
                                  sizeof *package->folders);
    struct data_folder *folder = &package->folders[package->folder_count++];
    *folder = name[0] ? (struct data_folder){.parent = parent,
                                             .settings = package->folders[parent].settings}
                      : package->top;
    folder->name = name;
    folder->settings.shows_feedback |= same_text(name, "sample");
    return read_folder_settings(package, path, folder);
}

static bool holds_cases(struct package *package, const char *parent, const char *name)
{
    if (parent[0])
        return package->is_legacy || !text_ends_with(name, ".files");
    if (same_text(name, "sample") || same_text(name, "secret"))
        return true;
    if (!strstr(name, "valid_") && !same_text(name, "bad"))
        suite_warn(package->suite, "%s/data/%s is left out: only sample and secret hold cases",
                   package->folder, name);
    return false;
}

/* Students see a sample's .out as its answer, so the validator has to accept it. */
static void try_sample_output(struct package *package, const char *stem,
                              const struct test_case *test)
{
    struct suite *suite = package->suite;
    const char *output = package->is_legacy || suite->interactor || suite->most_passes ||
                                 !bytes_start_with(bytes_of(test->name), "sample/")
                             ? NULL
                             : find_beside(package, stem, ".out");
    struct test_case trial = *test;
    trial.score_use = SCORE_IGNORED;
    if (output)
        suite_add_trial_output(suite, &trial, output, true);
}

static bool read_folder(struct package *package, const char *name, size_t parent)
{
    struct suite *suite = package->suite;
    struct arena *arena = package->arena;
    const char *path = path_join(arena, path_join(arena, package->folder, "data"), name);
    size_t self = package->folder_count, cases_before = suite->case_count;
    struct words children = {0};
    if (text_count(bytes_of(name), '/') > MOST_DEPTH)
        return error_input(package->error, "%s lies too deep; does a link lead in a circle?", path);
    if (!package_children(package, path, &children) || !open_folder(package, path, name, parent))
        return false;
    if (children.count)
        qsort(children.items, children.count, sizeof *children.items, compare_names);
    for (size_t i = 0; i < children.count; i++) {
        const char *child = children.items[i], *place = path_join(arena, path, child);
        const char *stem = arena_text(arena, path_without_extension(place));
        if (file_is_folder(place)) {
            if (holds_cases(package, name, child) &&
                !read_folder(package, path_join(arena, name, child), self))
                return false;
        } else if (text_ends_with(child, ".in")) {
            struct test_case *test = suite_add_case(suite);
            test->name = path_join(arena, name, path_name(stem));
            test->group = self;
            if (!read_case(package, stem, &package->folders[self].settings, !suite->interactor,
                           test))
                return false;
            try_sample_output(package, stem, test);
        } else if (text_ends_with(child, ".ans") &&
                   !file_exists(arena_printf(arena, "%s.in", stem))) {
            suite_warn(suite, "%s has no input file, so it is left out", place);
        }
    }
    if (self && suite->case_count == cases_before)
        package->folder_count = self;
    return true;
}

enum self_test { INVALID_INPUT, INVALID_OUTPUT, VALID_OUTPUT };

static bool add_self_test(struct package *package, const char *stem,
                          const struct data_settings *settings, enum self_test kind)
{
    struct suite *suite = package->suite;
    struct test_case test = {.points = 1, .score_use = SCORE_IGNORED};
    const char *output = arena_printf(package->arena, "%s.out", stem);
    if (!read_case(package, stem, settings, kind != INVALID_INPUT, &test) ||
        (kind != INVALID_INPUT && file_exists(output) &&
         !suite_name_file(suite, output, package->error)))
        return false;
    if (kind == INVALID_INPUT)
        suite_add_trial_input(suite, &test);
    else
        suite_add_trial_output(suite, &test, output, kind == VALID_OUTPUT);
    return true;
}

/* What the package's own validators are tried on. */
static bool read_self_tests(struct package *package, const char *folder,
                            const struct data_settings *inherited, enum self_test kind,
                            size_t depth)
{
    struct arena *arena = package->arena;
    struct data_folder own = {.settings = *inherited};
    struct words names = {0};
    if (depth > MOST_DEPTH)
        return error_input(package->error, "%s lies too deep; does a link lead in a circle?",
                           folder);
    if (!package_children(package, folder, &names) || !read_folder_settings(package, folder, &own))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(arena, folder, names.items[i]);
        if (file_is_folder(path)) {
            if (!text_ends_with(path, ".files") &&
                !read_self_tests(package, path, &own.settings, kind, depth + 1))
                return false;
        } else if (text_ends_with(path, ".in") &&
                   !add_self_test(package, arena_text(arena, path_without_extension(path)),
                                  &own.settings, kind)) {
            return false;
        }
    }
    return true;
}

bool package_read_data(struct package *package)
{
    /* Drafts named these folders in the plural, as in invalid_inputs. */
    static const char *const folders[] = {[INVALID_INPUT] = "invalid_input",
                                          [INVALID_OUTPUT] = "invalid_output",
                                          [VALID_OUTPUT] = "valid_output"};
    if (!read_folder(package, "", 0))
        return false;
    for (size_t i = 0; i < 2 * COUNT_OF(folders); i++)
        if (!read_self_tests(package,
                             arena_printf(package->arena, "%s/data/%s%s", package->folder,
                                          folders[i / 2], i % 2 ? "s" : ""),
                             &package->folders->settings, (enum self_test)(i / 2), 0))
            return false;
    return package->suite->case_count ||
           error_input(package->error, "%s has no cases in data/sample or data/secret",
                       package->folder);
}
