#include "judge/suite/folder/materials.h"

#include <ctype.h>
#include <errno.h>
#include <fts.h>
#include <limits.h>

#include "harness/archive/entry.h"
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"

/* A larger file is data, and is not searched for names. */
#define MOST_SEARCHED_BYTES (64 * KIB)

#define WORD_ENDS " \t\r\n\"'`;&|<>(),:="

struct giving {
    struct materials *materials;
    size_t *taken; /* indices, in the order in which they were named */
    size_t count;
};

static void add(struct materials *materials, const char *name)
{
    materials->items =
        arena_grow(&materials->arena, materials->items, materials->count, sizeof *materials->items);
    materials->items[materials->count] = (struct material){.name = name};
    for (const char *end = name; *end;) {
        end = strchrnul(end, '/');
        struct bytes key = {name, (size_t)(end - name)};
        if (!map_get(&materials->places, key, NULL))
            map_set(&materials->places, key, materials->count);
        end += *end == '/';
    }
    materials->count++;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return text_compare_naturally((*a)->fts_name, (*b)->fts_name);
}

/* The suite and its solutions may lie in the folder too. */
static bool is_material(const struct suite *suite, const FTSENT *entry)
{
    return !entry_name_is_litter(entry->fts_name, false) && !same_text(entry->fts_name, ".git") &&
           !file_is_same(entry->fts_accpath, suite->path) &&
           !(suite->solutions && file_is_same(entry->fts_accpath, suite->solutions));
}

bool materials_list(struct materials *materials, struct suite *suite, const char *folder,
                    struct error *error)
{
    *materials = (struct materials){.suite = suite, .folder = folder};
    struct arena *arena = &materials->arena;
    char *top = arena_printf(arena, "%s/.", folder);
    FTS *walk = must_have(fts_open((char *[]){top, NULL}, FTS_LOGICAL, by_name));
    bool is_listed = true;
    for (FTSENT *entry; is_listed && (entry = fts_read(walk));) {
        const char *below = entry->fts_level ? entry->fts_path + strlen(top) + 1 : "";
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR) {
            errno = entry->fts_errno;
            is_listed = error_input_errno(error, "cannot read the folder %s",
                                          path_join(arena, folder, below));
        } else if (!entry->fts_level || entry->fts_info == FTS_DC) {
            continue;
        } else if (!is_material(suite, entry)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_D) {
            entry->fts_number = (long)materials->count;
        } else if (entry->fts_info != FTS_DP) {
            add(materials, arena_text(arena, bytes_of(below)));
        } else if (entry->fts_number == (long)materials->count) {
            add(materials, arena_printf(arena, "%s/", below));
        }
    }
    fts_close(walk);
    return is_listed;
}

void materials_free(struct materials *materials)
{
    map_free(&materials->places);
    arena_free(&materials->arena);
}

struct material *materials_find(const struct materials *materials, const char *name)
{
    size_t index = 0;
    return map_get(&materials->places, bytes_of(name), &index) &&
                   same_text(materials->items[index].name, name)
               ? &materials->items[index]
               : NULL;
}

bool materials_read(struct materials *materials, struct material *material, struct error *error)
{
    struct suite *suite = materials->suite;
    SCOPED_BUFFER(content);
    if (material->is_read)
        return true;
    const char *path = path_join(&suite->arena, materials->folder, material->name);
    if (text_ends_with(path, "/"))
        words_add(&suite->arena, &suite->named_paths, path);
    else if (!suite_name_file(suite, path, error))
        return false;
    else if (!file_read(path, SUITE_MOST_BYTES, &content))
        return error_input_errno(error, "cannot read %s", path);
    material->content = arena_bytes(&suite->arena, buffer_bytes(&content));
    material->is_read = true;
    return true;
}

static void take(struct giving *giving, size_t index)
{
    struct materials *materials = giving->materials;
    if (materials->items[index].latest_case == materials->case_number)
        return;
    materials->items[index].latest_case = materials->case_number;
    giving->taken = arena_grow(&materials->arena, giving->taken, giving->count, sizeof index);
    giving->taken[giving->count++] = index;
}

