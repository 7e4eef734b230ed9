/* A suite's `cases`. */
#include "harness/base/files.h"
#include "harness/base/text.h"
#include "judge/suite/folder/pairs.h"
#include "judge/suite/yaml/case_reader.h"

enum { MOST_MISTAKES = 10, MOST_ARGUMENT_BYTES = 1024 * 1024 };
const char *const case_keys[CASE_KEY_COUNT] = {"name",   "expected", "input",      "args",
                                               "exit",   "calls",    "group",      "points",
                                               "hidden", "files",    "input_file", "expected_file"};

enum {
    KEYS_OF_ANY_KIND =
        1 << NAME | 1 << EXPECTED | 1 << GROUP | 1 << POINTS | 1 << HIDDEN | 1 << FILES
};

static const unsigned keys_of_kind[] = {
    [SUITE_PROGRAM] = KEYS_OF_ANY_KIND | 1 << INPUT | 1 << ARGS | 1 << EXIT | 1 << INPUT_FILE |
                      1 << EXPECTED_FILE,
    [SUITE_FUNCTION] = KEYS_OF_ANY_KIND | 1 << INPUT,
    [SUITE_DESIGN] = KEYS_OF_ANY_KIND | 1 << CALLS | 1 << ARGS,
};

static void list_keys(struct case_reader *reader)
{
    const struct suite *suite = reader->suite;
    struct arena *arena = &reader->key_lists;
    arena_free(arena);
    reader->parameters = reader->own_keys = reader->keys = reader->call_names = (struct words){0};
    for (unsigned slot = 1; suite->kind == SUITE_FUNCTION &&
                            slot <= suite->functions[reader->function].signature.argument_count;
         slot++)
        words_add(arena, &reader->parameters,
                  suite->functions[reader->function].signature.slots[slot].name);
    words_add_all(arena, &reader->keys, &reader->parameters);
    for (size_t key = 0; key < CASE_KEY_COUNT; key++) {
        if (!(keys_of_kind[suite->kind] & 1U << key))
            continue;
        words_add(arena, &reader->own_keys, case_keys[key]);
        if (!words_contain(&reader->keys, case_keys[key]))
            words_add(arena, &reader->keys, case_keys[key]);
    }
    for (size_t i = 0; suite->kind == SUITE_DESIGN && i < suite->function_count; i++)
        words_add(arena, &reader->call_names, suite_call_name(arena, suite, i));
}

static bool refuse_typed_size(struct case_reader *reader, const struct node *mapping)
{
    const struct signature *signature = &reader->suite->functions[reader->function].signature;
    for (size_t i = 0; i < signature->prototype.parameter_count; i++) {
        const char *name = signature->prototype.parameters[i].name;
        const struct node *typed = signature->roles[i].level ? yaml_find(mapping, name) : NULL;
        if (typed && !words_contain(&reader->own_keys, name))
            return yaml_mistake(reader->file, typed[-1].place,
                                "\"%s\" follows from the data, so a case does not give it", name);
    }
    return true;
}

/* A key such as "points" that names a parameter is the argument, so a case cannot also use it. */
static bool refuse_double_meaning(struct case_reader *reader, const struct node *node)
{
    for (size_t i = 0; node->shape == NODE_MAPPING && i < node->count; i += 2) {
        const struct node *key = &node->items[i], *value = key + 1;
        if (key->shape != NODE_SCALAR || !words_contain(&reader->own_keys, key->text) ||
            !words_contain(&reader->parameters, key->text))
            continue;
        if (yaml_find(node, key->text) != value ||
            (same_text(key->text, "group") && !reader->implies_groups &&
             value->shape == NODE_SCALAR && suite_group_named(reader->suite, value->text)))
            return yaml_mistake(
                reader->file, key->place,
                "\"%s\" is also a parameter; to tell them apart, put the arguments under \"input\"",
                key->text);
    }
    return true;
}

