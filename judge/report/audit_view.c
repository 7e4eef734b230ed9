#include "judge/report/audit_view.h"

#include <inttypes.h>

const char *audit_title_of(struct arena *arena, const struct survivor *survivor)
{
    return survivor->line
               ? arena_printf(arena, "%s:%u: %s", survivor->file, survivor->line, survivor->change)
               : arena_printf(arena, "%s: %s", survivor->file, survivor->change);
}

const char *audit_words_for_alike(struct arena *arena, const struct audit_result *audit,
                                  size_t count)
{
    return audit->inputs_tried
               ? arena_printf(arena,
                              "Alike to the reference on %zu inputs from seed %" PRIu64 ": %zu",
                              audit->inputs_tried, audit->seed, count)
               : arena_printf(arena, "Survivors, which may or may not be holes: %zu", count);
}

static const char *const advice[] = {
    [AUDIT_CAN_SEARCH] = "Too few inputs were tried: give a larger --budget, or see whether the "
                         "reference fails on them.",
    [AUDIT_NEEDS_CONSTRAINTS] =
        "To tell which survivors are holes, add \"constraints\" or a \"generator\".",
    [AUDIT_NEEDS_GENERATOR] = "To tell which survivors are holes, add a \"generator\" that prints "
                              "an input, or name one with --generator.",
    [AUDIT_CASES_ARE_MORE_THAN_INPUTS] =
        "Each case is more than an input and its answer, so none can be made like them. Read each "
        "survivor, and add a case if it is wrong.",
};

struct words audit_summary(struct arena *arena, const struct results *results)
{
    const struct audit_result *audit = results->audit;
    size_t others = audit->survivor_count - audit->hole_count, saved = audit->saved_cases.count;
    struct words all = {0};
    words_add(arena, &all,
              arena_printf(arena, "%zu mutant%s: %zu caught; %zu hole%s, %zu %s.", audit->mutants,
                           text_plural(audit->mutants), audit->caught, audit->hole_count,
                           text_plural(audit->hole_count), others,
                           audit->inputs_tried || !others ? "alike" : "undecided"));
    if (audit->untried)
        words_add(arena, &all,
                  arena_printf(arena, "%zu more were not tried; give a larger --budget.",
                               audit->untried));
    if (others && !audit->inputs_tried)
        words_add(arena, &all, advice[audit->obstacle]);
    if (saved)
        words_add(arena, &all,
                  arena_printf(arena, "Added %zu case%s to %s, closing %s.", saved,
                               text_plural(saved), results->suites[0]->path,
                               audit->is_closed ? "every hole" : "each hole that has an input"));
    else if (audit->hole_count && !audit->obstacle)
        words_add(arena, &all, "--save adds cases that close the holes.");
    return all;
}
