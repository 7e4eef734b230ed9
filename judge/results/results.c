#include "judge/results/results.h"

#include "harness/base/paging.h"

struct suite_result *results_add_suite(struct results *results)
{
    results->arena.is_paged = true;
    results->suites = arena_grow(&results->arena, results->suites, results->suite_count,
                                 sizeof(struct suite_result *));
    return results->suites[results->suite_count++] =
               arena_allocate(&results->arena, 1, sizeof(struct suite_result));
}

void results_free(struct results *results)
{
    free(results->changes.items);
    arena_free(&results->arena);
    *results = (struct results){0};
}

const char *change_kind_name(enum change_kind kind)
{
    static const char *const names[CHANGE_KIND_COUNT] = {"broke", "mended", "altered", "new",
                                                         "gone",  "slower", "faster"};
    return names[kind];
}

void results_note_visit(const struct suite_result *suite)
{
    enum { EXPLANATION_BYTES = 200 };
    paging_note_use(sizeof(struct candidate_result) +
                    suite->case_count * (sizeof(struct case_result) + EXPLANATION_BYTES));
}

void results_keep_common_layers(struct results *results, const struct words *layers)
{
    struct words common = {0};
    for (size_t i = 0; i < results->sandbox.count; i++)
        if (words_contain(layers, results->sandbox.items[i]))
            words_add(&results->arena, &common, results->sandbox.items[i]);
    results->sandbox = common;
}

bool results_have_same_cases(const struct suite_result *a, const struct suite_result *b)
{
    bool same = same_text(a->name, b->name) && a->case_count == b->case_count;
    for (size_t i = 0; same && i < a->case_count; i++)
        same = same_text(a->cases[i].name, b->cases[i].name);
    return same;
}

void results_settle(struct suite_result *suite)
{
    for (size_t i = 0; i < suite->candidate_count; i++) {
        struct case_result *cases = suite->candidates[i].cases;
        bool forgets = verdict_is_failure(suite->candidates[i].build) ||
                       candidate_is_excused(&suite->candidates[i]);
        for (size_t test = 0; (forgets || suite->stops_at_failure) && test < suite->case_count;
             test++) {
            if (forgets && cases[test].has_run)
                cases[test] = (struct case_result){0};
            forgets |= verdict_is_failure(cases[test].verdict);
        }
        results_note_visit(suite);
    }
}

struct expectations results_expectations(struct arena *arena, struct expectations expectations)
{
    expectations.items =
        arena_copy(arena, expectations.items, expectations.count, sizeof *expectations.items);
    for (size_t index = 0; index < expectations.count; index++) {
        struct expectation *rule = &expectations.items[index];
        const char **texts[] = {&rule->origin, &rule->cases, &rule->message};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            *texts[i] = visible_line(arena, *texts[i]);
    }
    return expectations;
}