/* Sorts a case's entries into `found` and `arguments`. */
static bool sort_keys(struct case_reader *reader, const struct node *node)
{
    bool is_function = reader->suite->kind == SUITE_FUNCTION;
    const struct node *input = is_function ? yaml_find(node, "input") : NULL;
    bool is_nested =
        input && (input->shape == NODE_MAPPING || !words_contain(&reader->parameters, "input"));
    const struct words *keys = is_nested ? &reader->own_keys : &reader->keys;
    const struct node *entries[MOST_ARGUMENTS + CASE_KEY_COUNT];
    if ((is_function && !refuse_typed_size(reader, is_nested ? input : node)) ||
        (!is_nested && !refuse_double_meaning(reader, node)) ||
        !yaml_read_keys(reader->file, node,
                        is_nested ? "a case whose arguments are under \"input\"" : "a case", keys,
                        entries))
        return false;
    memcpy(reader->arguments, entries, keys->count * sizeof(const struct node *));
    memset(reader->found, 0, sizeof reader->found);
    for (size_t i = is_nested ? 0 : reader->parameters.count; i < keys->count; i++)
        for (size_t key = 0; key < CASE_KEY_COUNT; key++)
            if (keys->items[i] == case_keys[key])
                reader->found[key] = entries[i];
    return !is_nested ||
           yaml_read_keys(reader->file, input, "\"input\"", &reader->parameters, reader->arguments);
}

static bool read_name(struct case_reader *reader, size_t position, struct test_case *test)
{
    const struct node *node = reader->found[NAME];
    struct bytes name = {0};
    if (node && !yaml_read_text(reader->file, node, "\"name\"", &name))
        return false;
    name = text_trim(name);
    struct arena *arena = &reader->suite->arena;
    test->name = name.size ? arena_text(arena, name) : arena_printf(arena, "%zu", position + 1);
    size_t line = 0;
    if (map_get(&reader->lines_by_name, bytes_of(test->name), &line))
        return yaml_mistake(reader->file, node ? node->place : test->place,
                            "the case on line %zu is also called \"%.80s\"%s", line, test->name,
                            name.size ? "" : ", which is this one's position");
    map_set(&reader->lines_by_name, bytes_of(test->name), test->place.line);
    return true;
}

static bool read_case_file(struct case_reader *reader, enum case_key key, enum case_key rival,
                           const char **path)
{
    const struct node *node = reader->found[key];
    SCOPED_ERROR(why);
    if (node && reader->found[rival])
        return yaml_mistake(reader->file, node[-1].place, "a case has \"%s\" or \"%s\", not both",
                            case_keys[rival], case_keys[key]);
    return !node || (yaml_read_path(reader->whole, node, "a file", path) &&
                     (suite_name_file(reader->suite, *path, &why) ||
                      yaml_mistake(reader->file, node->place, "%s", error_text(&why))));
}

static bool read_program_case(struct case_reader *reader, struct test_case *test)
{
    struct yaml_file *file = reader->file;
    struct arena *arena = &reader->suite->arena;
    const struct node **found = reader->found;
    uint64_t status = 0, argument_bytes = 0;
    if ((found[INPUT] && !yaml_read_text(file, found[INPUT], "\"input\"", &test->input)) ||
        (found[EXPECTED] &&
         !yaml_read_text(file, found[EXPECTED], "\"expected\"", &test->expected)) ||
        (found[ARGS] && !yaml_read_words(file, found[ARGS], "\"args\"", arena, &test->arguments)) ||
        (found[EXIT] && !yaml_read_count(file, found[EXIT], "\"exit\"", 255, &status)))
        return false;
    for (size_t i = 0; i < test->arguments.count; i++)
        argument_bytes += strlen(test->arguments.items[i]) + 1 + sizeof(char *);
    if (found[ARGS] && argument_bytes > MOST_ARGUMENT_BYTES)
        return yaml_mistake(file, found[ARGS]->place, "\"args\" is larger than the limit of 1 MiB");
    test->input = arena_bytes(arena, test->input);
    test->expected = arena_bytes(arena, test->expected);
    test->exit_status = (int)status;
    test->has_exit_status = found[EXIT];
    return read_case_file(reader, INPUT_FILE, INPUT, &test->input_path) &&
           read_case_file(reader, EXPECTED_FILE, EXPECTED, &test->expected_path);
}

