#include "judge/results/copies.h"

#include "harness/base/map.h"

void copies_find(struct arena *arena, struct suite_result *suite)
{
    SCOPED_MAP(firsts);
    struct candidate_result *all = suite->candidates;
    for (size_t i = 0, first = 0; suite->is_class && i < suite->candidate_count; i++) {
        const struct bytes likeness = bytes_of(all[i].work ? all[i].work->likeness : NULL);
        if (!likeness.size)
            continue;
        if (!map_get(&firsts, likeness, &first)) {
            map_set(&firsts, likeness, i);
            continue;
        }
        if (!all[first].copies) {
            all[first].copies = arena_allocate(arena, 1, sizeof(struct words));
            words_add(arena, all[first].copies, all[first].name);
        }
        all[i].copies = all[first].copies;
        words_add(arena, all[i].copies, all[i].name);
    }
}

bool copies_start_at(const struct suite_result *suite, size_t candidate)
{
    const struct candidate_result *all = suite->candidates;
    if (!all[candidate].copies || !suite->is_regrade)
        return all[candidate].copies &&
               same_text(all[candidate].copies->items[0], all[candidate].name);
    for (size_t i = 0; i < candidate; i++)
        if (all[i].copies == all[candidate].copies)
            return false;
    return true;
}
