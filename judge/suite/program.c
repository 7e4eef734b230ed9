#include "judge/suite/program.h"

#include <errno.h>

#include <strings.h>

#include "harness/archive/entry.h"
#include "harness/base/encoding.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/language.h"

#define MOST_PROGRAM_BYTES (32 * MIB)

static const struct {
    const char *name;
    const char *extensions;
} foreign_languages[] = {
    {"Python 2", ".py2"},
    {"Kotlin", ".kt"},
    {"Rust", ".rs"},
    {"Go", ".go"},
    {"C#", ".cs"},
    {"Haskell", ".hs"},
    {"OCaml", ".ml"},
    {"Scala", ".scala"},
    {"Ruby", ".rb"},
    {"PHP", ".php"},
    {"Lisp", ".lisp .cl"},
    {"Bash", ".sh"},
    {"Lua", ".lua"},
    {"TypeScript", ".ts"},
    {"Zig", ".zig"},
    {"Prolog", ".pl"},
    {"Perl", ".pm"},
    {"Pascal", ".pas .dpr"},
    {"D", ".d"},
    {"F#", ".fs"},
    {"Swift", ".swift"},
    {"Julia", ".jl"},
    {"Nim", ".nim"},
    {"Fortran", ".f90"},
    {"Ada", ".adb"},
    {"COBOL", ".cob"},
    {"Dart", ".dart"},
    {"Objective-C", ".m"},
    {"Checktestdata", ".ctd"},
    {"VIVA", ".viva"},
};

void programs_add(struct arena *arena, struct programs *programs, const struct program *program)
{
    programs->items = arena_grow(arena, programs->items, programs->count, sizeof *program);
    programs->items[programs->count++] = *program;
}

const char *program_code_of(const struct language *language)
{
    return same_text(language->key, "python") ? "python3" : language->key;
}

const struct language *program_language_coded(const char *code)
{
    for (const struct language *language = languages; language->name; language++)
        if (same_text(code, program_code_of(language)))
            return language;
    return NULL;
}

/* Old archives leave out the first line that would say so. A print statement shows when it is
 * built. */
static bool is_python_2(struct bytes text)
{
    static const char *const names[] = {"raw_input", "xrange"};
    struct bytes rest = text, line;
    if (text_next_line(&rest, &line) && bytes_start_with(line, "#!") &&
        (bytes_contain(line, "python2") || bytes_contain(line, "python3")))
        return bytes_contain(line, "python2");
    bool is_called = false, is_defined = false;
    for (rest = text; text_next_line(&rest, &line);) {
        const char *comment = memchr(line.data, '#', line.size);
        line.size = comment ? (size_t)(comment - line.data) : line.size;
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const char *at = text_has_name(line, names[i])
                                 ? memmem(line.data, line.size, names[i], strlen(names[i]))
                                 : NULL;
            bool is_call =
                at &&
                bytes_start_with(bytes_after(line, (size_t)(at - line.data) + strlen(names[i])),
                                 "(") &&
                !text_has_name(line, "def");
            is_called |= is_call;
            is_defined |= at && !is_call;
        }
    }
    return is_called && !is_defined;
}

static const char *foreign_language_of(const struct named_file *file)
{
    if (text_ends_with(file->name, ".py") && is_python_2(file->content))
        return foreign_languages->name;
    for (size_t i = 0; i < COUNT_OF(foreign_languages); i++)
        if (text_has_word(bytes_of(foreign_languages[i].extensions), path_extension(file->name)))
            return foreign_languages[i].name;
    return NULL;
}

const char *program_usual_entry(struct named_files files, const struct language *language)
{
    static const char *const starts[] = {"__main__.", "main."};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        for (const struct named_file *file = files.items; file < files.items + files.count; file++)
            if (language_of(file->name) == language &&
                strncasecmp(path_name(file->name), starts[i], strlen(starts[i])) == 0)
                return file->name;
    return NULL;
}

