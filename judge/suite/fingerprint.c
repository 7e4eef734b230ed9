#include "judge/suite/fingerprint.h"

#include "harness/base/content.h"
#include "harness/compile/language.h"
#include "judge/suite/kind.h"

#define ADD_NUMBERS(hasher, ...)                                             \
    hasher_add(hasher, (struct bytes){(const char *)(double[]){__VA_ARGS__}, \
                                      sizeof((double[]){__VA_ARGS__})})

void fingerprint_add_files(struct hasher *hasher, struct named_files files)
{
    ADD_NUMBERS(hasher, (double)files.count);
    for (size_t i = 0; i < files.count; i++) {
        hasher_add_text(hasher, files.items[i].name);
        hasher_add(hasher, files.items[i].content);
    }
}

void fingerprint_add_words(struct hasher *hasher, const struct words *words)
{
    ADD_NUMBERS(hasher, (double)words->count);
    for (size_t i = 0; i < words->count; i++)
        hasher_add_text(hasher, words->items[i]);
}

void fingerprint_add_file(struct hasher *hasher, const char *path)
{
    SCOPED(spool_free) struct spool file = {0};
    if (!path || !spool_open(&file, path, false, NULL)) {
        hasher_add_text(hasher, path ? "unreadable" : "");
        return;
    }
    SCOPED(cursor_free) struct cursor cursor = {.content = spool_content(&file)};
    ADD_NUMBERS(hasher, (double)file.size);
    while (cursor_refill(&cursor))
        hasher_add(hasher, (struct bytes){cursor.at, (size_t)(cursor.end - cursor.at)});
}

static void add_programs(struct hasher *hasher, const struct program *programs, size_t count)
{
    ADD_NUMBERS(hasher, (double)count);
    for (size_t i = 0; i < count; i++) {
        fingerprint_add_files(hasher, programs[i].files);
        fingerprint_add_words(hasher, &programs[i].arguments);
        ADD_NUMBERS(hasher, programs[i].convention, programs[i].full_score);
    }
}

static void add_case(struct hasher *hasher, const struct suite *suite, const struct test_case *test)
{
    hasher_add_text(hasher, test->name);
    hasher_add(hasher, test->input);
    hasher_add(hasher, test->expected);
    fingerprint_add_file(hasher, test->input_path);
    fingerprint_add_file(hasher, test->expected_path);
    fingerprint_add_words(hasher, &test->arguments);
    fingerprint_add_files(hasher, test->files);
    ADD_NUMBERS(hasher, (double)test->group, test->points, test->exit_status, test->score_use,
                test->is_hidden, test->has_expected, test_case_is_judged(test));
    for (size_t i = 0; test->settings && i < larger(suite->checkers.count, 1); i++)
        fingerprint_add_words(hasher, &test->settings->checker_arguments[i]);
}

static void add_building(struct hasher *hasher, const struct suite *suite)
{
    fingerprint_add_files(hasher, suite->headers);
    fingerprint_add_files(hasher, suite->sources);
    fingerprint_add_words(hasher, &suite->cflags);
    for (size_t i = 0; i < suite->function_count; i++) {
        const struct signature *signature = &suite->functions[i].signature;
        hasher_add_text(hasher, signature->prototype.text);
        ADD_NUMBERS(hasher, signature->answer_slot, signature->argument_count);
    }
    for (size_t i = 0; suite->languages && languages[i].name; i++) {
        const struct language_setting *setting = &suite->languages[i];
        hasher_add(hasher, bytes_of(setting->compiler));
        fingerprint_add_words(hasher, &setting->flags);
        fingerprint_add_files(hasher, setting->included);
        ADD_NUMBERS(hasher, setting->time_factor, setting->memory_factor, setting->is_forbidden);
    }
}

static void add_scoring(struct hasher *hasher, const struct suite *suite)
{
    for (size_t i = 0; i < suite->group_count; i++) {
        hasher_add_text(hasher, suite->groups[i].name);
        ADD_NUMBERS(hasher, suite->groups[i].is_all_or_nothing);
    }
    for (size_t i = 0; suite->terms.aggregations && i <= suite->group_count; i++) {
        const struct aggregation *rule = &suite->terms.aggregations[i];
        ADD_NUMBERS(hasher, rule->combining, rule->stops_at_failure, rule->takes_worst_failure,
                    rule->accepts_any, rule->accepts_always, rule->is_ignored, rule->has_max_score,
                    rule->max_score, rule->failure_score);
        hasher_add(hasher, (struct bytes){(const char *)rule->prerequisites,
                                          rule->prerequisite_count * sizeof(size_t)});
    }
}

struct digest suite_fingerprint(const struct suite *suite)
{
    struct hasher hasher = hasher_start();
    hasher_add(&hasher, (struct bytes){(const char *)&suite->limits, sizeof suite->limits});
    ADD_NUMBERS(&hasher, suite->kind->number, suite->check, suite->has_tolerance, suite->tolerance,
                suite->prelude, suite->sanitize, (double)suite->terms.most_source_bytes,
                suite->terms.has_fixed_output_limit, suite->terms.errors_are_free,
                suite->terms.forbids_writing, suite->repairs_text);
    add_building(&hasher, suite);
    add_programs(&hasher, suite->checkers.items, suite->checkers.count);
    add_programs(&hasher, suite->interactor, suite->interactor != NULL);
    add_scoring(&hasher, suite);
    for (size_t i = 0; i < suite->case_count; i++)
        add_case(&hasher, suite, &suite->cases[i]);
    return hasher_finish(&hasher);
}