/* A file, or all that a folder holds. */
static void take_named(struct giving *giving, struct bytes name)
{
    const struct materials *materials = giving->materials;
    size_t index = 0;
    name.size -= name.size && name.data[name.size - 1] == '/';
    if (!map_get(&materials->places, name, &index))
        return;
    for (; index < materials->count; index++) {
        const char *path = materials->items[index].name;
        if (strncmp(path, name.data, name.size) != 0 || (path[name.size] && path[name.size] != '/'))
            break;
        take(giving, index);
    }
}

/* Whatever the shell would expand is taken to match any text. */
static void take_matching(struct giving *giving, const char *word)
{
    SCOPED_BUFFER(pattern);
    bool in_braces = false;
    for (const char *at = word; *at && (!strchr(WORD_ENDS, *at) || (in_braces && *at == ','));) {
        size_t size = 1;
        if (*at == '[' || (at[0] == '$' && at[1] == '{'))
            size = strcspn(at, "]}") + (strpbrk(at, "]}") != NULL);
        else if (*at == '$')
            while (isalnum((unsigned char)at[size]) || at[size] == '_')
                size++;
        in_braces = *at == '{' || (in_braces && *at != '}');
        buffer_add(&pattern, strchr("[$?", *at) ? "*" : at, 1);
        at += size;
    }
    const char *text = buffer_text(&pattern);
    if (!strpbrk(text, "*{") || !path_pattern_is_sound(text))
        return;
    for (size_t i = 0; i < giving->materials->count; i++)
        if (path_matches(text, giving->materials->items[i].name, true))
            take(giving, i);
}

/* A path may hold spaces, so it may end at any word's end on its line. */
static void take_path(struct giving *giving, const char *path)
{
    for (size_t size = 0; size < NAME_MAX; size++) {
        if (strchr(WORD_ENDS, path[size]))
            take_named(giving, (struct bytes){path, size});
        if (!path[size] || path[size] == '\n')
            break;
    }
    take_matching(giving, path);
}

/* Once the folder is named alone, as in "cd tests", any later word may name what is in it. */
static void search(struct giving *giving, const char *text)
{
    const char *folder = giving->materials->seen_as;
    size_t length = strlen(folder);
    bool is_inside = false;
    for (const char *word = text; *(word += strspn(word, WORD_ENDS));) {
        const char *end = word + strcspn(word, WORD_ENDS);
        if (is_inside)
            take_path(giving, word + (strncmp(word, "./", 2) == 0 ? 2 : 0));
        for (const char *at = word; at < end; at++) {
            if ((at > word && at[-1] != '/') || strncmp(at, folder, length) != 0)
                continue;
            const char *rest = at + length + (at[length] == '/');
            if (strchr(WORD_ENDS, *rest))
                is_inside = true;
            else if (at[length] == '/')
                take_path(giving, rest);
        }
        word = end;
    }
}

bool materials_give(struct materials *materials, const char *commands, struct named_files *files,
                    struct error *error)
{
    struct arena *arena = &materials->suite->arena;
    struct giving giving = {.materials = materials};
    materials->case_number++;
    search(&giving, commands);
    for (size_t i = 0; i < giving.count; i++) {
        struct material *material = &materials->items[giving.taken[i]];
        if (!materials_read(materials, material, error))
            return false;
        struct bytes content = material->is_secret ? bytes_of("") : material->content;
        const char *name = arena_printf(arena, "%s/%s", materials->seen_as, material->name);
        named_files_add(arena, files, (struct named_file){name, content});
        SCOPED_ARENA(scratch);
        if (content.size <= MOST_SEARCHED_BYTES)
            search(&giving, arena_text(&scratch, content));
    }
    if (!giving.count)
        named_files_add(
            arena, files,
            (struct named_file){arena_printf(arena, "%s/", materials->seen_as), bytes_of("")});
    return true;
}
