#include "judge/suite/code/cases.h"

#include <fnmatch.h>

#include "harness/base/map.h"
#include "harness/base/text.h"
#include "judge/suite/points.h"

/* Criterion's files are linked together, as they are for its own runner. Any other has a main, or a
 * setUp, of its own. */
static void divide_into_parts(struct test_code *code, bool needs_linking)
{
    const struct test_file *shared = NULL;
    for (struct test_file *file = code->files; file < code->files + code->file_count; file++) {
        bool shares = !needs_linking || (file->framework == FRAMEWORK_CRITERION && !code->exposes);
        file->part = shares && shared ? shared->part : code->part_count++;
        shared = shares ? file : shared;
    }
}

static bool refuse_empty(const struct suite *suite, const struct test_file *file,
                         struct error *error)
{
    return error_input(
        error, "%s has no tests%s. A test is %s", file->path,
        file->path == suite->path ? "; the suite comes first" : "; a helper goes in \"sources\"",
        suite->test_language->has_headers
            ? "Criterion's Test, Unity's RUN_TEST, or a function void test_NAME(void)"
            : "a function test_NAME, or such a method of a unittest.TestCase");
}

/* Names that two files share get their file's in front. */
static bool add_cases(struct suite *suite, struct error *error)
{
    const struct test_code *code = suite->tests;
    SCOPED_MAP(uses);
    for (const struct test_file *file = code->files; file < code->files + code->file_count;
         file++) {
        if (!file->test_count)
            return refuse_empty(suite, file, error);
        for (struct listed_test *test = file->tests; test < file->tests + file->test_count;
             test++) {
            size_t other = 0;
            test->file = file;
            if (map_get(&uses, bytes_of(test->name), &other) && suite->test_language->has_headers &&
                suite->cases[other].listed->file->part == file->part)
                return error_at(error, file->path, file->text, (struct place){test->first_line, 1},
                                "another file has a test of this name too");
            map_set(&uses, bytes_of(test->name), suite->case_count);
            *suite_add_case(suite) = (struct test_case){.name = test->name,
                                                        .listed = test,
                                                        .input = bytes_of(test->request),
                                                        .expected = bytes_of(""),
                                                        .has_expected = !test->is_disabled};
        }
    }
    for (size_t i = 0, last = 0; i < suite->case_count; i++) {
        map_get(&uses, bytes_of(suite->cases[i].listed->name), &last);
        for (size_t turn = 0; last != i && turn < 2; turn++) {
            struct test_case *test = &suite->cases[turn ? last : i];
            struct bytes stem = path_without_extension(test->listed->file->name);
            test->name = arena_printf(&suite->arena, "%.*s/%s", (int)stem.size, stem.data,
                                      test->listed->name);
        }
    }
    return true;
}

/* With its file's name in front, or without. */
static bool matches(const struct test_pattern *pattern, const struct test_case *test)
{
    return same_text(pattern->glob, test->name) || fnmatch(pattern->glob, test->name, 0) == 0 ||
           fnmatch(pattern->glob, test->listed->name, 0) == 0;
}

static bool count_matches(struct suite *suite, struct test_pattern *pattern, struct error *error)
{
    struct suggestion meant = {.typed = pattern->glob};
    for (size_t i = 0; i < suite->case_count; i++) {
        pattern->match_count += matches(pattern, &suite->cases[i]);
        suggestion_offer(&meant, suite->cases[i].name);
    }
    return pattern->match_count ||
           suite_mistake(suite, pattern->model.place,
                         arena_printf(&suite->arena, "no test matches \"%s\"; %s \"%s\"%s",
                                      pattern->glob, meant.best ? "did you mean" : "the first is",
                                      meant.best ? meant.best : suite->cases->name,
                                      meant.best ? "?" : ""),
                         error);
}

static int widest_first(const void *left, const void *right)
{
    const struct test_pattern *a = left, *b = right;
    if (a->match_count != b->match_count)
        return a->match_count > b->match_count ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

/* The pattern that matches fewer tests has the last word, whichever way round they are written. */
static void apply_patterns(const struct suite *suite, struct test_case *test)
{
    for (const struct test_pattern *pattern = suite->test_patterns;
         pattern < suite->test_patterns + suite->test_pattern_count; pattern++) {
        const struct test_case *model = &pattern->model;
        if (!matches(pattern, test))
            continue;
        test->group = model->group ? model->group : test->group;
        test->points = model->has_points ? model->points : test->points;
        test->has_points |= model->has_points;
        test->hint = model->hint ? model->hint : test->hint;
        test->files = model->files.count ? model->files : test->files;
        test->is_hidden =
            pattern->states_hidden ? model->is_hidden : test->is_hidden || model->is_hidden;
    }
}

bool test_cases_add(struct suite *suite, struct error *error)
{
    SCOPED_BUFFER(cause);
    struct place place = {0};
    divide_into_parts(suite->tests, suite->test_language->has_headers);
    if (!add_cases(suite, error))
        return false;
    for (size_t i = 0; i < suite->test_pattern_count; i++)
        if (!count_matches(suite, &suite->test_patterns[i], error))
            return false;
    if (suite->test_pattern_count)
        qsort(suite->test_patterns, suite->test_pattern_count, sizeof *suite->test_patterns,
              widest_first);
    for (size_t i = 0; i < suite->case_count; i++)
        apply_patterns(suite, &suite->cases[i]);
    return points_share(suite, &place, &cause) ||
           suite_mistake(suite, place, buffer_text(&cause), error);
}
