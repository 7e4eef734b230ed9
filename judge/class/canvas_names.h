/* Chooses between the two readings of a name such as team_7_1817_90211_a.c, by the other names in
 * the download. */
#pragma once

#include "harness/base/map.h"
#include "judge/class/label.h"

/* A zeroed one is empty. */
struct canvas_names {
    struct map uses;     /* how many names have each prefix, and each doubtful attachment number */
    uint64_t attachment; /* of some name that has only one reading; or 0 */
};

/* Every name is added once, before any is read. */
void canvas_names_add(struct canvas_names *names, struct arena *arena, const char *name);

/* Like label_of_canvas. Where the reading is a guess, the prefix holds both numbers that may be the
 * id, so that a gradebook can settle it. */
bool canvas_names_read(const struct canvas_names *names, struct arena *arena, const char *name,
                       struct label *label);
