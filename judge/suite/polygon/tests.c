/* A Polygon package's tests. A standard package has only those that were typed, and no answers. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/suite/polygon/polygon.h"

static const struct case_settings *settings_for(const struct polygon *polygon,
                                                const struct element *test)
{
    const struct suite *suite = polygon->suite;
    struct arena *arena = polygon->arena;
    const char *testset = xml_attribute(test, "testset"), *group = xml_attribute(test, "group");
    struct words arguments = {0};
    words_add(arena, &arguments, "--testset");
    words_add(arena, &arguments, *testset ? testset : xml_attribute(polygon->testset, "name"));
    if (*group) {
        words_add(arena, &arguments, "--group");
        words_add(arena, &arguments, group);
    }
    struct words *each = arena_allocate(arena, suite->input_validators.count, sizeof *each);
    for (size_t i = 0; i < suite->input_validators.count; i++)
        each[i] = arguments;
    const struct case_settings settings = {.rules = suite->rules,
                                           .checker_arguments =
                                               arena_allocate(arena, 1, sizeof *each),
                                           .validator_arguments = each};
    return arena_copy(arena, &settings, 1, sizeof settings);
}

/* Only those that are needed are read, as a package may have dozens. */
static bool find_generator(struct polygon *polygon, const struct element *test, const char *name,
                           size_t *position)
{
    struct programs *generators = &polygon->suite->generators;
    const struct bytes wanted =
        text_ends_with(name, ".exe") ? path_without_extension(name) : bytes_of(name);
    for (*position = 0; *position < generators->count; ++*position)
        if (bytes_are(wanted, polygon->generator_names.items[*position]))
            return true;
    FOR_EACH_ELEMENT (executable, polygon->problem, "files/executables/executable") {
        const char *source = path_name(xml_attribute(xml_find(executable, "source"), "path"));
        struct program generator = {0};
        if (!bytes_equal(path_without_extension(source), wanted) && !bytes_are(wanted, source))
            continue;
        if (!polygon_read_program(polygon, executable, &generator))
            return false;
        programs_add(polygon->arena, generators, &generator);
        words_add(polygon->arena, &polygon->generator_names, arena_text(polygon->arena, wanted));
        return generator.language ||
               polygon_mistake(polygon, test,
                               "the generator %s is not in a language that is supported; a full "
                               "package has the tests ready",
                               source);
    }
    return polygon_mistake(polygon, test, "no <executable> is called \"%s\"", name);
}

static bool read_recipe(struct polygon *polygon, const struct element *element,
                        struct test_case *test)
{
    struct input_recipe *recipe = arena_allocate(polygon->arena, 1, sizeof *recipe);
    const char *file = xml_attribute(element, "from-file");
    struct words command = {0};
    words_add_split(polygon->arena, &command, xml_attribute(element, "cmd"));
    if (!command.count)
        return polygon_mistake(polygon, element,
                               "the input %s is missing, and the test has no command to make it",
                               test->input_path);
    recipe->arguments = (struct words){command.items + 1, command.count - 1};
    recipe->file = *file ? file : NULL;
    test->recipe = recipe;
    return find_generator(polygon, element, command.items[0], &recipe->generator);
}

static bool read_test(struct polygon *polygon, const struct element *element)
{
    struct suite *suite = polygon->suite;
    size_t number = suite->case_count + 1;
    const char *input = polygon_numbered(polygon, polygon->testset, "input-path-pattern", number),
               *answer = input ? polygon_numbered(polygon, polygon->testset, "answer-path-pattern",
                                                  number)
                               : NULL,
               *points = xml_attribute(element, "points");
    if (!answer)
        return false;
    char *end = NULL;
    struct test_case *test = suite_add_case(suite);
    *test = (struct test_case){.name = arena_printf(polygon->arena, "%zu", number),
                               .input_path = input,
                               .expected_path = file_is_regular(answer) ? answer : NULL,
                               .settings = settings_for(polygon, element),
                               .points = strtod(points, &end),
                               .is_hidden = !same_text(xml_attribute(element, "sample"), "true"),
                               .has_expected = true};
    words_add(polygon->arena, &polygon->case_groups, xml_attribute(element, "group"));
    if (*end || !(test->points >= 0 && test->points <= 1e9))
        return polygon_mistake(polygon, element,
                               "points should be a number from 0 to 10^9, not \"%.40s\"", points);
    return (file_is_regular(input) ? suite_name_file(suite, input, polygon->error)
                                   : read_recipe(polygon, element, test)) &&
           (!test->expected_path || suite_name_file(suite, answer, polygon->error));
}

bool polygon_read_tests(struct polygon *polygon)
{
    const struct suite *suite = polygon->suite;
    size_t stated = strtoul(xml_text(polygon->testset, "test-count"), NULL, 10);
    bool lists_tests = xml_find(polygon->testset, "tests/test");
    FOR_EACH_ELEMENT (test, polygon->testset, "tests/test")
        if (!read_test(polygon, test))
            return false;
    while (!lists_tests && suite->case_count < stated)
        if (!read_test(polygon, polygon->testset))
            return false;
    if (stated && stated != suite->case_count)
        return polygon_mistake(polygon, polygon->testset,
                               "<test-count> is %zu, but %zu tests are listed", stated,
                               suite->case_count);
    return suite->case_count || polygon_mistake(polygon, polygon->testset, "there are no tests");
}

static bool is_there(const struct polygon *polygon, const char *path)
{
    if (!file_is_regular(path))
        suite_warn(polygon->suite, "%s is missing, so that self-test is left out", path);
    return file_is_regular(path);
}

static bool read_checker_tests(struct polygon *polygon)
{
    const struct element *testset = xml_find(polygon->problem, "assets/checker/testset");
    size_t number = 0;
    FOR_EACH_ELEMENT (each, testset, "tests/test") {
        const char *verdict = xml_attribute(each, "verdict"),
                   *output = polygon_numbered(polygon, testset, "output-path-pattern", ++number);
        const struct test_case test = {
            .input_path = polygon_numbered(polygon, testset, "input-path-pattern", number),
            .expected_path = polygon_numbered(polygon, testset, "answer-path-pattern", number),
            .settings = settings_for(polygon, each),
            .score_use = SCORE_IGNORED,
            .has_expected = true};
        if (polygon->error->count)
            return false;
        if (text_is_one_of(bytes_of(verdict), "ok wrong-answer presentation-error") &&
            is_there(polygon, output))
            suite_add_trial_output(polygon->suite, &test, output,
                                   text_is_one_of(bytes_of(verdict), "ok"));
    }
    return true;
}

bool polygon_read_self_tests(struct polygon *polygon)
{
    const struct element *testset =
        xml_find(polygon->problem, "assets/validators/validator/testset");
    size_t number = 0;
    FOR_EACH_ELEMENT (each, testset, "tests/test") {
        const struct test_case test = {
            .input_path = polygon_numbered(polygon, testset, "input-path-pattern", ++number),
            .settings = settings_for(polygon, each),
            .is_valid_input = same_text(xml_attribute(each, "verdict"), "valid")};
        if (!test.input_path)
            return false;
        if (is_there(polygon, test.input_path))
            suite_add_trial_input(polygon->suite, &test);
    }
    return read_checker_tests(polygon);
}
