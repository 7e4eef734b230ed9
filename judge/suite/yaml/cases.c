/* A suite's `cases`. */
#include "judge/suite/yaml/cases.h"

#include <strings.h>

#include "harness/base/text.h"
#include "judge/suite/comparing.h"
#include "judge/suite/folder/pairs.h"

enum { MOST_MISTAKES = 10 };

const char *const case_keys[CASE_KEY_COUNT] = {
    "name",         "expected", "input", "args",        "exit",          "calls",     "group",
    "points",       "hidden",   "files", "input_file",  "expected_file", "run",       "stderr",
    "output_files", "steps",    "stdio", "ignore_case", "check",         "tolerance", "hint"};

enum {
    KEYS_OF_ANY_KIND = 1 << NAME | 1 << EXPECTED | 1 << GROUP | 1 << POINTS | 1 << HIDDEN |
                       1 << FILES | 1 << CHECK | 1 << TOLERANCE | 1 << HINT
};

static struct words own_keys_of(struct arena *arena, const struct suite *suite)
{
    struct words keys = {0};
    for (size_t key = 0; key < CASE_KEY_COUNT; key++)
        if ((KEYS_OF_ANY_KIND | suite->kind->case_keys) & 1U << key)
            words_add(arena, &keys, case_keys[key]);
    return keys;
}

/* Keys may be typed in any letter case, so "check" still reaches a parameter called Check. */
static bool is_outranked(const struct words *parameters, const char *key)
{
    bool yields = key == case_keys[CHECK] || key == case_keys[TOLERANCE] || key == case_keys[HINT];
    for (size_t i = 0; yields && i < parameters->count; i++)
        if (strcasecmp(parameters->items[i], key) == 0)
            return true;
    return words_contain(parameters, key);
}

bool yaml_sort_case_keys(struct case_reader *reader, const struct node *node, const char *what,
                         const struct words *parameters)
{
    const char *names[MOST_ARGUMENTS + CASE_KEY_COUNT];
    struct words keys = {names, 0};
    for (size_t i = 0; i < parameters->count; i++)
        names[keys.count++] = parameters->items[i];
    for (size_t i = 0; i < reader->own_keys.count; i++)
        if (!is_outranked(parameters, reader->own_keys.items[i]))
            names[keys.count++] = reader->own_keys.items[i];
    if (!yaml_read_keys(reader->file, node, what, &keys, reader->arguments))
        return false;
    memset(reader->found, 0, sizeof reader->found);
    for (size_t i = parameters->count; i < keys.count; i++)
        for (size_t key = 0; key < CASE_KEY_COUNT; key++)
            if (names[i] == case_keys[key])
                reader->found[key] = reader->arguments[i];
    return true;
}

static bool read_name(struct case_reader *reader, struct test_case *test)
{
    const struct node *node = reader->found[NAME];
    struct bytes name = {0};
    if (!yaml_read_text(reader->file, node, "\"name\"", &name))
        return false;
    name = text_trim(name);
    struct arena *arena = reader->arena;
    test->name =
        name.size ? arena_text(arena, name) : arena_printf(arena, "%zu", reader->position + 1);
    size_t line = 0;
    if (map_get(&reader->lines_by_name, bytes_of(test->name), &line))
        return yaml_mistake(reader->file, node ? node->place : test->place,
                            "the case on line %zu is also called \"%.80s\"%s", line, test->name,
                            name.size ? "" : ", which is this one's position");
    map_set(&reader->lines_by_name, bytes_of(test->name), test->place.line);
    return true;
}

static bool read_standing(struct case_reader *reader, struct test_case *test)
{
    const struct node **found = reader->found;
    test->has_points = found[POINTS];
    if ((found[GROUP] && reader->implies_groups &&
         !yaml_imply_group(reader->file, reader->whole->suite, found[GROUP])) ||
        (found[GROUP] &&
         !yaml_read_membership(reader->file, reader->suite, found[GROUP], &test->group)) ||
        !yaml_read_points(reader->file, found[POINTS], &test->points))
        return false;
    test->is_hidden = test->group && reader->suite->groups[test->group - 1].is_hidden;
    return yaml_read_bool(reader->file, found[HIDDEN], "\"hidden\"", &test->is_hidden) &&
           yaml_read_files(reader->whole, found[FILES], &test->files);
}

static bool read_rules(struct case_reader *reader, struct test_case *test)
{
    const struct node **found = reader->found;
    if (!found[CHECK] && !found[TOLERANCE] && !found[IGNORE_CASE])
        return true;
    enum check inherited = comparing_rules(reader->suite, test).check;
    struct rule_changes *changes = arena_allocate(reader->arena, 1, sizeof *changes);
    test->rule_changes = changes;
    return yaml_read_rules(reader->whole,
                           (struct rule_nodes){found[CHECK], found[TOLERANCE], found[IGNORE_CASE]},
                           inherited, changes);
}

static bool read_hint(struct case_reader *reader, struct test_case *test)
{
    struct bytes hint = bytes_of("");
    if (!yaml_read_text(reader->file, reader->found[HINT], "\"hint\"", &hint))
        return false;
    hint = text_trim(hint);
    test->hint = hint.size ? arena_text(reader->arena, hint) : NULL;
    return true;
}