/* A case's group decides which function it calls, and so which keys it may have. */
static bool choose_function(struct case_reader *reader, const struct node *node)
{
    const struct suite *suite = reader->suite;
    const struct node *name = yaml_find(node, "group");
    size_t group = name && name->shape == NODE_SCALAR ? suite_group_named(suite, name->text) : 0;
    bool has_own = group && suite->groups[group - 1].has_function;
    size_t function = has_own ? suite->groups[group - 1].function : 0;
    if (function != reader->function) {
        reader->function = function;
        list_keys(reader);
    }
    if (name && !group && !reader->implies_groups && suite->function_count > 1 &&
        suite->kind == SUITE_FUNCTION && !words_contain(&reader->parameters, "group"))
        return yaml_read_membership(reader->file, suite, name, &group);
    return has_own || !suite->calls_only_by_group ||
           yaml_mistake(reader->file, node->place,
                        "the suite has no \"function\", so this case needs a group that has one");
}

static bool read_standing(struct case_reader *reader, struct test_case *test)
{
    const struct node **found = reader->found;
    bool is_hidden = false;
    test->has_points = found[POINTS];
    if ((found[GROUP] && reader->implies_groups &&
         !yaml_imply_group(reader->file, reader->suite, found[GROUP])) ||
        (found[GROUP] &&
         !yaml_read_membership(reader->file, reader->suite, found[GROUP], &test->group)) ||
        (found[POINTS] && !yaml_read_points(reader->file, found[POINTS], &test->points)) ||
        (found[HIDDEN] && !yaml_read_bool(reader->file, found[HIDDEN], "\"hidden\"", &is_hidden)))
        return false;
    test->is_hidden =
        found[HIDDEN] ? is_hidden : test->group && reader->suite->groups[test->group - 1].is_hidden;
    return !found[FILES] || yaml_read_files(reader->whole, found[FILES], &test->files);
}

static bool read_case(struct case_reader *reader, const struct node *node, size_t position)
{
    struct suite *suite = reader->suite;
    struct test_case *test = suite_add_case(suite);
    test->place = node->place;
    reader->latest_tree = NULL;
    if (!choose_function(reader, node) || !sort_keys(reader, node) ||
        !read_name(reader, position, test) || !read_standing(reader, test))
        return false;
    test->has_expected = reader->found[EXPECTED] || reader->found[EXPECTED_FILE];
    return (suite->kind == SUITE_PROGRAM ? read_program_case : yaml_read_calls)(reader, test);
}

/* A path, or {folder: PATH} with what all its cases have in common. */
static bool read_folder(struct case_reader *reader, const struct node *node, bool is_alone)
{
    static const char *const keys[] = {"folder", "group", "points", "hidden"};
    const struct node *found[COUNT_OF(keys)] = {node};
    struct suite *suite = reader->suite;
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
    return suite->kind == SUITE_PROGRAM &&
           (node->shape == NODE_SCALAR ? !node_is_null(node) : yaml_find(node, "folder") != NULL);
}

bool yaml_read_cases(struct suite_reader *suite_reader, const struct node *node)
{
    struct case_reader reader = {.file = suite_reader->file,
                                 .suite = suite_reader->suite,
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
    list_keys(&reader);
    size_t mistakes = 0;
    for (size_t i = 0; i < node->count && mistakes < MOST_MISTAKES; i++) {
        mistakes += names_folder(reader.suite, &node->items[i])
                        ? !read_folder(&reader, &node->items[i], node->count == 1)
                        : !read_case(&reader, &node->items[i], i);
        arena_free(&reader.values);
    }
    for (size_t i = 0; suite_is_checked(reader.suite) && i < reader.suite->case_count; i++)
        reader.suite->cases[i].is_left_to_checker = !reader.suite->reference;
    map_free(&reader.lines_by_name);
    arena_free(&reader.key_lists);
    return mistakes == 0;
}
