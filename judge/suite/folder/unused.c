#include "judge/suite/folder/unused.h"

#include "harness/archive/entry.h"
#include "harness/base/map.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/language/table.h"

enum { MOST_NAMED = 8 };

static bool is_no_test(const char *name)
{
    static const char patterns[] = ".* README* [Rr]eadme* LICENSE* [Nn]otes* [Ss]tatement* *.md "
                                   "*.pdf *.tex *.html *.yaml *.yml [Mm]akefile";
    return text_matches_any(path_name(name), patterns) ||
           text_matches_any(name, "solutions/* submissions/*") || language_of(name) ||
           path_is_header(name) || entry_is_in_litter(&(struct entry){.path = name});
}

void unused_warn(struct suite *suite, const char *folder, const struct words *names)
{
    SCOPED_ARENA(arena);
    SCOPED_MAP(named);
    SCOPED_BUFFER(list);
    size_t count = 0;
    for (size_t i = 0; names->count && i < suite->named_paths.count; i++)
        map_set(&named, bytes_of(suite->named_paths.items[i]), 0);
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (is_no_test(name) || map_get(&named, bytes_of(path_join(&arena, folder, name)), NULL) ||
            count++ >= MOST_NAMED)
            continue;
        buffer_printf(&list, "%s%s", list.size ? ", " : "", name);
    }
    if (count > MOST_NAMED)
        buffer_printf(&list, " and %zu more", count - MOST_NAMED);
    if (count)
        suite_warn(suite, "no case uses %s in %s: %s", count == 1 ? "this file" : "these files",
                   folder, buffer_text(&list));
}
