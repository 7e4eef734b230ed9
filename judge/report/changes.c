#include "judge/report/changes.h"

const char *changes_conclusion(const struct changes *changes)
{
    bool has_fallen = false;
    for (size_t i = 0; i < changes->score_count; i++)
        has_fallen |= changes->scores[i].after < changes->scores[i].before;
    return changes->has_regression                  ? "something got worse"
           : has_fallen                             ? "no case broke, but a score fell"
           : changes->count || changes->score_count ? "nothing got worse"
                                                    : "nothing changed";
}

size_t changes_list(struct buffer *out, const struct changes *changes, enum change_kind kind)
{
    bool has_several_suites = false;
    size_t count = 0;
    for (size_t i = 1; i < changes->count; i++)
        has_several_suites |= !same_text(changes->items[i].suite, changes->items[0].suite);
    for (size_t index = 0; index < changes->count; index++) {
        const struct change *change = &changes->items[index];
        if (change->kind != kind)
            continue;
        count++;
        if (has_several_suites)
            buffer_printf(out, "%s: ", change->suite);
        if (kind == CHANGE_SLOWER || kind == CHANGE_FASTER) {
            buffer_printf(out, "%s: %s\n", change->candidate, change->message);
            continue;
        }
        buffer_printf(out, "%s on \"%s\": ", change->candidate, change->test);
        if (kind != CHANGE_NEW)
            buffer_printf(out, "was %s%s", verdict_code(change->before),
                          kind == CHANGE_GONE ? "" : ", now ");
        if (kind != CHANGE_GONE)
            buffer_add_text(out, verdict_code(change->after));
        buffer_printf(out, "%s%s\n", change->message[0] ? ": " : "", change->message);
    }
    return count;
}

void changes_list_scores(struct buffer *out, const struct changes *changes)
{
    for (size_t i = 0; i < changes->score_count; i++) {
        const struct score_change *change = &changes->scores[i];
        buffer_printf(out, "%s: was %g, now %g of %g (%+g)\n", change->student, change->before,
                      change->after, change->max_score, change->after - change->before);
    }
}