static void identify(struct program *program)
{
    size_t ours = 0, foreign = 0;
    for (size_t i = 0; i < program->files.count; i++) {
        const struct named_file *file = &program->files.items[i];
        const char *name = foreign_language_of(file);
        program->has_scripts |= same_text(file->name, "build") || same_text(file->name, "run");
        program->foreign_language = name ? name : program->foreign_language;
        foreign += name != NULL;
        ours += !name && language_of(file->name);
    }
    if (ours == 0 || ours < foreign)
        return;
    program->foreign_language = NULL;
    program->language = language_of_files(program->files);
    program->entry = program_usual_entry(program->files, program->language);
}

static const char *with_extension_of(struct arena *arena, const char *name,
                                     const struct language *language)
{
    return arena_printf(arena, "%.*s%.*s", (int)path_without_extension(name).size, name,
                        (int)strcspn(language->extensions, " "), language->extensions);
}

static bool add_file(struct arena *arena, struct program *program, const char *name,
                     const char *path)
{
    SCOPED_BUFFER(content);
    uint64_t room = MOST_PROGRAM_BYTES;
    for (size_t i = 0; i < program->files.count; i++)
        room -= program->files.items[i].content.size;
    if (!file_read(path, room, &content))
        return false;
    if (language_of(name))
        encoding_normalise(&content);
    if (text_ends_with(name, ".C"))
        name = with_extension_of(arena, name, program_language_coded("cpp"));
    named_files_add(arena, &program->files,
                    (struct named_file){name, arena_bytes(arena, buffer_bytes(&content))});
    return true;
}

bool program_read(struct arena *arena, const char *path, const struct words *names,
                  struct program *program, struct error *error)
{
    *program = (struct program){.path = path};
    for (size_t i = 0; i < (names ? names->count : 1); i++) {
        const char *file = names ? path_join(arena, path, names->items[i]) : path;
        if (!add_file(arena, program, names ? names->items[i] : path_name(path), file))
            return errno == EFBIG
                       ? error_input(error, "%s is larger than a program's limit of 32 MiB", path)
                       : error_input_errno(error, "cannot read %s", file);
    }
    identify(program);
    return true;
}

static bool mentions(struct arena *arena, const struct named_file *file, const char *name)
{
    if (entry_is_header(name))
        return bytes_contain(file->content, arena_printf(arena, "\"%s\"", name)) ||
               bytes_contain(file->content, arena_printf(arena, "<%s>", name));
    int stem = (int)(strlen(name) - strlen(".py"));
    return text_ends_with(name, ".py") && text_ends_with(file->name, ".py") &&
           (bytes_contain(file->content, arena_printf(arena, "import %.*s\n", stem, name)) ||
            bytes_contain(file->content, arena_printf(arena, "import %.*s ", stem, name)) ||
            bytes_contain(file->content, arena_printf(arena, "from %.*s ", stem, name)));
}

void program_add_mentioned(struct arena *arena, struct program *program, const char *folder)
{
    SCOPED_ARENA(scratch);
    struct words names = {0};
    if (!program->language || !folder_children(&scratch, folder, &names))
        return;
    if (!program->entry && program->files.count == 1)
        program->entry = program->files.items->name;
    for (size_t i = 0; i < program->files.count; i++)
        for (size_t j = 0; j < names.count; j++)
            if (mentions(&scratch, &program->files.items[i], names.items[j]) &&
                !named_files_find(program->files, names.items[j]))
                add_file(arena, program, arena_text(arena, bytes_of(names.items[j])),
                         path_join(&scratch, folder, names.items[j]));
}

void program_set_language(struct arena *arena, struct program *program, const char *code)
{
    program->language = program_language_coded(code);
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

enum convention program_guess_convention(const struct program *program)
{
    bool accepts = false, rejects = false;
    for (size_t i = 0; i < program->files.count; i++) {
        struct bytes text = program->files.items[i].content;
        if (bytes_contain(text, "registerTestlibCmd") || bytes_contain(text, "registerInteraction"))
            return CONVENTION_TESTLIB;
        accepts |= text_has_name(text, "42");
        rejects |= text_has_name(text, "43") || bytes_contain(text, "judgemessage");
    }
    return accepts && rejects ? CONVENTION_ICPC : CONVENTION_TESTLIB;
}
