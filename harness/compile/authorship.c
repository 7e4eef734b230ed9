#include "harness/compile/authorship.h"

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/compile/tool.h"

enum { GIVEN = '-', OWN = '+' };

struct bytes authorship_list(struct arena *arena, struct named_files files, size_t given_count)
{
    SCOPED_BUFFER(list);
    for (size_t i = 0; i < files.count; i++)
        buffer_printf(&list, "%c/%s\n", i < given_count ? GIVEN : OWN, files.items[i].name);
    return arena_bytes(arena, buffer_bytes(&list));
}

/* A path starts with the compiler's working folder, so it is known by its longest ending. */
static const char *listed_as(struct arena *arena, struct bytes list, const char *path)
{
    const char *best = "";
    for (struct bytes line; text_next_line(&list, &line);) {
        const char *entry = arena_text(arena, line);
        if (line.size > strlen(best) && text_ends_with(path, entry + 1))
            best = entry;
    }
    return best;
}

const char *authorship_own_place(struct arena *arena, struct bytes list, struct bytes printed)
{
    char *path = arena_printf(arena, "/%.*s", (int)printed.size, printed.data);
    char *colon = strrchr(path, ':');
    if (!colon || bytes_start_with(printed, "??") || bytes_start_with(printed, ":"))
        return "";
    *colon = '\0';
    if (bytes_start_with(printed, "/usr/") || strstr(path, "/include/c++/") ||
        bytes_start_with(bytes_of(path_name(path)), GENERATED_PREFIX))
        return NULL;
    const char *entry = listed_as(arena, list, path),
               *name = entry[0] ? entry + 2 : path_name(path);
    unsigned long line = strtoul(colon + 1, NULL, 10);
    return entry[0] == GIVEN ? NULL : line ? arena_printf(arena, "%s:%lu", name, line) : name;
}
