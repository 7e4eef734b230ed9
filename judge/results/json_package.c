#include "judge/results/json_package.h"

json_t *json_of_aggregations(const struct suite_result *suite)
{
    json_t *list = suite->aggregations ? json_array() : NULL;
    for (size_t group = 0; list && group <= suite->group_count; group++) {
        const struct aggregation *rule = &suite->aggregations[group];
        json_t *needs = json_array();
        for (size_t i = 0; i < rule->prerequisite_count; i++)
            json_array_append_new(needs, json_integer((json_int_t)rule->prerequisites[i]));
        json_array_append_new(
            list,
            json_pack("{so* sI ss sb sb sb sb sb so* sf so}", "custom",
                      rule->is_custom ? json_true() : NULL, "parent", (json_int_t)rule->parent,
                      "combine", combining_names[rule->combining], "break", rule->stops_at_failure,
                      "worst", rule->takes_worst_failure, "any", rule->accepts_any, "always",
                      rule->accepts_always, "ignored", rule->is_ignored, "max_score",
                      rule->has_max_score ? json_real(rule->max_score) : NULL, "failure_score",
                      rule->failure_score, "needs", needs));
    }
    return list;
}

static bool get_aggregation(json_t *object, size_t group, struct arena *arena,
                            struct aggregation *rule)
{
    const char *combining = "";
    json_t *needs = NULL;
    json_int_t parent = 0;
    if (json_unpack(object, "{sI ss s?F sF so}", "parent", &parent, "combine", &combining,
                    "max_score", &rule->max_score, "failure_score", &rule->failure_score, "needs",
                    &needs) != 0 ||
        (size_t)parent >= larger(group, 1))
        return false;
    rule->parent = (size_t)parent;
    rule->has_max_score = json_object_get(object, "max_score");
    rule->stops_at_failure = json_is_true(json_object_get(object, "break"));
    rule->takes_worst_failure = json_is_true(json_object_get(object, "worst"));
    rule->accepts_any = json_is_true(json_object_get(object, "any"));
    rule->accepts_always = json_is_true(json_object_get(object, "always"));
    rule->is_ignored = json_is_true(json_object_get(object, "ignored"));
    rule->is_custom = json_is_true(json_object_get(object, "custom"));
    rule->prerequisite_count = json_array_size(needs);
    rule->prerequisites =
        arena_allocate(arena, rule->prerequisite_count, sizeof *rule->prerequisites);
    for (size_t i = 0; i < rule->prerequisite_count; i++)
        if ((rule->prerequisites[i] = (size_t)json_integer_value(json_array_get(needs, i))) >=
            group)
            return false;
    for (rule->combining = 0; rule->combining < COUNT_OF(combining_names); rule->combining++)
        if (same_text(combining_names[rule->combining], combining))
            return true;
    return false;
}

bool json_get_aggregations(json_t *list, struct arena *arena, struct suite_result *suite)
{
    struct aggregation *rules =
        list ? arena_allocate(arena, suite->group_count + 1, sizeof *rules) : NULL;
    for (size_t group = 0; list && group <= suite->group_count; group++)
        if (!get_aggregation(json_array_get(list, group), group, arena, &rules[group]))
            return false;
    suite->aggregations = rules;
    return true;
}

json_t *json_of_grades(const struct suite_result *suite, const struct grade *grades)
{
    json_t *list = grades ? json_array() : NULL;
    for (size_t group = 0; list && group <= suite->group_count; group++)
        json_array_append_new(
            list, json_pack("[sf]", verdict_code(grades[group].verdict), grades[group].score));
    return list;
}

bool json_get_grades(json_t *list, struct arena *arena, const struct suite_result *suite,
                     const struct grade **grades)
{
    struct grade *all = list ? arena_allocate(arena, suite->group_count + 1, sizeof *all) : NULL;
    *grades = all;
    for (size_t group = 0; list && group <= suite->group_count; group++) {
        const char *code = "";
        if (json_unpack(json_array_get(list, group), "[sF]", &code, &all[group].score) != 0 ||
            !verdict_from_code(code, &all[group].verdict))
            return false;
    }
    return true;
}

json_t *json_of_expectations(struct expectations expectations)
{
    json_t *list = expectations.count ? json_array() : NULL;
    for (size_t i = 0; i < expectations.count; i++) {
        const struct expectation *rule = &expectations.items[i];
        json_array_append_new(
            list, json_pack("{so* ss ss* si si si sb so* ss*}", "void_groups",
                            rule->counts_void_groups ? json_true() : NULL, "origin", rule->origin,
                            "cases", rule->cases, "permitted", (int)rule->permitted, "required",
                            (int)rule->required, "sufficient", (int)rule->sufficient, "partial",
                            rule->is_partial, "score",
                            rule->has_score ? json_pack("[ff]", rule->least_score, rule->most_score)
                                            : NULL,
                            "message", rule->message));
    }
    return list;
}

bool json_get_expectations(json_t *list, struct arena *arena, struct expectations *expectations)
{
    SCOPED(release_memory)
    struct expectation *rules = must_allocate(json_array_size(list), sizeof *rules);
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct expectation *rule = &rules[i];
        json_t *object = json_array_get(list, i);
        int sets[3] = {0};
        if (json_unpack(object, "{ss s?s si si si s?[FF] s?s}", "origin", &rule->origin, "cases",
                        &rule->cases, "permitted", &sets[0], "required", &sets[1], "sufficient",
                        &sets[2], "score", &rule->least_score, &rule->most_score, "message",
                        &rule->message) != 0 ||
            (rule->cases && !path_pattern_is_sound(rule->cases)))
            return false;
        rule->counts_void_groups = json_is_true(json_object_get(object, "void_groups"));
        rule->permitted = (unsigned)sets[0] & OUTCOME_ANY;
        rule->required = (unsigned)sets[1] & OUTCOME_ANY;
        rule->sufficient = (unsigned)sets[2] & OUTCOME_ANY;
        rule->is_partial = json_is_true(json_object_get(object, "partial"));
        rule->has_score = json_object_get(object, "score");
    }
    *expectations =
        results_expectations(arena, (struct expectations){rules, json_array_size(list)});
    return true;
}
