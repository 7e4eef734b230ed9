#include "judge/suite/suite.h"

#include <ctype.h>
#include <strings.h>
#include <sys/stat.h>

#include "harness/archive/entry.h"
#include "harness/archive/extract.h"
#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/text.h"
#include "judge/suite/folder/pairs.h"
#include "judge/suite/package/package.h"
#include "judge/suite/yaml/suite.h"

static void start_suite(struct suite *suite, const char *path)
{
    *suite = (struct suite){.limits = limits_default(), .prelude = true};
    suite->path = arena_text(&suite->arena, bytes_of(path));
}

static bool read_folder(struct suite *suite, const char *folder, struct error *error)
{
    suite->folder = folder;
    return (package_is_at(folder) ? package_read_suite : pairs_read_suite)(suite, folder, error);
}

static bool is_archive(const char *path)
{
    return !file_is_folder(path) && (entry_is_archive(path) || text_ends_with(path, ".kpp"));
}

const char *suite_shown(const struct suite *suite, struct arena *arena, const char *text)
{
    SCOPED_BUFFER(shown);
    if (!suite->unpacked.path)
        return text;
    buffer_add_replacing(&shown, bytes_of(text), suite->unpacked.path, suite->path);
    return arena_text(arena, buffer_bytes(&shown));
}

/* An interrupt waits for suite_free, which removes the unpacked files. */
static bool read_archive(struct suite *suite, struct error *error)
{
    struct arena *arena = &suite->arena;
    const char *name = path_name(suite->path);
    suite->name =
        arena_text(arena, (struct bytes){name, strlen(name) - strlen(entry_ending(name))});
    if (!scratch_create(&suite->unpacked, arena, error))
        return false;
    interrupt_defer();
    const char *folder = suite->unpacked.path;
    struct words names = {0};
    SCOPED_ERROR(why);
    if (!extract_archive(suite->path, folder, error))
        return false;
    if (folder_children(arena, folder, &names) && names.count == 1 &&
        file_is_folder(path_join(arena, folder, names.items[0])))
        folder = path_join(arena, folder, names.items[0]);
    if (read_folder(suite, folder, &why))
        return true;
    const char *shown = suite_shown(suite, arena, error_text(&why));
    buffer_truncate(&why.text, 0);
    buffer_add_text(&why.text, shown);
    return error_move(error, &why);
}

bool suite_load(struct suite *suite, const char *path, struct error *error)
{
    start_suite(suite, path);
    if (is_archive(path))
        return read_archive(suite, error);
    if (same_text(path_name(path), "problem.yaml") && access(path, F_OK) == 0 &&
        file_is_folder(path_beside(&suite->arena, path, "data/secret")))
        path = suite->path = path_folder(&suite->arena, path);
    if (file_is_folder(path)) {
        const char *whole = path_resolve(&suite->arena, path);
        suite->name = path_name(whole ? whole : path);
        return read_folder(suite, suite->path, error);
    }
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
    if (suite->unpacked.path) {
        scratch_remove(&suite->unpacked);
        interrupt_resume();
    }
    free(suite->cases);
    arena_free(&suite->arena);
    *suite = (struct suite){0};
}

bool suite_mistake(const struct suite *suite, struct place place, const char *cause,
                   struct error *error)
{
    SCOPED_BUFFER(text);
    if (place.line == 0)
        return error_input(error, "%s: %s", suite->path, cause);
    file_read(suite->path, YAML_MOST_BYTES, &text);
    encoding_normalise(&text);
    return error_at(error, suite->path, buffer_bytes(&text), place, cause);
}

void suite_warn(struct suite *suite, const char *format, ...)
{
    SCOPED_BUFFER(text);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    words_add(&suite->arena, &suite->warnings,
              suite_shown(suite, &suite->arena, arena_text(&suite->arena, buffer_bytes(&text))));
}

bool suite_name_file(struct suite *suite, const char *path, struct error *error)
{
    struct stat status;
    words_add(&suite->arena, &suite->named_paths, path);
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return error_input_errno(error, "cannot read %s", path);
    return S_ISREG(status.st_mode) || error_input(error, "%s is not a regular file", path);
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
