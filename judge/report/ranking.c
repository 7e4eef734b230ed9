#include "judge/report/ranking.h"

#include <inttypes.h>

#include "harness/base/units.h"

static int fastest_first(const void *a, const void *b)
{
    const struct candidate_result *first = *(const struct candidate_result *const *)a,
                                  *second = *(const struct candidate_result *const *)b;
    double gap = first->timing->time.ns - second->timing->time.ns;
    return gap != 0 ? (gap > 0) - (gap < 0) : (first > second) - (first < second);
}

const struct candidate_result **ranking_of(const struct suite_result *suite)
{
    const struct candidate_result **ranked =
        must_allocate(suite->candidate_count + 1, sizeof(const struct candidate_result *));
    size_t count = 0;
    for (size_t i = 0; i < suite->candidate_count; i++)
        if (suite->candidates[i].timing)
            ranked[count++] = &suite->candidates[i];
    qsort(ranked, count, sizeof(const struct candidate_result *), fastest_first);
    return ranked;
}

const char *ranking_interval(struct arena *arena, struct estimate time)
{
    struct unit_text low = units_nanoseconds(time.low_ns), high = units_nanoseconds(time.high_ns);
    size_t digits = strcspn(low.text, " ");
    bool shares_unit = text_ends_with(high.text, low.text + digits);
    return arena_printf(arena, "%.*s-%s", (int)(shares_unit ? digits : strlen(low.text)), low.text,
                        high.text);
}

const char *ranking_caveat(const struct timing *timing)
{
    if (timing->method == TIMED_IN_FRESH_PROCESS)
        return "is only right in a fresh process, so each call was timed in one; its time includes "
               "cold caches and page faults";
    return timing->clocks_disagree ? "has a clock that disagrees with the kernel's CPU time: it "
                                     "sleeps, runs threads or had to wait for the core"
                                   : "";
}

const char *ranking_growth(struct arena *arena, const struct growth *growth)
{
    SCOPED_BUFFER(text);
    if (growth->has_exponent)
        buffer_printf(&text, "grows as n^%.2f (%.2f to %.2f) from size %" PRIu64, growth->exponent,
                      growth->low_exponent, growth->high_exponent, growth->fitted_from);
    else if (!growth->dropped_at)
        buffer_add_text(&text, "has too few sizes for an exponent");
    if (growth->dropped_at)
        buffer_printf(&text, "%sdrops out at %" PRIu64 " with %s", text.size ? "; " : "",
                      growth->dropped_at, growth->drop_reason);
    return arena_text(arena, buffer_bytes(&text));
}
