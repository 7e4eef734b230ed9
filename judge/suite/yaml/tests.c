/* A suite's `tests`, and the patterns that are its `cases`. */
#include "harness/base/text.h"
#include "judge/suite/code/files.h"
#include "judge/suite/yaml/suite.h"

enum { MOST_PATTERNS = 10000 };

YAML_KEYS(pattern_keys, test, group, points, hidden, hint, files);

static const char *path_of(const struct suite_reader *reader, struct bytes content)
{
    const struct words *paths = &reader->suite->named_paths;
    for (size_t i = 0, at = 0; i < paths->count; i++)
        if (map_get(&reader->files_by_path, bytes_of(paths->items[i]), &at) &&
            reader->contents[at].data == content.data)
            return paths->items[i];
    return NULL;
}

/* A test file may lie in a folder of `sources` too. */
static void take_out_of_sources(struct suite *suite, struct bytes content)
{
    const struct named_files all = suite->sources;
    suite->sources = (struct named_files){0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].content.data != content.data)
            named_files_add(&suite->arena, &suite->sources, all.items[i]);
}

bool yaml_read_tests(struct suite_reader *reader, const struct suite_keys *found)
{
    struct suite *suite = reader->suite;
    struct yaml_file *file = reader->file;
    const struct node *const refused[] = {
        found->function, found->functions, found->sizes,     found->result,      found->node,
        found->check,    found->tolerance, found->checker,   found->constraints, found->interactor,
        found->run,      found->random,    found->generator, found->ignore_case, found->stdio};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (refused[i])
            return yaml_mistake(file, refused[i][-1].place,
                                "\"%s\" does not go with \"tests\", which call and check for "
                                "themselves",
                                refused[i][-1].text);
    for (size_t i = 0; i < suite->sources.count; i++)
        if (text_matches_any(suite->sources.items[i].name, "*.so *.so.[0-9]*"))
            return yaml_mistake(file, found->sources->place,
                                "%s is a shared library, which is not supported; give a .a or a .o",
                                suite->sources.items[i].name);
    struct named_files files = {0};
    SCOPED_ERROR(why);
    if (!yaml_read_files(reader, found->tests, &files))
        return false;
    if (!files.count)
        return yaml_wrong_kind(file, found->tests, "\"tests\"",
                               "a file of tests, or a list of them");
    for (size_t i = 0; i < files.count; i++)
        take_out_of_sources(suite, files.items[i].content);
    for (size_t i = 0; i < files.count; i++)
        if (!test_files_add(suite, files.items[i], path_of(reader, files.items[i].content), &why))
            return yaml_mistake(file, found->tests->place, "%s", error_text(&why));
    if (!yaml_read_bool(file, found->run_ignored, "\"run_ignored\"", &suite->tests->runs_ignored) ||
        !yaml_read_bool(file, found->exposes, "\"exposes\"", &suite->tests->exposes))
        return false;
    return !suite->tests->exposes || suite->test_language->has_headers ||
           yaml_mistake(file, found->exposes[-1].place, "\"exposes\" is for tests in C or C++");
}

static bool read_pattern(struct suite_reader *reader, const struct node *node, bool implies_groups,
                         struct test_pattern *pattern)
{
    struct suite *suite = reader->suite;
    struct yaml_file *file = reader->file;
    struct test_case *model = &pattern->model;
    struct pattern_keys found;
    struct bytes glob, hint = bytes_of("");
    if (!yaml_read_members(file, node, "a case of a suite with \"tests\"", pattern_keys_names,
                           &found))
        return false;
    if (!found.test)
        return yaml_mistake(file, node->place,
                            "this needs \"test\", a name or a pattern such as \"edges/*\"");
    if (!yaml_read_text(file, found.test, "\"test\"", &glob) ||
        !yaml_read_text(file, found.hint, "\"hint\"", &hint) ||
        (found.group && implies_groups && !yaml_imply_group(file, suite, found.group)) ||
        (found.group && !yaml_read_membership(file, suite, found.group, &model->group)))
        return false;
    pattern->glob = arena_text(&suite->arena, text_trim(glob));
    pattern->states_hidden = found.hidden;
    model->place = found.test->place;
    model->has_points = found.points;
    model->hint = text_trim(hint).size ? arena_text(&suite->arena, text_trim(hint)) : NULL;
    model->is_hidden = model->group && suite->groups[model->group - 1].is_hidden;
    return yaml_read_points(file, found.points, &model->points) &&
           yaml_read_bool(file, found.hidden, "\"hidden\"", &model->is_hidden) &&
           yaml_read_files(reader, found.files, &model->files);
}

bool yaml_read_test_patterns(struct suite_reader *reader, const struct node *node)
{
    struct suite *suite = reader->suite;
    bool implies_groups = suite->group_count == 0;
    if (node->shape != NODE_LIST || node->count > MOST_PATTERNS)
        return yaml_wrong_kind(reader->file, node, "\"cases\"",
                               "a list of up to 10000, such as [{test: \"edges/*\", points: 2}]");
    suite->test_patterns = arena_allocate(&suite->arena, node->count, sizeof *suite->test_patterns);
    for (size_t i = 0; i < node->count; i++) {
        suite->test_patterns[i].position = suite->test_pattern_count++;
        if (!read_pattern(reader, &node->items[i], implies_groups, &suite->test_patterns[i]))
            return false;
    }
    return true;
}
