#include "judge/suite/program.h"

#include <errno.h>

#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/survey.h"
#include "harness/language/table.h"

#define MOST_PROGRAM_BYTES (32 * MIB)

static const struct {
    const char *name;
    const char *extensions;
} foreign_languages[] = {
    {"Python 2", ".py2"},    {"Kotlin", ".kt"},     {"C#", ".cs"},
    {"Haskell", ".hs"},      {"OCaml", ".ml"},      {"Scala", ".scala"},
    {"Ruby", ".rb"},         {"PHP", ".php"},       {"Lisp", ".lisp .cl"},
    {"Bash", ".sh"},         {"Lua", ".lua"},       {"TypeScript", ".ts"},
    {"Zig", ".zig"},         {"Prolog", ".pl"},     {"Perl", ".pm"},
    {"Pascal", ".pas .dpr"}, {"D", ".d"},           {"F#", ".fs"},
    {"Swift", ".swift"},     {"Julia", ".jl"},      {"Nim", ".nim"},
    {"Fortran", ".f90"},     {"Ada", ".adb"},       {"COBOL", ".cob"},
    {"Dart", ".dart"},       {"Objective-C", ".m"}, {"Checktestdata", ".ctd"},
    {"VIVA", ".viva"},
};

static const struct {
    const char *code;
    const char *base;
    const char *library; /* a sign that a source uses it, if we never build with it */
} variants[] = {
    {"cgmp", "c", "<gmp"},
    {"cppgmp", "cpp", "<gmp"},
    {"javaalgs4", "java", "edu.princeton.cs.algs4"},
    {"python3numpy", "python3", NULL},
};

void programs_add(struct arena *arena, struct programs *programs, const struct program *program)
{
    programs->items = arena_grow(arena, programs->items, programs->count, sizeof *program);
    programs->items[programs->count++] = *program;
}

const char *program_code_of(const struct language *language)
{
    return language->contest_code ? language->contest_code : language->key;
}

const char *program_variant_of(const struct language *language)
{
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        if (same_text(variants[i].base, program_code_of(language)))
            return variants[i].code;
    return NULL;
}

const struct language *program_language_coded(const char *code)
{
    for (size_t i = 0; i < language_count; i++) {
        const char *variant = program_variant_of(languages[i]);
        if (same_text(code, program_code_of(languages[i])) || (variant && same_text(code, variant)))
            return languages[i];
    }
    return NULL;
}

static bool needs_missing_library(const struct program *program, const char *code)
{
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        for (size_t j = 0; variants[i].library && j < program->files.count; j++)
            if (same_text(variants[i].code, code) &&
                bytes_contain(program->files.items[j].content, variants[i].library))
                return true;
    return false;
}

static const char *foreign_language_of(const struct named_file *file)
{
    const struct language *language = language_of(file->name);
    if (language && language->is_old_dialect && language->is_old_dialect(file->content))
        return language->old_dialect;
    for (size_t i = 0; i < COUNT_OF(foreign_languages); i++)
        if (text_has_word(bytes_of(foreign_languages[i].extensions), path_extension(file->name)))
            return foreign_languages[i].name;
    return NULL;
}

/* A file in a language that we lack is taken for a helper script, unless it is called main. */
static void identify(struct program *program)
{
    bool starts_elsewhere = false;
    for (size_t i = 0; i < program->files.count; i++) {
        const struct named_file *file = &program->files.items[i];
        const char *foreign = foreign_language_of(file);
        const struct language *language = foreign ? NULL : language_of(file->name);
        program->has_scripts |= same_text(file->name, "build") || same_text(file->name, "run");
        program->foreign_language = foreign ? foreign : program->foreign_language;
        starts_elsewhere |= foreign && survey_is_called_main(file->name);
        program->is_mixed |= language && program->language && language != program->language;
        program->language = program->language ? program->language : language;
    }
    if (starts_elsewhere)
        program->language = NULL;
    if (program->language)
        program->foreign_language = NULL;
    /* The package format names this file as the entry. */
    for (size_t i = 0;
         program->language && !program->is_mixed && !program->entry && i < program->files.count;
         i++) {
        const char *name = program->files.items[i].name;
        if (language_of(name) && !strchr(name, '/') && survey_is_called_main(name))
            program->entry = name;
    }
}

