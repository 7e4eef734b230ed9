#include "harness/base/path.h"

#include <fnmatch.h>

#include "harness/base/files.h"
#include "harness/base/text.h"

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || !folder[0] || (same_text(folder, ".") && name[0]))
        return arena_text(arena, bytes_of(name));
    bool needs_slash = name[0] && !text_ends_with(folder, "/");
    return arena_printf(arena, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_folder(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? arena_text(arena, (struct bytes){path, larger((size_t)(slash - path), 1)}) : ".";
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

struct bytes path_without_extension(const char *path)
{
    return (struct bytes){path, strlen(path) - strlen(path_extension(path))};
}

const char *path_beside(struct arena *arena, const char *file, const char *name)
{
    const char *folder = path_folder(arena, file);
    const char *plain = path_join(arena, folder, name);
    for (; strncmp(name, "../", 3) == 0 && path_name(folder)[0] != '.'; name += 3)
        folder = path_folder(arena, folder);
    const char *tidy = path_join(arena, folder, name);
    const char *plain_target = path_resolve(arena, plain), *tidy_target = path_resolve(arena, tidy);
    return plain_target && tidy_target && same_text(plain_target, tidy_target) ? tidy : plain;
}

const char *path_resolve(struct arena *arena, const char *path)
{
    SCOPED(release_memory) char *resolved = realpath(path, NULL);
    return resolved ? arena_text(arena, bytes_of(resolved)) : NULL;
}

bool path_is_within(const char *path, const char *folder)
{
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 &&
           (same_text(folder, "/") || !path[size] || path[size] == '/');
}

bool path_pattern_is_sound(const char *pattern)
{
    size_t choices = 1;
    for (const char *at = pattern; (at = strchr(at, '{')) && choices <= 4096; at++)
        choices *= 1 + text_count((struct bytes){at, strcspn(at, "}")}, ',');
    return choices <= 4096 && text_count(bytes_of(pattern), '{') <= 8;
}

bool path_matches(const char *pattern, const char *path, bool or_folder)
{
    const char *close = strchr(pattern, '}');
    const char *open = close ? memrchr(pattern, '{', (size_t)(close - pattern)) : NULL;
    if (!open)
        return fnmatch(pattern, path, FNM_PATHNAME | (or_folder ? FNM_LEADING_DIR : 0)) == 0;
    for (const char *choice = open + 1; choice <= close; choice += strcspn(choice, ",}") + 1) {
        SCOPED_BUFFER(chosen);
        buffer_printf(&chosen, "%.*s%.*s%s", (int)(open - pattern), pattern,
                      (int)strcspn(choice, ",}"), choice, close + 1);
        if (path_matches(buffer_text(&chosen), path, or_folder))
            return true;
    }
    return false;
}

static bool is_program(const char *path)
{
    return access(path, X_OK) == 0 && !file_is_folder(path);
}

const char *path_find_program(struct arena *arena, const char *name)
{
    if (strchr(name, '/'))
        return is_program(name) ? name : NULL;
    const char *search = getenv("PATH");
    char *rest = arena_text(arena, bytes_of(search ? search : "/usr/local/bin:/usr/bin:/bin"));
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        const char *path = path_join(arena, folder, name);
        if (is_program(path))
            return path;
    }
    return NULL;
}

bool path_is_header(const char *path)
{
    return text_is_one_of(bytes_of(path_extension(path)), ".h .hh .hpp .inc .def");
}

const char *path_quoted(struct arena *arena, const char *path)
{
    SCOPED_BUFFER(inside);
    buffer_add_replacing(&inside, bytes_of(path), "'", "'\\''");
    return arena_printf(arena, "'%s'", buffer_text(&inside));
}
