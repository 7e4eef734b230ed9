#include "judge/suite/code/files.h"

#include <strings.h>

#include "harness/archive/entry.h"
#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/files.h"
#include "harness/compile/recipe.h"
#include "harness/language/table.h"

enum { MOST_NEIGHBOURS = 200 };

#define UNITY_FOLDERS "unity unity/src Unity/src test-framework ../unity ../unity/src ../Unity/src"

/* A teacher's file: its path on the disk, and its name in the folder where it is built. */
struct known_file {
    const char *path; /* or NULL */
    const char *name;
};

static bool read_text(struct suite *suite, const char *path, struct bytes *text)
{
    SCOPED_BUFFER(content);
    if (file_is_folder(path) || !file_read(path, SOURCE_MOST_BYTES, &content))
        return false;
    encoding_normalise(&content);
    *text = arena_bytes(&suite->arena, buffer_bytes(&content));
    return true;
}

static bool is_known(const struct suite *suite, const char *name)
{
    const struct named_files sets[] = {suite->headers, suite->sources, suite->tests->spares};
    for (size_t set = 0; set < COUNT_OF(sets); set++)
        for (size_t i = 0; i < sets[set].count; i++)
            if (same_text(path_name(sets[set].items[i].name), path_name(name)))
                return true;
    return suite->sources.count + suite->tests->spares.count >= MOST_NEIGHBOURS;
}

/* An indented import is a module's own self-test, under its main guard. */
static bool uses_framework(struct bytes text)
{
    for (struct bytes line; text_next_line(&text, &line);) {
        bool includes = bytes_start_with(text_trim(line), "#") && bytes_contain(line, "include");
        if (bytes_start_with(line, "import unittest") ||
            (includes && (bytes_contain(line, "criterion/") || text_has_name(line, "unity.h"))))
            return true;
    }
    return false;
}

/* The teacher's own solution often lies beside the tests, and must never be taken for a helper. */
static bool serves_tests(const char *name, struct bytes text)
{
    return text_matches_any(
               path_name(name),
               "unity.[ch] unity_*.h test.* tests.* test_* *_test.* *_tests.* testing* "
               "testutil* testhelp* testlib* Test[A-Z]*") ||
           uses_framework(text);
}

static struct bytes follow_includes(struct suite *suite, struct known_file file, struct bytes text,
                                    bool serves);

static void add_given(struct suite *suite, struct known_file file, struct bytes text, bool serves)
{
    struct named_files *set = serves ? &suite->sources : &suite->tests->spares;
    size_t position = set->count;
    words_add(&suite->arena, &suite->named_paths, file.path);
    named_files_add(&suite->arena, set, (struct named_file){file.name, text});
    text = follow_includes(suite, file, text, serves);
    ((struct named_file *)set->items)[position].content = text;
}

/* Adds a file that lies beside the tests. A helper header brings its source file. Any other header
 * is used only if the student has none. */
static bool add_neighbour(struct suite *suite, struct known_file file)
{
    struct arena *arena = &suite->arena;
    struct bytes text;
    if (is_known(suite, file.name) || !read_text(suite, file.path, &text))
        return false;
    bool serves = serves_tests(file.name, text);
    if (serves || path_is_header(file.name))
        add_given(suite, file, text, serves);
    const struct bytes path = path_without_extension(file.path),
                       name = path_without_extension(file.name);
    struct bytes endings = bytes_of(serves && path_is_header(file.name) ? ".c .cpp .cc" : ""), end;
    while (text_next_word(&endings, &end)) {
        const struct known_file source = {
            arena_printf(arena, "%.*s%.*s", (int)path.size, path.data, (int)end.size, end.data),
            arena_printf(arena, "%.*s%.*s", (int)name.size, name.data, (int)end.size, end.data)};
        if (!is_known(suite, source.name) && read_text(suite, source.path, &text) &&
            serves_tests(source.name, text))
            add_given(suite, source, text, true);
    }
    return true;
}

/* Empty unless the line includes a file that may be the teacher's or the submission's. */
static struct bytes included_name(struct bytes line)
{
    line = text_trim(line);
    if (!bytes_start_with(line, "#") ||
        !bytes_start_with(text_trim(bytes_after(line, 1)), "include"))
        return (struct bytes){0};
    const char *start = memchr(line.data, bytes_contain(line, "<unity.h>") ? '<' : '"', line.size);
    struct bytes rest = start ? bytes_after(line, (size_t)(start + 1 - line.data)) : bytes_of("");
    const char *end = start ? memchr(rest.data, *start == '<' ? '>' : '"', rest.size) : NULL;
    return (struct bytes){rest.data, end ? (size_t)(end - rest.data) : 0};
}

/* Returns the name for the #include. ../src/a.h becomes a.h, as the student's folders may differ.
 */
