#include "judge/class/canvas_names.h"

#include <inttypes.h>
#include <math.h>

enum { LONGEST_GROUP_NUMBER = 3 };

static size_t uses_of(const struct canvas_names *names, const char *key)
{
    size_t count = 0;
    map_get(&names->uses, bytes_of(key), &count);
    return count;
}

static void add_use(struct canvas_names *names, const char *key)
{
    map_set(&names->uses, bytes_of(key), uses_of(names, key) + 1);
}

static const char *attachment_key(struct arena *arena, const struct label *label)
{
    return arena_printf(arena, "/%" PRIu64, label->attachment);
}

void canvas_names_add(struct canvas_names *names, struct arena *arena, const char *name)
{
    struct label usual, group;
    if (!label_of_canvas(arena, name, &usual))
        return;
    add_use(names, usual.prefix);
    if (label_of_numbered_group(arena, name, &usual, &group)) {
        add_use(names, group.prefix);
        add_use(names, attachment_key(arena, &group));
    } else if (usual.attachment) {
        names->attachment = usual.attachment;
    }
}

/* The files of one assignment are handed in within weeks, so their numbers are alike. */
static bool seems_a_group(const struct canvas_names *names, const struct label *usual,
                          const struct label *group)
{
    if (group->is_typed_in)
        return true;
    if (!names->attachment)
        return strlen(usual->id) <= LONGEST_GROUP_NUMBER &&
               group->attachment > strtoull(usual->id, NULL, 10);
    double known = (double)names->attachment;
    return fabs(log((double)group->attachment / known)) <
           fabs(log((double)usual->attachment / known));
}

bool canvas_names_read(const struct canvas_names *names, struct arena *arena, const char *name,
                       struct label *label)
{
    struct label group;
    if (!label_of_canvas(arena, name, label))
        return false;
    if (!label_of_numbered_group(arena, name, label, &group))
        return true;
    /* A user's number is in all of that user's names, and an attachment's in no other name. */
    if (uses_of(names, group.prefix) > 1) {
        *label = group;
    } else if (uses_of(names, label->prefix) == 1) {
        bool is_repeated = group.attachment && uses_of(names, attachment_key(arena, &group)) > 1;
        if (!is_repeated && seems_a_group(names, label, &group))
            *label = group;
        label->prefix = group.prefix;
    }
    return true;
}
