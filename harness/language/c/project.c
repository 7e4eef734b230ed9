#include "harness/language/c/project.h"

#include <strings.h>

#include "harness/base/encoding.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/files.h"
#include "harness/language/c/compiler.h"
#include "harness/language/c/source.h"

enum { MOST_ALIASES = 64, MOST_INCLUDED_BYTES = 1024 * 1024 };

/* The teacher's files come first, and take the place of any of the same name. */
static void add_files(struct arena *arena, const struct build_spec *spec, struct c_project *project,
                      struct named_files files, bool are_teachers)
{
    for (const struct named_file *file = files.items; file < files.items + files.count; file++) {
        bool is_replaced = false;
        for (const struct c_file *other = project->files;
             other < project->files + project->file_count && other->is_teachers; other++)
            is_replaced |= strcasecmp(other->name, path_name(file->name)) == 0;
        if (is_replaced)
            continue;
        SCOPED_BUFFER(normalised);
        SCOPED_BUFFER(cleaned);
        buffer_add_bytes(&normalised, file->content);
        encoding_normalise(&normalised);
        if (spec->prelude)
            c_source_clean(&cleaned, buffer_bytes(&normalised));
        project->files[project->file_count++] = (struct c_file){
            .name = staged_name(arena, file->name),
            .text = arena_bytes(arena, buffer_bytes(spec->prelude ? &cleaned : &normalised)),
            .is_teachers = are_teachers,
            .is_source = strcasecmp(path_extension(file->name), ".c") == 0,
        };
    }
}

/* NULL unless the line is an #include. */
static const char *included_name(struct arena *arena, struct bytes line)
{
    line = text_trim(line);
    if (!bytes_start_with(line, "#") ||
        !bytes_start_with(line = text_trim(bytes_after(line, 1)), "include"))
        return NULL;
    const char *name = arena_text(arena, text_trim(bytes_after(line, strlen("include"))));
    return name[0] == '"' || name[0] == '<'
               ? arena_text(arena, (struct bytes){name + 1, strcspn(name + 1, "\">")})
               : NULL;
}

/* Best first: beside the file that includes it, then by its name, then as Windows would find it. */
static struct c_file *find_included(struct arena *arena, struct c_project *project,
                                    const struct c_file *from, const char *name)
{
    const char *beside = path_join(arena, path_folder(arena, from->name), name);
    for (int likeness = 0; likeness < 3; likeness++) {
        for (struct c_file *file = project->files; file < project->files + project->file_count;
             file++) {
            if (file != from &&
                (likeness == 0   ? same_text(file->name, beside)
                 : likeness == 1 ? same_text(path_name(file->name), path_name(name))
                                 : strcasecmp(path_name(file->name), path_name(name)) == 0))
                return file;
        }
    }
    return NULL;
}

struct expansion {
    struct arena *arena;
    struct c_project *project;
    size_t most_files;
    bool *is_seen;
    struct buffer text;
};

static void add_included_text(struct expansion *expansion, const struct c_file *from)
{
    struct c_project *project = expansion->project;
    struct bytes rest = from->text, line;
    while (text_next_line(&rest, &line)) {
        const char *name = included_name(expansion->arena, line);
        struct c_file *file = name ? find_included(expansion->arena, project, from, name) : NULL;
        if (!file || expansion->is_seen[file - project->files])
            continue;
        expansion->is_seen[file - project->files] = file->is_included = true;
        if (!strchr(name, '/') && !same_text(path_name(file->name), name) &&
            project->file_count < expansion->most_files)
            project->files[project->file_count++] =
                (struct c_file){.name = staged_name(expansion->arena, name), .text = file->text};
        add_included_text(expansion, file);
        if (expansion->text.size + file->text.size <= MOST_INCLUDED_BYTES) {
            buffer_add_bytes(&expansion->text, file->text);
            buffer_add_char(&expansion->text, '\n');
        }
    }
}

/* Types and functions may come from what it includes, but places are given in the file itself. */
static void outline_source(struct arena *arena, struct c_project *project, size_t most_files,
                           struct c_file *file)
{
    struct expansion expansion = {
        arena, project, most_files, arena_allocate(arena, most_files, sizeof(bool)), {0}};
    expansion.is_seen[file - project->files] = true;
    add_included_text(&expansion, file);
    uint32_t lines_before = 0;
    for (size_t i = 0; i < expansion.text.size; i++)
        lines_before += expansion.text.data[i] == '\n';
    buffer_add_bytes(&expansion.text, file->text);
    file->outline = c_outline_of(
        arena, lines_before ? arena_bytes(arena, buffer_bytes(&expansion.text)) : file->text);
    buffer_free(&expansion.text);
    file->all_tokens = file->outline.tokens;
    if (lines_before == 0)
        return;
    file->outline.tokens = c_tokens_of(arena, file->text);
    for (struct c_function *function = file->outline.functions;
         function < file->outline.functions + file->outline.function_count; function++)
        function->place =
            function->place.line > lines_before
                ? (struct place){function->place.line - lines_before, function->place.column}
                : (struct place){1, 1};
}

static size_t wanted_count(const struct build_spec *spec, size_t only, const struct c_file *file)
{
    size_t count = !spec->interface.count && c_outline_function(&file->outline, "main");
    for (size_t i = 0; i < spec->interface.count; i++)
        count += (only == ALL_FUNCTIONS || only == i) &&
                 c_outline_function(&file->outline, spec->interface.functions[i]->prototype.name);
    return count;
}

