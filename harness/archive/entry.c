#include "harness/archive/entry.h"

#include <ctype.h>
#include <fnmatch.h>
#include <strings.h>

#include "harness/base/path.h"
#include "harness/base/text.h"

static const char *const litter_files[] = {
    "._*", ".#*", "#*#", "*~", "~$*", ".*.sw?", ".DS_Store", "Thumbs.db", "desktop.ini",
};

/* CMake leaves sources of its own, with a main, in its folders. */
static const char *const litter_folders[] = {
    ".*",     "__MACOSX", "__pycache__",   "node_modules", "CMakeFiles", "cmake-build-*",
    "*.dSYM", "venv",     "site-packages",
};

/* What Python puts beside a pyvenv.cfg. The folder around them may be the student's own. */
static const char environment_parts[] = "pyvenv.cfg bin Scripts lib lib64 include share etc";

/* Build products and documents, which no program under test reads. */
static const char unread_endings[] =
    ".o .obj .a .lib .so .dll .dylib .exe .gch .pch .pdb .ilk .class .jar .pyc .iml .sln .vcxproj "
    ".pdf .doc .docx .odt .rtf .pages .ppt .pptx .odp .xls .xlsx .ods .mp4 .mov .mkv .rar";

static const char sheet_endings[] = ".csv .tsv .xls .xlsx .ods";

static const char archive_endings[] =
    ".zip .7z .tar .tar.gz .tgz .tar.bz2 .tbz .tar.zst .tbz2 .tar.xz .txz";

void entries_add(struct arena *arena, struct entries *entries, struct entry entry)
{
    entries->items = arena_grow(arena, entries->items, entries->count, sizeof entry);
    entries->items[entries->count++] = entry;
}

bool entry_name_is_litter(const char *name, bool is_folder)
{
    const char *const *patterns = is_folder ? litter_folders : litter_files;
    size_t count = is_folder ? COUNT_OF(litter_folders) : COUNT_OF(litter_files);
    for (size_t i = 0; i < count; i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return !same_text(name, "..");
    return false;
}

bool entry_is_in_litter(const struct entry *entry)
{
    SCOPED(release_memory) char *copy = must_have(strdup(entry->path));
    for (char *rest = copy, *name; (name = strsep(&rest, "/"));)
        if (entry_name_is_litter(name, rest || entry->kind == ENTRY_FOLDER))
            return true;
    return false;
}

bool entry_is_in_environment(const char *path, const char *settings)
{
    size_t start = (size_t)(path_name(settings) - settings);
    return strncmp(path, settings, start) == 0 &&
           text_is_one_of((struct bytes){path + start, strcspn(path + start, "/")},
                          environment_parts);
}

static bool is_dots(const char *name)
{
    return name[0] == '.' && name[1] == '.' && (!name[2] || name[2] == '/');
}

static const char *next_name(const char *path)
{
    path = strchrnul(path, '/');
    return path + (*path == '/');
}

bool entry_path_escapes(const char *path, size_t depth)
{
    if (path[0] == '/' || (isalpha((unsigned char)path[0]) && path[1] == ':' && path[2] == '/'))
        return true;
    for (; *path; path = next_name(path)) {
        if (!is_dots(path))
            depth++;
        else if (depth-- == 0)
            return true;
    }
    return false;
}

bool entry_path_has_dots(const char *path)
{
    while (*path && !is_dots(path))
        path = next_name(path);
    return *path;
}

const char *entry_ending(const char *path)
{
    const char *ending = path_extension(path);
    size_t size = strlen(ending), stem = strlen(path_name(path)) - size;
    const char *start = path + strlen(path) - size;
    return stem > 4 && strncasecmp(start - 4, ".tar.", 5) == 0 ? start - 4 : start;
}

bool entry_is_archive(const char *path)
{
    return text_is_one_of(bytes_of(entry_ending(path)), archive_endings);
}

bool entry_is_paperwork(const char *name)
{
    return strcasecmp(name, "index.html") == 0 ||
           text_is_one_of(bytes_of(entry_ending(name)), sheet_endings);
}

bool entry_may_be_data(const char *path)
{
    const char *name = path_name(path);
    return name[0] && name[0] != '.' && strncasecmp(name, "README", 6) != 0 &&
           !text_is_one_of(bytes_of(entry_ending(name)), unread_endings);
}

char *entry_lower(struct arena *arena, const char *name, size_t from)
{
    char *lower = arena_text(arena, bytes_of(name));
    for (char *letter = lower + from; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return lower;
}