bool yaml_read_common_keys(struct case_reader *reader, struct test_case *test)
{
    const struct node **found = reader->found;
    test->has_expected = found[EXPECTED] || found[EXPECTED_FILE];
    if (reader->whole)
        return read_name(reader, test) && read_standing(reader, test) && read_rules(reader, test) &&
               read_hint(reader, test);
    static const enum case_key refused[] = {FILES, CHECK, TOLERANCE, HINT};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (found[refused[i]])
            return error_input(reader->file->error, "%s may not have \"%s\"", reader->file->path,
                               case_keys[refused[i]]);
    return true;
}

static bool read_case(struct case_reader *reader, const struct node *node, struct test_case *test)
{
    test->place = node->place;
    reader->latest_tree = NULL;
    return reader->suite->kind->read_case(reader, node, test);
}

/* A path, or {folder: PATH} with what all its cases have in common. */
static bool read_folder(struct case_reader *reader, const struct node *node, bool is_alone)
{
    static const char *const keys[] = {"folder", "group", "points", "hidden"};
    const struct node *found[COUNT_OF(keys)] = {node};
    struct suite *suite = reader->whole->suite;
    struct test_case model = {0};
    const char *folder = NULL;
    SCOPED_ERROR(why);
    if (node->shape == NODE_MAPPING &&
        !yaml_read_keys(reader->file, node, "a folder of cases", KEYS(keys), found))
        return false;
    memset(reader->found, 0, sizeof reader->found);
    memcpy(&reader->found[GROUP], &found[1], 3 * sizeof(const struct node *));
    if (!yaml_read_path(reader->whole, found[0], "a folder of cases", &folder) ||
        !read_standing(reader, &model))
        return false;
    size_t first = suite->case_count;
    const char *whole = path_resolve(&suite->arena, folder);
    if (!pairs_add_cases(suite, folder, is_alone || !whole ? "" : path_name(whole), &model, &why))
        return yaml_mistake(reader->file, found[0]->place, "%s", error_text(&why));
    for (size_t i = first, line = 0; i < suite->case_count; i++) {
        struct bytes name = bytes_of(suite->cases[i].name);
        if (map_get(&reader->lines_by_name, name, &line))
            return yaml_mistake(reader->file, node->place,
                                "a case from line %zu is also called \"%.80s\"", line, name.data);
        map_set(&reader->lines_by_name, name, node->place.line);
    }
    return true;
}

static bool names_folder(const struct suite *suite, const struct node *node)
{
    return suite->kind->takes_folders &&
           (node->shape == NODE_SCALAR ? !node_is_null(node) : yaml_find(node, "folder") != NULL);
}

bool yaml_read_cases(struct suite_reader *suite_reader, const struct node *node)
{
    struct case_reader reader = {.file = suite_reader->file,
                                 .suite = suite_reader->suite,
                                 .arena = &suite_reader->suite->arena,
                                 .whole = suite_reader,
                                 .implies_groups = suite_reader->suite->group_count == 0};
    const struct node one_folder = {.shape = NODE_LIST, .count = 1, .items = node};
    if (names_folder(reader.suite, node))
        node = &one_folder;
    if (node->shape != NODE_LIST)
        return yaml_wrong_kind(reader.file, node, "\"cases\"",
                               "a list, with a \"- \" before each case");
    if (node->count == 0)
        return yaml_mistake(reader.file, node->place, "the suite needs at least one case");
    if (node->count > SUITE_MOST_CASES)
        return yaml_mistake(reader.file, node->place, "a suite may have at most 10 million cases");
    struct suite *suite = suite_reader->suite;
    reader.own_keys = own_keys_of(&reader.file->arena, suite);
    size_t mistakes = 0;
    for (size_t i = 0; i < node->count && mistakes < MOST_MISTAKES; i++) {
        reader.position = i;
        mistakes += names_folder(reader.suite, &node->items[i])
                        ? !read_folder(&reader, &node->items[i], node->count == 1)
                        : !read_case(&reader, &node->items[i], suite_add_case(suite));
        arena_free(&reader.values);
    }
    for (size_t i = 0; suite_is_checked(reader.suite) && i < reader.suite->case_count; i++)
        suite->cases[i].is_left_to_checker = !reader.suite->reference;
    map_free(&reader.lines_by_name);

    return mistakes == 0;
}

bool yaml_read_lone_case(const struct suite *suite, const char *origin, struct bytes text,
                         struct arena *arena, struct test_case *test, struct error *error)
{
    SCOPED(yaml_unload) struct yaml_file file;
    if (!yaml_load_text(&file, origin, text, error))
        return false;
    if (!file.root)
        return error_input(error, "%s is empty", origin);
    struct case_reader reader = {.file = &file,
                                 .suite = suite,
                                 .arena = arena,
                                 .implies_groups = true,
                                 .own_keys = own_keys_of(&file.arena, suite)};
    struct place place = test->place;
    bool is_read = read_case(&reader, file.root, test);
    test->place = place;
    arena_free(&reader.values);
    return is_read;
}
