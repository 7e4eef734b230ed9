#include "judge/suite/points.h"

struct share {
    size_t cases;
    size_t unpriced; /* judged cases that state no points of their own */
    double priced;
};

static bool check_share(const struct group *group, const struct share *share, struct buffer *cause)
{
    const double slack = 1e-6;
    if (share->cases == 0)
        buffer_printf(cause, "no case is in the group \"%s\"; a case joins it with \"group: %s\"",
                      group->name, group->name);
    else if (group->has_points &&
             (share->priced > group->points + slack ||
              (!share->unpriced && share->priced > 0 && share->priced < group->points - slack)))
        buffer_printf(cause, "the group \"%s\" has %g points, but its cases' own add up to %g",
                      group->name, group->points, share->priced);
    return !cause->size;
}

bool points_share(struct suite *suite, struct place *place, struct buffer *cause)
{
    SCOPED(release_memory)
    struct share *shares = must_allocate(suite->group_count + 1, sizeof *shares);
    for (size_t at = 0; at < suite->case_count; at++) {
        const struct test_case *test = &suite->cases[at];
        bool counts = test_case_is_judged(test) || (suite->reference && !test->listed);
        shares[test->group].cases++;
        shares[test->group].unpriced += counts && !test->has_points;
        shares[test->group].priced += counts ? test->points : 0;
    }
    for (size_t i = 0; i < suite->group_count; i++) {
        *place = suite->groups[i].place;
        if (!check_share(&suite->groups[i], &shares[i + 1], cause))
            return false;
    }
    for (size_t at = 0; at < suite->case_count; at++) {
        struct test_case *test = &suite->cases[at];
        const struct group *group = test->group ? &suite->groups[test->group - 1] : NULL;
        const struct share *share = &shares[test->group];
        if (!test->has_points)
            test->points = group && group->has_points ? (group->points - share->priced) /
                                                            (double)larger(share->unpriced, 1)
                                                      : 1;
    }
    return true;
}