static const char *with_extension_of(struct arena *arena, const char *name,
                                     const struct language *language)
{
    return arena_printf(arena, "%.*s%.*s", (int)path_without_extension(name).size, name,
                        (int)strcspn(language->extensions, " "), language->extensions);
}

/* A source is read as clean text, and gets the ending that its language goes by here. */
static bool add_file(struct arena *arena, struct program *program, const char *name,
                     const char *path, bool is_data)
{
    SCOPED_BUFFER(content);
    uint64_t room = MOST_PROGRAM_BYTES;
    for (size_t i = 0; i < program->files.count; i++)
        room -= program->files.items[i].content.size;
    if (!file_read(path, room, &content))
        return false;
    if (language_of(name) && !is_data)
        encoding_normalise(&content);
    for (size_t i = 0; !is_data && i < language_count; i++)
        if (languages[i]->contest_extension &&
            text_ends_with(name, languages[i]->contest_extension))
            name = with_extension_of(arena, name, languages[i]);
    named_files_add(arena, &program->files,
                    (struct named_file){name, arena_bytes(arena, buffer_bytes(&content))});
    return true;
}

static bool add_files(struct arena *arena, const struct words *names, bool is_data,
                      struct program *program, struct error *error)
{
    const char *path = program->path;
    for (size_t i = 0; i < (names ? names->count : 1); i++) {
        const char *file = names ? path_join(arena, path, names->items[i]) : path;
        if (!add_file(arena, program, names ? names->items[i] : path_name(path), file, is_data))
            return errno == EFBIG
                       ? error_input(error, "%s is larger than a program's limit of 32 MiB", path)
                       : error_input_errno(error, "cannot read %s", file);
    }
    return true;
}

bool program_read(struct arena *arena, const char *path, const struct words *names,
                  struct program *program, struct error *error)
{
    *program = (struct program){.path = path};
    if (!add_files(arena, names, false, program, error))
        return false;
    identify(program);
    return true;
}

bool program_read_data(struct arena *arena, const char *folder, const struct words *names,
                       struct named_files *files, struct error *error)
{
    struct program holder = {.path = folder};
    bool is_read = add_files(arena, names, true, &holder, error);
    *files = holder.files;
    return is_read;
}

void program_add_mentioned(struct arena *arena, struct program *program, const char *folder)
{
    SCOPED_ARENA(scratch);
    struct words names = {0};
    if (!program->language || !program->language->imports ||
        !folder_children(&scratch, folder, &names))
        return;
    if (!program->entry && program->files.count == 1)
        program->entry = program->files.items->name;
    for (size_t i = 0; i < program->files.count; i++)
        for (size_t j = 0; j < names.count; j++)
            if (program->language->imports(program->files.items[i].content, names.items[j]) &&
                !named_files_find(program->files, names.items[j]))
                add_file(arena, program, arena_text(arena, bytes_of(names.items[j])),
                         path_join(&scratch, folder, names.items[j]), false);
}

void program_set_language(struct arena *arena, struct program *program, const char *code)
{
    program->language = needs_missing_library(program, code) ? NULL : program_language_coded(code);
    program->is_mixed = false;
    program->foreign_language = program->language ? NULL : code;
    if (!program->language || program->files.count != 1 ||
        language_of(program->files.items->name) == program->language)
        return;
    struct named_file renamed = {
        with_extension_of(arena, program->files.items->name, program->language),
        program->files.items->content};
    program->files.items = arena_copy(arena, &renamed, 1, sizeof renamed);
    program->entry = NULL;
}

void program_guess_convention(struct program *program)
{
    bool accepts = false, rejects = false, uses_testlib = false;
    for (size_t i = 0; i < program->files.count; i++) {
        struct bytes text = program->files.items[i].content;
        uses_testlib |=
            bytes_contain(text, "registerTestlibCmd") || bytes_contain(text, "registerInteraction");
        accepts |= text_has_name(text, "42");
        rejects |= text_has_name(text, "43") || bytes_contain(text, "judgemessage");
        if (!same_text(path_name(program->files.items[i].name), "testlib.h"))
            program->gives_percentages |=
                text_has_name(text, "_pc") || bytes_contain(text, "partially");
    }
    program->convention =
        accepts && rejects && !uses_testlib ? CONVENTION_ICPC : CONVENTION_TESTLIB;
}