static const char *follow_include(struct suite *suite, struct known_file from, const char *typed,
                                  bool serves)
{
    struct arena *arena = &suite->arena;
    const char *name = same_text(staged_name(arena, typed), typed) ? typed : path_name(typed),
               *staged = path_beside(arena, from.name, name);
    struct bytes folders = bytes_of(same_text(typed, "unity.h") ? UNITY_FOLDERS : ""), folder;
    if (serves && !words_contain(&suite->tests->includes, staged) && !strstr(name, "criterion/"))
        words_add(arena, &suite->tests->includes, staged);
    for (const char *place = typed;
         from.path &&
         !add_neighbour(suite, (struct known_file){path_beside(arena, from.path, place), staged}) &&
         text_next_word(&folders, &folder);)
        place = path_join(arena, arena_text(arena, folder), typed);
    if (language_of(name) && !is_known(suite, name))
        suite->tests->entry = path_name(name);
    return name;
}

static void follow_import(struct suite *suite, struct known_file from, struct bytes line)
{
    struct arena *arena = &suite->arena;
    struct bytes word, text;
    if (!from.path || !text_next_word(&line, &word) || !text_is_one_of(word, "import from"))
        return;
    for (bool is_list = bytes_are(word, "import"); text_next_word(&line, &word);) {
        const char *name =
            arena_printf(arena, "%.*s.py", (int)strcspn(arena_text(arena, word), ",.;"), word.data);
        const struct known_file file = {path_beside(arena, from.path, name), name};
        if (!is_known(suite, name) && !words_contain(&suite->tests->includes, name) &&
            read_text(suite, file.path, &text)) {
            if (serves_tests(name, text))
                add_given(suite, file, text, true);
            else
                words_add(arena, &suite->tests->includes, name);
        }
        if (!is_list || word.data[word.size - 1] != ',')
            break;
    }
}

/* Adds the files that `text` includes or imports, and returns it with their paths rewritten. */
static struct bytes follow_includes(struct suite *suite, struct known_file file, struct bytes text,
                                    bool serves)
{
    SCOPED_BUFFER(out);
    for (struct bytes line; text_next_line(&text, &line); buffer_add_char(&out, '\n')) {
        struct bytes typed = included_name(line);
        if (!suite->test_language->has_headers)
            follow_import(suite, file, line);
        if (typed.size && suite->test_language->has_headers) {
            size_t before = (size_t)(typed.data - line.data);
            buffer_add(&out, line.data, before);
            buffer_add_text(&out,
                            follow_include(suite, file, arena_text(&suite->arena, typed), serves));
            line = bytes_after(line, before + typed.size);
        }
        buffer_add_bytes(&out, line);
    }
    return arena_bytes(&suite->arena, buffer_bytes(&out));
}

bool test_files_add(struct suite *suite, struct named_file file, const char *path,
                    struct error *error)
{
    struct arena *arena = &suite->arena;
    const struct language *language = language_of(file.name);
    const char *shown = path ? path : file.name, *name = staged_name(arena, path_name(file.name));
    if (!language || !language->recipe->list_tests)
        return error_input(error, "%s cannot be a file of tests: those are in C, C++ or Python",
                           shown);
    if (suite->test_language && suite->test_language != language)
        return error_input(error, "%s is in %s, but the tests before it are in %s", shown,
                           language->name, suite->test_language->name);
    suite->test_language = language;
    const struct test_code fresh = {.stated_count = suite->sources.count};
    struct test_code *code = suite->tests =
        suite->tests ? suite->tests : arena_copy(arena, &fresh, 1, sizeof fresh);
    for (size_t i = 0; i < code->file_count; i++)
        if (strcasecmp(code->files[i].name, name) == 0)
            return error_input(error, "two files of tests are called %s", name);
    SCOPED_BUFFER(text);
    buffer_add_bytes(&text, file.content);
    encoding_normalise(&text);
    const struct test_file added = {
        name, shown,
        .text = follow_includes(suite, (struct known_file){path, name}, buffer_bytes(&text), true)};
    code->files = arena_grow(arena, code->files, code->file_count, sizeof added);
    code->files[code->file_count++] = added;
    return true;
}

bool test_files_read_suite(struct suite *suite, struct error *error)
{
    struct bytes text;
    suite->name = arena_text(&suite->arena, path_without_extension(path_name(suite->path)));
    if (!read_text(suite, suite->path, &text))
        return error_input_errno(error, "cannot read %s", suite->path);
    /* A file that never says "test" is probably a solution, given in the suite's place. */
    if (!bytes_contain(text, "test") && !bytes_contain(text, "Test") &&
        !bytes_contain(text, "TEST"))
        return error_input(error, "%s is source code with no tests; the suite comes first",
                           suite->path);
    struct bytes stem = path_without_extension(suite->path);
    const char *name =
        language_of(suite->path) ? suite->path : entry_lower(&suite->arena, suite->path, stem.size);
    return test_files_add(suite, (struct named_file){name, text}, suite->path, error);
}
