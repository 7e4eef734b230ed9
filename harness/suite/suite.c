#include "harness/suite/suite.h"

#include <ctype.h>
#include <strings.h>

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/suite/yaml_suite.h"

bool suite_load(struct suite *suite, const char *path, struct error *error)
{
    *suite = (struct suite){.limits = limits_default(), .prelude = true};
    suite->path = arena_text(&suite->arena, bytes_of(path));
    if (file_is_folder(path))
        return error_input(error, "%s is a folder; the suite, a YAML file, comes first", path);
    return yaml_read_suite(suite, error);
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
