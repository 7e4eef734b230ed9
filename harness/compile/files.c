#include "harness/compile/files.h"

#include <strings.h>

#include "harness/base/encoding.h"
#include "harness/base/path.h"
#include "harness/base/text.h"

enum { LONGEST_PART = 120, MOST_PARTS = 6 };

bool submission_has_language(const struct submission *submission, const struct language *language)
{
    if (submission->language)
        return language == submission->language;
    bool has = submission->is_on_disk && language_takes(language, submission->path);
    for (size_t i = 0; !has && i < submission->files.count; i++)
        has = language_takes(language, submission->files.items[i].name);
    return has;
}

const char *staged_name(struct arena *arena, const char *name)
{
    SCOPED_BUFFER(safe);
    char *rest = arena_text(arena, bytes_of(name));
    size_t parts = 0;
    for (char *part; (part = strsep(&rest, "/"));) {
        struct bytes text =
            bytes_after(bytes_of(part), strlen(part) - smaller(strlen(part), LONGEST_PART));
        if (rest && (!text.size || part[0] == '.' || ++parts > MOST_PARTS))
            continue;
        if (bytes_start_with(text, GENERATED_PREFIX))
            buffer_add_text(&safe, "_");
        for (size_t i = 0; i < text.size; i++)
            buffer_add_char(
                &safe, (char)((unsigned char)text.data[i] < ' ' || strchr("\"\\?:", text.data[i])
                                  ? '_'
                                  : text.data[i]));
        /* A folder may not be called what a file is. */
        if (rest && (text_ends_with(part, ".c") || text_ends_with(part, ".h")))
            buffer_add_text(&safe, "_");
        if (rest)
            buffer_add_text(&safe, "/");
    }
    return arena_text(arena, buffer_bytes(&safe));
}

bool files_is_source(const struct build_spec *spec, const char *name)
{
    bool is = false;
    for (size_t i = 0; !is && i < spec->language_count; i++)
        is = language_takes(spec->languages[i].language, name);
    return is;
}

static bool is_code(const struct build_spec *spec, const char *name)
{
    return path_is_header(name) || files_is_source(spec, name);
}

static bool is_replaced(struct named_files given, const char *name)
{
    for (size_t i = 0; i < given.count; i++)
        if (strcasecmp(given.items[i].name, path_name(name)) == 0 ||
            same_text(given.items[i].name, name))
            return true;
    return false;
}

bool files_is_replaced(const struct build_spec *spec, const char *name)
{
    const struct test_code *tests = spec->tests;
    for (size_t i = 0; tests && i < tests->file_count; i++)
        if (strcasecmp(tests->files[i].name, path_name(name)) == 0)
            return true;
    return tests && (is_replaced(spec->sources, name) ||
                     (test_code_uses(tests, FRAMEWORK_UNITY) &&
                      text_matches_any(path_name(name), "unity.[ch] unity_internals.h")) ||
                     text_matches_any(name, "criterion/* */criterion/* unittest.py unittest/*"));
}

static void add_files(struct compilation *compilation, struct named_files files, bool are_given)
{
    const struct language *language = compilation->kit->language;
    struct arena *arena = compilation->arena;
    const struct named_files given = compilation->files;
    for (const struct named_file *file = files.items; file < files.items + files.count; file++) {
        if (is_replaced(given, file->name) ||
            (!are_given && files_is_replaced(compilation->spec, file->name)))
            continue;
        struct named_file staged = {staged_name(arena, file->name), file->content};
        if (is_code(compilation->spec, file->name)) {
            SCOPED_BUFFER(text);
            buffer_add_bytes(&text, file->content);
            encoding_normalise(&text);
            staged.content = arena_bytes(arena, buffer_bytes(&text));
        }
        named_files_add(arena, &compilation->files, staged);
        if (!language_takes(language, file->name))
            continue;
        compilation->sources = arena_grow(arena, compilation->sources, compilation->source_count,
                                          sizeof(struct source));
        compilation->sources[compilation->source_count++] =
            (struct source){.name = staged.name, .text = staged.content, .is_given = are_given};
    }
}

void files_gather(struct compilation *compilation, struct named_files own)
{
    add_files(compilation, compilation->spec->headers, true);
    add_files(compilation, compilation->spec->sources, true);
    add_files(compilation, compilation->included, true);
    const struct test_code *tests = compilation->spec->tests;
    for (size_t i = 0; tests && i < tests->file_count; i++)
        named_files_add(compilation->arena, &compilation->files,
                        (struct named_file){tests->files[i].name, tests->files[i].text});
    compilation->given_count = compilation->files.count;
    add_files(compilation, own, false);
}

struct named_files files_of_data(struct arena *arena, const struct build_spec *spec,
                                 struct named_files own, struct named_files included)
{
    const struct named_files sets[] = {included, own};
    struct named_files data = {0};
    for (const struct named_files *set = sets; set < sets + COUNT_OF(sets); set++)
        for (const struct named_file *file = set->items; file < set->items + set->count; file++)
            if (!is_code(spec, file->name) && strlen(file->name) < NAME_MAX &&
                (set == sets || !named_files_find(included, file->name)))
                named_files_add(arena, &data, *file);
    return data;
}

static bool is_in_the_way(const char *file, const char *name)
{
    size_t size = strlen(file);
    return !text_ends_with(file, "/") && strncmp(file, name, size) == 0 &&
           (!name[size] || name[size] == '/');
}

bool files_cover(struct named_files files, const char *name)
{
    for (size_t i = 0; i < files.count; i++)
        if (is_in_the_way(files.items[i].name, name) || is_in_the_way(name, files.items[i].name))
            return true;
    return false;
}