/* A copy's name is the original's and more, as in "main (1).c" or "old/main.c". */
static bool is_preferred(const struct c_file *file, const struct c_file *other)
{
    if (file->is_teachers != other->is_teachers)
        return file->is_teachers;
    if (!strchr(file->name, '/') != !strchr(other->name, '/'))
        return !strchr(file->name, '/');
    return strlen(file->name) != strlen(other->name) ? strlen(file->name) < strlen(other->name)
                                                     : strcmp(file->name, other->name) < 0;
}

static bool stands_alone(const struct c_file *file)
{
    return file->is_source && !file->is_included;
}

/* Files that each hold another of the suite's functions are parts of the work, not copies. */
static bool are_rivals(const struct build_spec *spec, const struct c_file *a,
                       const struct c_file *b)
{
    for (size_t i = 0; i < spec->interface.count; i++) {
        const char *name = spec->interface.functions[i]->prototype.name;
        if (c_outline_function(&a->outline, name) && c_outline_function(&b->outline, name))
            return true;
    }
    return !spec->interface.count;
}

static void choose_entry(struct arena *arena, const struct build_spec *spec, size_t only,
                         struct c_project *project)
{
    size_t most = 0;
    for (const struct c_file *file = project->files; file < project->files + project->file_count;
         file++) {
        /* Where nothing defines it, the student's own file is the one to be told so. */
        size_t merit = file->is_source
                           ? 4 * wanted_count(spec, only, file) + 2 * (size_t)!file->is_included
                           : 0;
        merit += file->is_source && merit < 4 && !file->is_teachers;
        if (merit && (merit > most || (merit == most && is_preferred(file, project->entry)))) {
            project->entry = file;
            most = merit;
        }
    }
    SCOPED_BUFFER(rivals);
    for (const struct c_file *file = project->files;
         most >= 4 && file < project->files + project->file_count; file++)
        if (file != project->entry && !project->entry->is_teachers && stands_alone(file) &&
            wanted_count(spec, only, file) == most / 4 && are_rivals(spec, file, project->entry))
            buffer_printf(&rivals, "%s%s", rivals.size ? ", " : "", file->name);
    if (rivals.size)
        project->note = arena_printf(arena,
                                     "%s was graded and not %.300s: of files that define the same "
                                     "functions, the one at the top with the shortest name counts.",
                                     project->entry->name, rivals.data);
}

struct symbols {
    struct map defined;
    struct map used;
};

/* A variable of another file's is used only through `extern`; any other word may be a function's
 * name. */
static void note_symbols(struct symbols *symbols, const struct c_file *file)
{
    enum { AS_WORD, AS_EXTERN };
    for (size_t i = 0; i < file->outline.names.count; i++)
        map_set(&symbols->defined, bytes_of(file->outline.names.items[i]), 0);
    bool is_extern = false;
    for (const struct c_token *token = file->all_tokens.items; token->kind != C_END; token++) {
        is_extern = c_token_is(token, "extern") || (is_extern && !c_token_is(token, ";"));
        if (token->kind == C_WORD && (is_extern || !map_get(&symbols->used, token->text, NULL)))
            map_set(&symbols->used, token->text, is_extern ? AS_EXTERN : AS_WORD);
    }
}

static bool supplies(const struct symbols *symbols, const struct c_file *file)
{
    for (size_t i = 0; i < file->outline.names.count; i++) {
        const char *name = file->outline.names.items[i];
        size_t is_extern = 0;
        if (!same_text(name, "main") && !map_get(&symbols->defined, bytes_of(name), NULL) &&
            map_get(&symbols->used, bytes_of(name), &is_extern) &&
            (is_extern || c_outline_function(&file->outline, name)))
            return true;
    }
    return false;
}

/* As a linker takes members from a library, except that the teacher's sources are always built. */
static void choose_linked(const struct build_spec *spec, size_t only, struct c_project *project)
{
    struct symbols symbols = {0};
    note_symbols(&symbols, project->entry);
    for (struct c_file *best = project->files; best;) {
        best = NULL;
        for (struct c_file *file = project->files; file < project->files + project->file_count;
             file++) {
            bool is_rival = (spec->interface.count && !spec->interface.is_class) &&
                            wanted_count(spec, only, file);
            if (stands_alone(file) && file != project->entry && !file->is_linked &&
                (!best || is_preferred(file, best)) &&
                (file->is_teachers || (!is_rival && supplies(&symbols, file))))
                best = file;
        }
        if (best) {
            best->is_linked = true;
            note_symbols(&symbols, best);
        }
    }
    map_free(&symbols.defined);
    map_free(&symbols.used);
}

struct c_project c_project_of(struct arena *arena, const struct build_spec *spec,
                              struct named_files files, size_t only)
{
    size_t given = spec->headers.count + spec->sources.count;
    size_t most_files = spec->headers.count + spec->sources.count + files.count + MOST_ALIASES;
    struct c_project project = {.files = arena_allocate(arena, most_files, sizeof *project.files)};
    add_files(arena, spec, &project, (struct named_files){files.items, given}, true);
    add_files(arena, spec, &project, (struct named_files){files.items + given, files.count - given},
              false);
    for (size_t i = 0; i < project.file_count; i++)
        if (project.files[i].is_source)
            outline_source(arena, &project, most_files, &project.files[i]);
    choose_entry(arena, spec, only, &project);
    if (project.entry && project.file_count > 1)
        choose_linked(spec, only, &project);
    for (const struct c_file *file = project.files; file < project.files + project.file_count;
         file++) {
        const char *flag =
            arena_printf(arena, "-idirafter" STAGE_FROM_WORK "%s", path_folder(arena, file->name));
        if (file->is_included && !words_contain(&project.include_flags, flag))
            words_add(arena, &project.include_flags, flag);
    }
    return project;
}
