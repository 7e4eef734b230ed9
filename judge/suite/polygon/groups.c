/* A Polygon package's groups and points. A group has to come after those that it depends on, and
 * its cases have to lie together, so the cases may be put in another order. */
#include "judge/suite/polygon/polygon.h"

enum { MOST_GROUPS = 1000 };

const struct element *polygon_group_element(const struct polygon *polygon, const char *name)
{
    FOR_EACH_ELEMENT (group, polygon->testset, "groups/group")
        if (same_text(xml_attribute(group, "name"), name))
            return group;
    return NULL;
}

static bool add_group(struct polygon *polygon, const char *name, size_t depth)
{
    struct suite *suite = polygon->suite;
    const struct element *element = polygon_group_element(polygon, name);
    struct aggregation rule = {.has_max_score = true};
    if (suite_group_named(suite, name) || !words_contain(&polygon->case_groups, name))
        return true;
    if (depth > MOST_GROUPS)
        return polygon_mistake(polygon, element, "the group \"%s\" depends on itself", name);
    FOR_EACH_ELEMENT (dependency, element, "dependencies/dependency") {
        const char *needed = xml_attribute(dependency, "group");
        if (!polygon_group_element(polygon, needed) &&
            !words_contain(&polygon->case_groups, needed))
            return polygon_mistake(polygon, dependency, "there is no group \"%.60s\"", needed);
        if (!add_group(polygon, needed, depth + 1))
            return false;
        rule.prerequisites =
            arena_grow(polygon->arena, rule.prerequisites, rule.prerequisite_count, sizeof(size_t));
        rule.prerequisites[rule.prerequisite_count] = suite_group_named(suite, needed);
        rule.prerequisite_count += rule.prerequisites[rule.prerequisite_count] > 0;
    }
    if (suite->group_count == MOST_GROUPS)
        return polygon_mistake(polygon, element, "a suite may have at most %d groups", MOST_GROUPS);
    bool is_whole = same_text(xml_attribute(element, "points-policy"), "complete-group");
    rule.combining = is_whole ? COMBINE_ALL_OR_NOTHING : COMBINE_SUM;
    suite->groups[suite->group_count++] = (struct group){.name = name};
    suite->aggregations[suite->group_count] = rule;
    return true;
}

/* Where its tests state no points, they share the group's. */
static void price_group(struct polygon *polygon, size_t group, struct test_case *cases,
                        size_t count)
{
    struct aggregation *rule = &polygon->suite->aggregations[group];
    double stated =
        strtod(xml_attribute(polygon_group_element(polygon, polygon->suite->groups[group - 1].name),
                             "points"),
               NULL);
    for (size_t i = 0; i < count; i++)
        rule->max_score += cases[i].points;
    if (rule->max_score > 0 || !(stated > 0 && stated <= 1e9))
        return;
    rule->max_score = stated;
    for (size_t i = 0; i < count; i++)
        cases[i].points = stated / (double)count;
}

static void sort_cases(struct polygon *polygon)
{
    struct suite *suite = polygon->suite;
    struct test_case *sorted = arena_allocate(polygon->arena, suite->case_count, sizeof *sorted);
    for (size_t i = 0; i < suite->case_count; i++)
        suite->cases[i].group = suite_group_named(suite, polygon->case_groups.items[i]);
    for (size_t group = 0, count = 0; group <= suite->group_count; group++) {
        size_t first = count;
        for (size_t i = 0; i < suite->case_count; i++)
            if (suite->cases[i].group == group)
                sorted[count++] = suite->cases[i];
        if (group)
            price_group(polygon, group, sorted + first, count - first);
    }
    memcpy(suite->cases, sorted, suite->case_count * sizeof *sorted);
}

bool polygon_score(struct polygon *polygon)
{
    struct suite *suite = polygon->suite;
    suite->groups = arena_allocate(polygon->arena, MOST_GROUPS, sizeof *suite->groups);
    suite->aggregations =
        arena_allocate(polygon->arena, MOST_GROUPS + 1, sizeof *suite->aggregations);
    for (size_t i = 0; i < suite->case_count; i++)
        if (*polygon->case_groups.items[i] && !add_group(polygon, polygon->case_groups.items[i], 0))
            return false;
    sort_cases(polygon);
    for (size_t i = 0; i < suite->case_count; i++)
        suite->best_score += suite->cases[i].points;
    suite->has_best_score = suite->best_score > 0;
    for (struct test_case *test = suite->cases; test < suite->cases + suite->case_count; test++) {
        test->points = suite->has_best_score ? test->points : 1;
        test->score_use = SCORE_REQUIRED; /* a checker's points stand, whatever the test is worth */
    }
    if (suite->has_best_score)
        suite->aggregations[0] =
            (struct aggregation){.has_max_score = true, .max_score = suite->best_score};
    else
        suite->aggregations = NULL;
    return true;
}
