#include "judge/handout/starter.h"

#include <ctype.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "harness/value/c_outline.h"
#include "harness/value/lexemes.h"
#include "judge/handout/stubs.h"

static const struct {
    const char *language;
    const char *name;
    const char *text;
} programs[] = {
    {"c", "main.c", "#include <stdio.h>\n\nint main(void)\n{\n    return 0;\n}\n"},
    {"cpp", "main.cpp", "#include <iostream>\n\nint main()\n{\n}\n"},
    {"go", "main.go", "package main\n\nfunc main() {\n}\n"},
    {"java", "Main.java", "class Main {\n    public static void main(String[] args) {\n    }\n}\n"},
    {"javascript", "main.js", "const input = require(\"fs\").readFileSync(0, \"utf8\");\n"},
    {"python", "main.py", "def main():\n    pass\n\n\nmain()\n"},
    {"rust", "main.rs", "fn main() {\n}\n"},
};

static const struct language *language_for(const struct suite *suite)
{
    const struct language *language = suite->entry   ? suite_language_of(suite, suite->entry)
                                      : suite->tests ? suite->test_language
                                      : suite->reference && !suite->function_count
                                          ? suite_language_of(suite, suite->reference)
                                          : NULL;
    for (size_t i = 0; !language && i < language_count; i++)
        if (suite->signature_language ? same_text(languages[i]->key, suite->signature_language)
                                      : !suite->languages || !suite->languages[i].is_forbidden)
            language = languages[i];
    return language ? language : languages[0];
}

static const char *name_for(struct arena *arena, const struct suite *suite,
                            const struct language *language, struct bytes stem)
{
    if (suite->entry && !named_files_find(suite->sources, suite->entry))
        return suite->entry;
    const char *name = arena_printf(arena, "%.*s%.*s", (int)stem.size, stem.data,
                                    (int)strcspn(language->extensions, " "), language->extensions);
    return named_files_find(suite->sources, name) ? arena_printf(arena, "my_%s", name) : name;
}

static bool is_given(const struct suite *suite, const char *function)
{
    SCOPED_ARENA(arena);
    for (size_t i = 0; i < suite->sources.count; i++) {
        const struct named_file *file = &suite->sources.items[i];
        const struct c_outline outline =
            c_outline_of(&arena, language_of(file->name) ? file->content : bytes_of(""));
        if (c_outline_function(&outline, function))
            return true;
    }
    return false;
}

static void add_includes(struct buffer *out, const struct suite *suite,
                         const struct language *language)
{
    if (!language->has_headers)
        return;
    buffer_add_text(out, language->takes_cflags
                             ? "#include <stdbool.h>\n#include <stdint.h>\n#include <stdlib.h>\n"
                             : "#include <string>\n#include <vector>\n\nusing namespace std;\n\n");
    for (size_t i = 0; language->takes_cflags && i < suite->headers.count; i++)
        if (text_ends_with(suite->headers.items[i].name, ".h"))
            buffer_printf(out, "%s#include \"%s\"\n", i ? "" : "\n", suite->headers.items[i].name);
}

static struct named_file functions_starter(struct arena *arena, const struct suite *suite,
                                           const struct language *language)
{
    SCOPED_BUFFER(text);
    const struct interface *interface = &suite->interface;
    add_includes(&text, suite, language);
    if (interface->is_class && language->takes_cflags) {
        const struct c_type *object = &interface->functions[0]->prototype.result;
        bool is_declared = false;
        for (size_t i = 0; i < suite->headers.count; i++)
            is_declared |= text_has_name(suite->headers.items[i].content, object->name);
        if (!is_declared)
            buffer_printf(&text, "\ntypedef struct %s {\n    int unused;\n} %s;\n", object->name,
                          object->name);
    }
    stubs_write(&text, language, interface);
    const char *stem = !same_text(language->key, "java") ? "solution"
                       : interface->is_class             ? interface->functions[0]->call_name
                                                         : "Solution";
    return (struct named_file){name_for(arena, suite, language, bytes_of(stem)),
                               arena_bytes(arena, buffer_bytes(&text))};
}

static struct named_file program_starter(struct arena *arena, const struct suite *suite,
                                         const struct language *language)
{
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        if (same_text(programs[i].language, language->key))
            return (struct named_file){
                name_for(arena, suite, language, path_without_extension(programs[i].name)),
                bytes_of(programs[i].text)};
    return (struct named_file){name_for(arena, suite, language, bytes_of("main")), bytes_of("\n")};
}

