#include "judge/suite/suite.h"

#include <sys/stat.h>

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/interrupt.h"
#include "harness/base/path.h"
#include "harness/language/table.h"

void suite_init(struct suite *suite, const char *path)
{
    *suite = (struct suite){.limits = limits_default(), .prelude = true, .checker_noun = "checker"};
    suite->path = arena_text(&suite->arena, bytes_of(path));
}

const char *suite_shown(const struct suite *suite, struct arena *arena, const char *text)
{
    SCOPED_BUFFER(shown);
    if (!suite->unpacked.path)
        return text;
    buffer_add_replacing(&shown, bytes_of(text), suite->unpacked.path, suite->path);
    return arena_text(arena, buffer_bytes(&shown));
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
    file_read(suite->path, SUITE_MOST_BYTES, &text);
    encoding_normalise(&text);
    return error_at(error, suite->path, buffer_bytes(&text), place, cause);
}

void suite_warn(struct suite *suite, const char *format, ...)
{
    SCOPED_BUFFER(text);
    BUFFER_ADD_FORMATTED(&text, format);
    const char *shown =
        suite_shown(suite, &suite->arena, arena_text(&suite->arena, buffer_bytes(&text)));
    struct words *warnings = &suite->warnings;
    /* A folder's settings are read again for each of its cases. */
    if (!warnings->count || !same_text(warnings->items[warnings->count - 1], shown))
        words_add(&suite->arena, warnings, shown);
}

bool suite_name_file(struct suite *suite, const char *path, struct error *error)
{
    struct stat status;
    words_add(&suite->arena, &suite->named_paths, path);
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return error_input_errno(error, "cannot read %s", path);
    return S_ISREG(status.st_mode) || error_input(error, "%s is not a regular file", path);
}

bool suite_shares(const struct suite *suite, const char *resolved_path)
{
    for (size_t i = 0; i < suite->shared_folders.count; i++)
        if (path_is_within(resolved_path, suite->shared_folders.items[i]))
            return true;
    return false;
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

void suite_add_trial_input(struct suite *suite, const struct test_case *test)
{
    suite->trial_inputs =
        arena_grow(&suite->arena, suite->trial_inputs, suite->trial_input_count, sizeof *test);
    suite->trial_inputs[suite->trial_input_count++] = *test;
}

void suite_add_trial_output(struct suite *suite, const struct test_case *test, const char *path,
                            bool is_valid)
{
    suite->trial_outputs = arena_grow(&suite->arena, suite->trial_outputs,
                                      suite->trial_output_count, sizeof *suite->trial_outputs);
    suite->trial_outputs[suite->trial_output_count++] =
        (struct trial_output){arena_copy(&suite->arena, test, 1, sizeof *test), path, is_valid};
}

struct value suite_new_call(struct arena *arena, const struct suite *suite, size_t function)
{
    const struct signature *signature = &suite->functions[function].signature;
    struct value call = value_list(arena, 2 + signature->argument_count - signature->first_typed);
    call.items[0] = value_integer((int64_t)function);
    return call;
}

struct bytes suite_encode(struct arena *arena, const struct value *value)
{
    SCOPED_BUFFER(wire);
    value_encode(&wire, value);
    return arena_bytes(arena, buffer_bytes(&wire));
}

void suite_add_languages(struct suite *suite)
{
    suite->languages = arena_allocate(&suite->arena, language_count, sizeof *suite->languages);
    for (size_t i = 0; i < language_count; i++)
        suite->languages[i].language = languages[i];
}

const struct language *suite_language_of(const struct suite *suite, const char *path)
{
    for (size_t i = 0; suite && i < suite->own_language_count; i++)
        if (language_takes(suite->languages[language_count + i].language, path))
            return suite->languages[language_count + i].language;
    const struct language *language = language_of(path);
    bool is_for_programs = !suite || (!suite->interface.count && !suite->tests);
    return language && (is_for_programs || language_has_functions(language)) ? language : NULL;
}

void suite_add_jury(struct suite *suite, const struct jury_solution *solution)
{
    suite->jury = arena_grow(&suite->arena, suite->jury, suite->jury_count, sizeof *solution);
    suite->jury[suite->jury_count++] = *solution;
}

struct expectation *expectations_add(struct arena *arena, struct expectations *list,
                                     struct expectation expectation)
{
    list->items = arena_grow(arena, list->items, list->count, sizeof expectation);
    list->items[list->count] = expectation;
    return &list->items[list->count++];
}
