/* One thread's sandboxes, kept by their plans. */
#include "harness/sandbox/sandbox_state.h"

static bool are_same_words(const struct words *a, const struct words *b)
{
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = same_text(a->items[i], b->items[i]);
    return same;
}

static bool are_same_plans(const struct sandbox_plan *a, const struct sandbox_plan *b)
{
    return a->runs_tools == b->runs_tools && a->runs_trees == b->runs_trees &&
           a->builds == b->builds && a->memory_bytes == b->memory_bytes &&
           a->stack_bytes == b->stack_bytes && a->probes_sockets == b->probes_sockets &&
           are_same_words(&a->environment, &b->environment) &&
           are_same_words(&a->trees, &b->trees) && are_same_words(&a->host, &b->host);
}

struct sandbox *sandbox_for(struct sandbox_set *set, const struct sandbox_plan *plan)
{
    size_t at = 0;
    while (at + 1 < COUNT_OF(set->items) && set->items[at] &&
           !are_same_plans(&set->items[at]->plan, plan))
        at++;
    struct sandbox *sandbox = set->items[at];
    if (!sandbox || !are_same_plans(&sandbox->plan, plan)) {
        sandbox_destroy(sandbox);
        sandbox = sandbox_create(set->confinement, plan);
    }
    sandbox->listener = plan->runs_tools ? NULL : &set->listener;
    memmove(&set->items[1], &set->items[0], at * sizeof(struct sandbox *));
    return set->items[0] = sandbox;
}

void sandbox_set_free(struct sandbox_set *set)
{
    for (size_t i = 0; i < COUNT_OF(set->items); i++)
        sandbox_destroy(set->items[i]);
    memset(set->items, 0, sizeof set->items);
}

void sandbox_set_restart(struct sandbox_set *set)
{
    for (size_t i = 0; i < COUNT_OF(set->items) && set->items[i]; i++)
        sandbox_stop_spawner(set->items[i]);
}
