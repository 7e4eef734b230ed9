#include "judge/class/file_names.h"

#include <ctype.h>

#include "harness/archive/entry.h"
#include "harness/base/text.h"

enum { LONGEST_FILE_NAME = 50 };

const char *student_file_name(struct arena *arena, const char *name, struct map *taken)
{
    char *stem = arena_text(arena, text_prefix(bytes_of(name), LONGEST_FILE_NAME));
    for (char *at = stem; *at; at++)
        if (!isalnum((unsigned char)*at) && !(*at & 0x80) && (at == stem || !strchr(" .-()", *at)))
            *at = '_';
    for (unsigned copy = 1;; copy++) {
        const char *file = copy == 1 ? stem : arena_printf(arena, "%s (%u)", stem, copy);
        const char *folded = entry_lower(arena, file, 0); /* the folder may end up on Windows */
        if (!map_get(taken, bytes_of(folded), NULL)) {
            map_set(taken, bytes_of(folded), 0);
            return file;
        }
    }
}
