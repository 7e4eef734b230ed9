#include "judge/class/project.h"

#include "harness/base/path.h"
#include "harness/base/text.h"

bool project_is_top_file(const char *path)
{
    return text_matches_any(path_name(path), "[Mm]akefile [Mm]akefile-* GNUmakefile* "
                                             "CMakeLists*.txt meson*.build configure build.sh");
}

bool project_is_build_file(const char *path)
{
    return project_is_top_file(path) ||
           text_matches_any(path_name(path), "[Mm]akefile.* *.mk *.cmake *.sh");
}

/* The suite's command, and the build files that it lays over each submission. */
static const char *given_build(struct arena *arena, const struct suite *suite)
{
    const char *text = suite->build ? suite->build : "";
    for (size_t i = 0; i < suite->sources.count; i++)
        if (project_is_build_file(suite->sources.items[i].name))
            text = arena_printf(arena, "%s\n%s", text,
                                arena_text(arena, suite->sources.items[i].content));
    return arena_printf(arena, "%s\n%s\n", text, suite->run ? suite->run : "");
}

static bool has_file_name(struct arena *arena, struct bytes text, const char *path)
{
    const char *stem = arena_text(arena, path_without_extension(path_name(path)));
    /* A makefile often lists only the objects. */
    return text_has_name(text, path_name(path)) ||
           (text_matches_any(path, "*.c *.cc *.cpp") &&
            text_has_name(text, arena_printf(arena, "%s.o", stem)));
}

bool project_names(const struct upload *upload, const char *path)
{
    SCOPED_ARENA(arena);
    if (!upload->project)
        return false;
    for (size_t i = 0; i < upload->file_count; i++)
        if (project_is_build_file(upload->files[i].path) &&
            has_file_name(&arena, upload->files[i].content, path))
            return true;
    return has_file_name(&arena, bytes_of(given_build(&arena, upload->project)), path);
}

static bool is_document(const char *name)
{
    return !strchr(name, '/') && !project_is_build_file(name) &&
           text_matches_any(name,
                            ".* README* [Rr]eadme* *.md *.txt *.pdf *.doc *.docx *.odt *.rtf");
}

static bool is_entered_by_build(const struct suite *suite, const char *folder)
{
    static const char *const ways[] = {"cd", "-C", "-S"};
    SCOPED_ARENA(arena);
    struct bytes text = bytes_of(given_build(&arena, suite));
    bool is_entered = bytes_contain(text, arena_printf(&arena, " %s/", folder));
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        is_entered |= text_has_name(text, arena_printf(&arena, "%s %s", ways[i], folder));
    return is_entered;
}

/* The one folder below `top` that holds the work; or NULL. */
static const char *lone_folder(struct arena *arena, const struct upload *upload, const char *top)
{
    const char *folder = NULL;
    bool has_top_file = false;
    for (size_t i = 0; i < upload->file_count + upload->data_count; i++) {
        const char *path = i < upload->file_count ? upload->files[i].path
                                                  : upload->data[i - upload->file_count].path;
        if (strncmp(path, top, strlen(top)) != 0 || is_document(path + strlen(top)))
            continue;
        path += strlen(top);
        struct bytes first = {path, strcspn(path, "/")};
        if (!path[first.size] || (folder && !bytes_are(first, folder)))
            return NULL;
        folder = folder ? folder : arena_text(arena, first);
        has_top_file |= path_name(path) == path + first.size + 1 && project_is_top_file(path);
    }
    if (!folder || is_entered_by_build(upload->project, folder))
        return NULL;
    return has_top_file || !text_is_one_of(bytes_of(folder), "src include lib") ? folder : NULL;
}

const char *project_wrapping(const struct upload *upload)
{
    const char *top = "";
    for (const char *folder; (folder = lone_folder(upload->arena, upload, top));)
        top = arena_printf(upload->arena, "%s%s/", top, folder);
    return top;
}

const char *project_lone_source(struct arena *arena, const struct suite *suite, const char *ending)
{
    const char *found = NULL;
    char *rest = arena_text(arena, bytes_of(given_build(arena, suite)));
    for (const char *word; (word = strsep(&rest, " \t\r\n;&|:=\"'"));) {
        word += bytes_start_with(bytes_of(word), "./") ? 2 : 0;
        if (!text_ends_with(word, ending) || word[0] == '.' || strpbrk(word, "*%$()/") ||
            named_files_find(suite->sources, word))
            continue;
        if (found && !same_text(found, word))
            return NULL;
        found = word;
    }
    return found;
}
