/* A Polygon package's solutions, and what their tags expect of them. */
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/suite/polygon/polygon.h"

enum { FAILURES = OUTCOME_ANY & ~OUTCOME_AC };

/* A solution whose tag requires no outcome is not run. */
static const struct tag {
    const char *name;
    unsigned required;
    enum verdict verdict;
} tags[] = {
    {"main", OUTCOME_AC, VERDICT_SKIP},
    {"accepted", OUTCOME_AC, VERDICT_SKIP},
    {"rejected", FAILURES, VERDICT_SKIP},
    {"wrong-answer", OUTCOME_WA, VERDICT_SKIP},
    {"presentation-error", OUTCOME_WA, VERDICT_SKIP},
    {"time-limit-exceeded", OUTCOME_TLE, VERDICT_SKIP},
    {"time-limit-exceeded-or-accepted", OUTCOME_TLE | OUTCOME_AC, VERDICT_SKIP},
    {"time-limit-exceeded-or-memory-limit-exceeded", OUTCOME_TLE | OUTCOME_RTE, VERDICT_SKIP},
    {"memory-limit-exceeded", OUTCOME_RTE, VERDICT_MLE},
    {"runtime-error", OUTCOME_RTE, VERDICT_SKIP},
    {"failed", 0, VERDICT_SKIP},
    {"do-not-run", 0, VERDICT_SKIP},
};

static const struct tag *tag_of(const struct polygon *polygon, const struct element *element)
{
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (same_text(tags[i].name, xml_attribute(element, "tag")))
            return &tags[i];
    polygon_mistake(polygon, element, "unknown tag \"%.60s\"", xml_attribute(element, "tag"));
    return NULL;
}

/* `cases` may be NULL. */
static void expect(struct polygon *polygon, struct jury_solution *solution, const struct tag *tag,
                   const char *cases)
{
    const struct expectation rule = {
        .origin = arena_printf(polygon->arena, "the tag %s", tag->name),
        .cases = cases,
        .counts_void_groups = true,
        .permitted = tag->required | OUTCOME_AC,
        .required = tag->required,
        /* Another machine may be slower on a later test, so the first failure is enough. */
        .sufficient = cases ? 0 : tag->required & FAILURES,
        .bounds_time_from_below = tag->required == OUTCOME_AC};
    expectations_add(polygon->arena, &solution->expectations, rule);
}

/* The names of the group's cases as a pattern, such as {1,2}; NULL if it has none. */
static const char *cases_in(struct polygon *polygon, const char *group)
{
    struct words names = {0};
    for (size_t i = 0; i < polygon->case_groups.count; i++)
        if (!*group || same_text(polygon->case_groups.items[i], group))
            words_add(polygon->arena, &names, polygon->suite->cases[i].name);
    return names.count
               ? arena_printf(polygon->arena, "{%s}", words_join(polygon->arena, &names, ","))
               : NULL;
}

static bool read_extra_tags(struct polygon *polygon, const struct element *element,
                            struct jury_solution *solution)
{
    FOR_EACH_ELEMENT (extra, element, "extra-tags/extra-tag") {
        const struct tag *tag = tag_of(polygon, extra);
        const char *testset = xml_attribute(extra, "testset"),
                   *cases = cases_in(polygon, xml_attribute(extra, "group"));
        if (!tag)
            return false;
        if (*testset && !same_text(testset, xml_attribute(polygon->testset, "name")))
            continue;
        if (!cases && !polygon_group_element(polygon, xml_attribute(extra, "group")))
            return polygon_mistake(polygon, extra, "there is no group \"%.60s\"",
                                   xml_attribute(extra, "group"));
        if (tag->required && cases)
            expect(polygon, solution, tag, cases);
    }
    return true;
}

static bool check_answers(const struct polygon *polygon)
{
    const struct suite *suite = polygon->suite;
    for (size_t i = 0; i < suite->case_count; i++)
        if (!suite->cases[i].expected_path &&
            !(suite->main_solution && suite->main_solution->language))
            return polygon_mistake(
                polygon, polygon->testset,
                "test %s has no answer, and there is no main solution in a supported language to "
                "give one; a full package has the answers ready",
                suite->cases[i].name);
    return true;
}

bool polygon_read_solutions(struct polygon *polygon)
{
    struct suite *suite = polygon->suite;
    suite->jury_folder = path_join(polygon->arena, polygon->folder, "solutions");
    FOR_EACH_ELEMENT (element, polygon->problem, "assets/solutions/solution") {
        const struct tag *tag = tag_of(polygon, element);
        struct jury_solution solution = {0};
        if (tag && !tag->required)
            continue;
        if (!tag || !polygon_read_program(polygon, element, &solution.program))
            return false;
        solution.name = path_name(solution.program.path);
        solution.verdict = tag->verdict;
        expect(polygon, &solution, tag, NULL);
        if (!read_extra_tags(polygon, element, &solution))
            return false;
        if (tag == tags)
            suite->main_solution =
                arena_copy(polygon->arena, &solution.program, 1, sizeof solution.program);
        suite_add_jury(suite, &solution);
    }
    return check_answers(polygon);
}
