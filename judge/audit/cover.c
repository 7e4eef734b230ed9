/* Choosing the cases that close the holes. The least such set is costly to find, so this takes the
 * case that closes the most, again and again, and then drops any that has become needless. */
#include "judge/audit/audit.h"

struct cover {
    struct audit *audit;
    size_t *holes; /* by their positions among the suspects */
    size_t count;
    bool *shows; /* [input * count + hole] */
};

static void fill_column(void *context, struct worker *worker, size_t hole)
{
    struct cover *cover = context;
    struct suspect *all = cover->audit->suspects, *suspect = &all[cover->holes[hole]];
    for (size_t input = 0; input < cover->count; input++) {
        const struct test_case *test = &all[cover->holes[input]].failing;
        bool fails = bytes_equal(test->input, suspect->failing.input);
        /* It has to fail twice, as a mutant that reads stray memory may fail by chance. */
        if (!fails && suspect->result.verdict != VERDICT_TLE &&
            audit_fails(cover->audit, worker, suspect, test, 0))
            fails = audit_fails(cover->audit, worker, suspect, test, 0);
        cover->shows[input * cover->count + hole] = fails;
    }
}

static size_t input_size(const struct cover *cover, size_t input)
{
    return cover->audit->suspects[cover->holes[input]].failing.input.size;
}

/* Counts the holes that this input exposes, and that exactly `times` chosen inputs already do. */
static size_t count_shown(const struct cover *cover, size_t input, const size_t *shown,
                          size_t times)
{
    size_t count = 0;
    for (size_t hole = 0; hole < cover->count; hole++)
        count += cover->shows[input * cover->count + hole] && shown[hole] == times;
    return count;
}

size_t audit_choose_cases(struct audit *audit, size_t *chosen)
{
    struct arena *arena = &audit->arena;
    struct cover cover = {audit,
                          .holes = arena_allocate(arena, audit->suspect_count, sizeof(size_t))};
    for (size_t i = 0; i < audit->suspect_count; i++)
        if (audit->suspects[i].is_shown_up)
            cover.holes[cover.count++] = i;
    cover.shows = arena_allocate(arena, cover.count * cover.count, sizeof *cover.shows);
    audit_in_parallel(audit, cover.count, fill_column, &cover);
    size_t *shown = arena_allocate(arena, cover.count, sizeof *shown), count = 0, kept = 0;
    for (;;) {
        size_t best = 0, most = 0;
        for (size_t input = 0; input < cover.count; input++) {
            size_t gain = count_shown(&cover, input, shown, 0);
            if (gain > most ||
                (gain == most && input_size(&cover, input) < input_size(&cover, best))) {
                best = input;
                most = gain;
            }
        }
        if (!most)
            break;
        chosen[count++] = best;
        for (size_t hole = 0; hole < cover.count; hole++)
            shown[hole] += cover.shows[best * cover.count + hole];
    }
    for (size_t i = 0; i < count; i++) {
        size_t input = chosen[i];
        bool is_needed = count_shown(&cover, input, shown, 1) > 0;
        for (size_t hole = 0; !is_needed && hole < cover.count; hole++)
            shown[hole] -= cover.shows[input * cover.count + hole];
        if (is_needed)
            chosen[kept++] = cover.holes[input];
    }
    return kept;
}
