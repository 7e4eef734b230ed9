#include "harness/language/c/project.h"

#include <strings.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/files.h"
#include "harness/compile/survey.h"
#include "harness/language/c/source.h"

/* Each file has the whole limit, so it is the files that use it up that have to be few. */
enum { MOST_CUT_OFFS = 2, MOST_INCLUDE_FOLDERS = 64 };

static struct bytes cleaned(const struct c_project *project, struct bytes text)
{
    SCOPED_BUFFER(clean);
    if (!project->compilation->spec->prelude)
        return text;
    c_source_clean(&clean, text);
    return arena_bytes(project->compilation->arena, buffer_bytes(&clean));
}

static struct c_unit *add_unit(struct c_project *project, const struct source *source,
                               const char *language)
{
    struct arena *arena = project->compilation->arena;
    struct bytes text = cleaned(project, source->text);
    project->units = arena_grow(arena, project->units, project->unit_count, sizeof *project->units);
    project->units[project->unit_count] =
        (struct c_unit){.source = source,
                        .path = arena_printf(arena, STAGE_FROM_WORK "%s", source->name),
                        .text = text,
                        .outline = c_outline_of(arena, text),
                        .language = language,
                        .messages = ""};
    return &project->units[project->unit_count++];
}

/* C among C++ is built by cc in some projects, and by c++ in others. */
static void add_other_file(struct c_project *project, const struct named_file *file, bool is_given)
{
    struct arena *arena = project->compilation->arena;
    struct source *source = arena_allocate(arena, 1, sizeof *source);
    struct c_object object;
    *source = (struct source){.name = file->name, .is_given = is_given, .is_aside = true};
    if (text_ends_with(file->name, ".c") && !project->compiler->dialect->is_c) {
        source->text = file->content;
        add_unit(project, source, c_dialect.name);
        add_unit(project, source, project->compiler->dialect->name);
    } else if (is_given && c_object_read(arena, file->content, &object)) {
        struct c_unit *unit = add_unit(project, source, NULL);
        source->is_aside = false;
        unit->object = object;
        unit->state = C_UNIT_BUILT;
    } else if (is_given && bytes_start_with(file->content, "!<arch>\n")) {
        words_add(arena, &project->archives, arena_printf(arena, STAGE_FROM_WORK "%s", file->name));
    }
}

static int compare_folders(const void *left, const void *right)
{
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    return survey_is_aside(a) != survey_is_aside(b) ? survey_is_aside(a) - survey_is_aside(b)
                                                    : survey_compare_names(a, b);
}

/* As a Makefile's -I would have it, but after the system's own, so that none of those is hidden. */
static void add_include_folders(struct c_project *project)
{
    struct arena *arena = project->compilation->arena;
    const struct named_files files = project->compilation->files;
    words_add(arena, &project->flags, "-idirafter" STAGE_FROM_WORK);
    for (size_t i = 0; i < files.count && project->flags.count < MOST_INCLUDE_FOLDERS; i++) {
        const char *flag = arena_printf(arena, "-idirafter" STAGE_FROM_WORK "%s",
                                        path_folder(arena, files.items[i].name));
        if (strchr(files.items[i].name, '/') && !words_contain(&project->flags, flag))
            words_add(arena, &project->flags, flag);
    }
    qsort(project->flags.items + 1, project->flags.count - 1, sizeof(const char *),
          compare_folders);
}

struct c_project *c_project_of(struct compilation *compilation)
{
    if (compilation->state)
        return compilation->state;
    struct arena *arena = compilation->arena;
    struct c_project *project = compilation->state = arena_allocate(arena, 1, sizeof *project);
    *project = (struct c_project){.compilation = compilation,
                                  .compiler = compilation->kit->state,
                                  .stage_mark = ++compilation->kit->builder->artifacts_made};
    for (size_t i = 0; i < compilation->source_count; i++)
        add_unit(project, &compilation->sources[i], NULL);
    add_include_folders(project);
    if (compilation->spec->omits_lines)
        words_add(arena, &project->flags, "-g0");
    const struct named_files files = compilation->files;
    compilation->files = (struct named_files){0};
    for (size_t i = 0; i < files.count; i++) {
        struct named_file file = files.items[i];
        add_other_file(project, &file, i < compilation->given_count);
        if (path_is_header(file.name) || language_takes(compilation->kit->language, file.name))
            file.content = cleaned(project, file.content);
        if (path_is_header(file.name) && bytes_contain(file.content, "Node")) {
            const struct c_outline outline = c_outline_of(arena, file.content);
            words_add_all(arena, &project->header_tags, &outline.structs);
        }
        named_files_add(arena, &compilation->files, file);
    }
    for (size_t i = 0; i < project->compiler->headers.count; i++)
        named_files_add(arena, &compilation->files, project->compiler->headers.items[i]);
    return project;
}

bool c_project_stage(struct c_project *project, const char *name, struct bytes content)
{
    struct compilation *compilation = project->compilation;
    struct sandbox *tools = sandbox_for(compilation->sandboxes, &compilation->kit->tool_plan);
    if (*sandbox_stage_mark(tools) != project->stage_mark && !compilation_stage(compilation))
        return false;
    *sandbox_stage_mark(tools) = project->stage_mark;
    return sandbox_stage(tools, name, content, compilation->error);
}

bool c_project_run(struct c_project *project, const struct words *command, struct product *product)
{
    struct compilation *compilation = project->compilation;
    product_free(product);
    if (project->cut_offs >= MOST_CUT_OFFS) {
        buffer_add_text(&product->messages, project->cut_off_message);
    } else if (!compilation->error->count &&
               compilation_run(compilation, command, product) == TOOL_CUT_OFF) {
        project->cut_offs++;
        project->cut_off_message = arena_text(compilation->arena, buffer_bytes(&product->messages));
    }
    return product->is_built;
}

bool c_project_add_alias(struct c_project *project, const char *missing)
{
    struct compilation *compilation = project->compilation;
    const char *name = staged_name(compilation->arena, missing);
    for (size_t i = 0; same_text(name, missing) && !strchr(name, '/') &&
                       !named_files_find(compilation->files, name) && i < compilation->files.count;
         i++) {
        const struct named_file alias = {name, compilation->files.items[i].content};
        if (strcasecmp(path_name(compilation->files.items[i].name), name) == 0) {
            named_files_add(compilation->arena, &compilation->files, alias);
            return c_project_stage(project, alias.name, alias.content);
        }
    }
    return false;
}

bool c_project_has_flag(const struct c_project *project, const char *start)
{
    const struct words *flags = &project->compilation->kit->flags;
    for (size_t i = 0; i < flags->count; i++)
        if (bytes_start_with(bytes_of(flags->items[i]), start))
            return true;
    return false;
}

enum attempt c_project_conclude(struct c_project *project, enum attempt attempt)
{
    const struct compilation *compilation = project->compilation;
    project->compiler->is_known_to_work |= attempt == ATTEMPT_BUILT;
    return !compilation->error->count &&
                   c_compiler_check(project->compiler, compilation->sandboxes, compilation->error)
               ? attempt
               : ATTEMPT_FAULT;
}