static const struct named_file *header_called(const struct suite *suite, const char *name)
{
    const struct named_file *header = named_files_find(suite->headers, name);
    return header ? header : named_files_find(suite->tests->spares, name);
}

/* Whatever the headers that the tests include declare, and no given source defines. */
static struct named_file starter_for_c_tests(struct arena *arena, const struct suite *suite,
                                             const struct language *language)
{
    SCOPED_BUFFER(includes);
    SCOPED_BUFFER(stubs);
    struct bytes stem = {0};
    const struct words *names = &suite->tests->includes;
    for (size_t i = 0; i < names->count; i++) {
        const struct named_file *header = header_called(suite, names->items[i]);
        if (!header)
            continue;
        const struct c_outline outline = c_outline_of(arena, header->content);
        stem = stem.size ? stem : path_without_extension(path_name(header->name));
        buffer_printf(&includes, "#include \"%s\"\n", header->name);
        for (size_t j = 0; language->takes_cflags && j < outline.function_count; j++) {
            const struct c_function *function = &outline.functions[j];
            if (!function->problem && !c_outline_function(&outline, function->name) &&
                !is_given(suite, function->name))
                stub_write_in_c(&stubs, &function->prototype, NULL);
        }
    }
    const char *name =
        suite->tests->entry && !suite->entry
            ? suite->tests->entry
            : name_for(arena, suite, language, stem.size ? stem : bytes_of("solution"));
    return (struct named_file){
        name, bytes_of(arena_printf(arena, "%s%s",
                                    includes.size ? includes.data
                                                  : "/* Define here what the tests call. */\n",
                                    buffer_text(&stubs)))};
}

/* The names that the tests take from the module. */
static void add_imported(struct arena *arena, struct words *names, struct bytes text,
                         struct bytes module)
{
    for (const struct lexeme *each = lexemes_of(arena, text, SYNTAX_OF_PYTHON); each->kind;
         each++) {
        if (!bytes_equal(each->text, module))
            continue;
        bool is_list = lexeme_is(each - 1, "from") && lexeme_is(each + 1, "import");
        if (!is_list && !lexeme_is(each + 1, "."))
            continue;
        for (const struct lexeme *next = each + 2;
             next->kind && (!next->starts_line || next->inside || next == each + 2); next++) {
            const char *name = arena_text(arena, next->text);
            if (next->kind == LEXEME_WORD && !lexeme_is(next, "as") && !lexeme_is(next - 1, "as") &&
                !words_contain(names, name))
                words_add(arena, names, name);
            if (!is_list)
                break;
        }
    }
}

static struct named_file starter_for_python_tests(struct arena *arena, const struct suite *suite,
                                                  const struct language *language)
{
    SCOPED_BUFFER(text);
    const struct test_code *code = suite->tests;
    const struct bytes module =
        path_without_extension(suite->entry           ? suite->entry
                               : code->includes.count ? code->includes.items[0]
                                                      : "solution.py");
    struct words names = {0};
    for (size_t i = 0; i < code->file_count; i++)
        add_imported(arena, &names, code->files[i].text, module);
    for (size_t i = 0; i < names.count; i++)
        buffer_printf(&text,
                      isupper(names.items[i][0] & 0xff) ? "%sclass %s:\n    pass\n"
                                                        : "%sdef %s(*arguments):\n    pass\n",
                      i ? "\n\n" : "", names.items[i]);
    buffer_add_text(&text, names.count ? "" : "# Define here what the tests call.\n");
    return (struct named_file){name_for(arena, suite, language, module),
                               arena_bytes(arena, buffer_bytes(&text))};
}

struct named_files starter_files(struct arena *arena, const struct suite *suite)
{
    const struct language *language = language_for(suite);
    struct named_files files = {0};
    named_files_add(arena, &files,
                    (suite->function_count   ? functions_starter
                     : !suite->tests         ? program_starter
                     : language->has_headers ? starter_for_c_tests
                                             : starter_for_python_tests)(arena, suite, language));
    for (size_t i = 0; suite->tests && i < suite->tests->spares.count; i++)
        named_files_add(arena, &files, suite->tests->spares.items[i]);
    return files;
}
