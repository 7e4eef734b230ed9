#include "harness/suite/suite.h"

#include <ctype.h>
#include <strings.h>

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/suite/yaml_suite.h"

static void start_suite(struct suite *suite, const char *path)
{
    *suite = (struct suite){.limits = limits_default(), .prelude = true};
    suite->path = arena_text(&suite->arena, bytes_of(path));
}

bool suite_load(struct suite *suite, const char *path, struct error *error)
{
    start_suite(suite, path);
    if (file_is_folder(path))
        return error_input(error, "%s is a folder; the suite, a YAML file, comes first", path);
    SCOPED(yaml_unload) struct yaml_file file;
    return yaml_load(&file, suite->path, error) && yaml_read_suite(suite, &file);
}

bool suite_load_text(struct suite *suite, const char *path, struct bytes text, struct error *error)
{
    start_suite(suite, path);
    SCOPED(yaml_unload) struct yaml_file file;
    return yaml_load_text(&file, suite->path, text, error) && yaml_read_suite(suite, &file);
}

bool suite_read_case(const struct suite *suite, const char *origin, struct bytes text,
                     struct arena *arena, struct test_case *test, struct error *error)
{
    SCOPED(yaml_unload) struct yaml_file file;
    SCOPED(suite_free)
    struct suite holder = {.kind = suite->kind,
                           .functions = suite->functions,
                           .function_count = suite->function_count};
    if (!yaml_load_text(&file, origin, text, error))
        return false;
    if (!file.root)
        return error_input(error, "%s is empty", origin);
    const struct node cases = {.shape = NODE_LIST, .count = 1, .items = file.root};
    SCOPED(suite_reader_free) struct suite_reader reader = {.file = &file, .suite = &holder};
    if (yaml_find(file.root, "files") &&
        !(suite->kind == SUITE_FUNCTION &&
          signature_slot_named(&suite->functions->signature, "files")))
        return error_input(error, "%s may not have \"files\"", origin);
    if (!yaml_read_cases(&reader, &cases))
        return false;
    test->input = arena_bytes(arena, holder.cases->input);
    test->expected = arena_bytes(arena, holder.cases->expected);
    test->has_expected = holder.cases->has_expected;
    return true;
}

void suite_free(struct suite *suite)
{
    free(suite->cases);
    arena_free(&suite->arena);
    *suite = (struct suite){0};
}

bool suite_mistake(const struct suite *suite, struct place place, const char *cause,
                   struct error *error)
{
    SCOPED_BUFFER(text);
    file_read(suite->path, YAML_MOST_BYTES, &text);
    encoding_normalise(&text);
    return error_at(error, suite->path, buffer_bytes(&text), place, cause);
}

size_t suite_group_named(const struct suite *suite, const char *name)
{
    for (size_t i = 0; i < suite->group_count; i++)
        if (same_text(suite->groups[i].name, name))
            return i + 1;
    return 0;
}

struct test_case *suite_add_case(struct suite *suite)
{
    suite->cases = must_grow(suite->cases, suite->case_count, sizeof *suite->cases);
    suite->cases[suite->case_count] = (struct test_case){0};
    return &suite->cases[suite->case_count++];
}

struct value suite_new_call(struct arena *arena, const struct suite *suite, size_t function)
{
    const struct signature *signature = &suite->functions[function].signature;
    struct value call = value_list(arena, 2 + signature->argument_count - signature->first_typed);
    call.items[0] = value_integer((int64_t)function);
    return call;
}

const char *suite_call_name(struct arena *arena, const struct suite *suite, size_t function)
{
    const char *name = suite->functions[function].signature.prototype.name;
    if (suite->kind != SUITE_DESIGN)
        return name;
    const char *object = suite->functions[0].signature.prototype.result.name;
    size_t prefix = strlen(object);
    if (function == 0)
        return object;
    if (strncasecmp(name, object, prefix) != 0 || !name[prefix])
        return name;
    char *method = arena_text(arena, bytes_of(name + prefix + (name[prefix] == '_')));
    method[0] = (char)tolower((unsigned char)method[0]);
    return method;
}

struct bytes suite_encode(struct arena *arena, const struct value *value)
{
    SCOPED_BUFFER(wire);
    value_encode(&wire, value);
    return arena_bytes(arena, buffer_bytes(&wire));
}
