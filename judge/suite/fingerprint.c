#include "judge/suite/fingerprint.h"

#include "harness/base/content.h"
#include "harness/language/table.h"
#include "judge/suite/kind.h"

void fingerprint_add_file(struct hasher *hasher, const char *path)
{
    SCOPED(spool_free) struct spool file = {0};
    if (!path || !spool_open(&file, path, false, NULL)) {
        hasher_add_text(hasher, path ? "unreadable" : "");
        return;
    }
    SCOPED(cursor_free) struct cursor cursor = {.content = spool_content(&file)};
    HASHER_ADD_NUMBERS(hasher, (double)file.size);
    while (cursor_refill(&cursor))
        hasher_add(hasher, (struct bytes){cursor.at, (size_t)(cursor.end - cursor.at)});
}

static void add_programs(struct hasher *hasher, const struct program *programs, size_t count)
{
    HASHER_ADD_NUMBERS(hasher, (double)count);
    for (size_t i = 0; i < count; i++) {
        hasher_add_files(hasher, programs[i].files);
        hasher_add_words(hasher, &programs[i].arguments);
        HASHER_ADD_NUMBERS(hasher, programs[i].convention, programs[i].full_score);
    }
}

static void add_rule_changes(struct hasher *hasher, const char *whose,
                             const struct rule_changes *changes)
{
    if (!changes || !(changes->sets_check || changes->sets_tolerance || changes->sets_letter_case))
        return;
    hasher_add_text(hasher, whose);
    HASHER_ADD_NUMBERS(hasher, changes->sets_check, changes->sets_tolerance,
                       changes->sets_letter_case, changes->to.check, changes->to.absolute_tolerance,
                       changes->to.ignores_case);
}

static void add_if_stated(struct hasher *hasher, const char *key, const char *text)
{
    if (!text)
        return;
    hasher_add_text(hasher, key);
    hasher_add_text(hasher, text);
}

void fingerprint_add_demands(struct hasher *hasher, const struct suite *suite,
                             const struct test_case *test)
{
    const struct stdio_files stdio = suite_stdio_for(suite, test);
    add_if_stated(hasher, "run", suite_command_for(suite, test));
    add_if_stated(hasher, "stdio input", stdio.input);
    add_if_stated(hasher, "stdio output", stdio.output);
    add_if_stated(hasher, "ignore_case", suite->rules.ignores_case ? "true" : NULL);
    add_rule_changes(hasher, "options", &suite->overrides);
    add_rule_changes(hasher, "group",
                     test->group ? &suite->groups[test->group - 1].rule_changes : NULL);
    add_rule_changes(hasher, "case", test->rule_changes);
    if (!test_case_has_demands(test))
        return;
    const struct case_demands *demands = test->demands;
    HASHER_ADD_NUMBERS(hasher, demands->has_errors, (double)demands->output_file_count,
                       (double)demands->step_count);
    hasher_add(hasher, demands->errors);
    for (size_t i = 0; i < demands->output_file_count; i++) {
        hasher_add_text(hasher, demands->output_files[i].name);
        hasher_add(hasher, demands->output_files[i].content);
        fingerprint_add_file(hasher, demands->output_files[i].path);
    }
    for (size_t i = 0; i < demands->step_count; i++) {
        HASHER_ADD_NUMBERS(hasher, demands->steps[i].kind);
        hasher_add(hasher, demands->steps[i].text);
    }
}

static void add_case(struct hasher *hasher, const struct suite *suite, const struct test_case *test)
{
    hasher_add_text(hasher, test->name);
    hasher_add(hasher, test->input);
    hasher_add(hasher, test->expected);
    fingerprint_add_file(hasher, test->input_path);
    fingerprint_add_file(hasher, test->expected_path);
    hasher_add_words(hasher, &test->arguments);
    hasher_add_files(hasher, test->files);
    HASHER_ADD_NUMBERS(hasher, (double)test->group, test->points, test->exit_status,
                       test->score_use, test->is_hidden, test->has_expected,
                       test_case_is_judged(test));
    fingerprint_add_demands(hasher, suite, test);
    add_if_stated(hasher, "hint", test->hint);
    for (size_t i = 0; test->settings && test->settings->checker_arguments &&
                       i < larger(suite->checkers.count, 1);
         i++)
        hasher_add_words(hasher, &test->settings->checker_arguments[i]);
    const struct case_settings *shown = test->settings;
    if (shown && (shown->shown_input_path || shown->shown_answer_path || shown->hint)) {
        fingerprint_add_file(hasher, shown->shown_input_path);
        fingerprint_add_file(hasher, shown->shown_answer_path);
        hasher_add_text(hasher, shown->hint);
    }
}

/* Every package has this flag for Python, and results that were stored without it have to resume.
 */
static void add_flags(struct hasher *hasher, const struct words *flags)
{
    bool has_only_that = flags->count == 1 && same_text(flags->items[0], "-Xcontest");
    hasher_add_words(hasher, has_only_that ? &(struct words){0} : flags);
}

static void add_tests(struct hasher *hasher, const struct suite *suite, const struct limits *limits)
{
    if (!suite->tests)
        return;
    test_code_hash(hasher, suite->tests);
    HASHER_ADD_NUMBERS(hasher, (double)limits->states_time);
}

static void add_building(struct hasher *hasher, const struct suite *suite)
{
    hasher_add_files(hasher, suite->headers);
    hasher_add_files(hasher, suite->sources);
    hasher_add_words(hasher, &suite->cflags);
    c_rules_hash(hasher, &suite->c_rules);
    add_if_stated(hasher, "build", suite->build);
    if (suite->entry)
        hasher_add_text(hasher, suite->entry);
    for (size_t i = 0; i < suite->function_count; i++) {
        const struct signature *signature = &suite->functions[i].signature;
        hasher_add_text(hasher, signature->prototype.text);
        HASHER_ADD_NUMBERS(hasher, signature->answer_slot, signature->argument_count);
    }
    for (size_t i = 0; suite->languages && i < language_count + suite->own_language_count; i++) {
        const struct language_setting *setting = &suite->languages[i];
        /* The first release had five, and its fingerprints stay as they were. */
        if (i >= 5 && i < language_count && !setting->compiler && !setting->flags.count &&
            setting->time_factor == 0 && setting->memory_factor == 0)
            continue;
        if (i >= language_count)
            language_hash(hasher, setting->language);
        hasher_add(hasher, bytes_of(setting->compiler));
        add_flags(hasher, &setting->flags);
        hasher_add_files(hasher, setting->included);
        HASHER_ADD_NUMBERS(hasher, setting->time_factor, setting->memory_factor,
                           setting->is_forbidden);
    }
}

static void add_scoring(struct hasher *hasher, const struct suite *suite)
{
    for (size_t i = 0; i < suite->group_count; i++) {
        hasher_add_text(hasher, suite->groups[i].name);
        HASHER_ADD_NUMBERS(hasher, suite->groups[i].is_all_or_nothing);
    }
    for (size_t i = 0; suite->aggregations && i <= suite->group_count; i++) {
        const struct aggregation *rule = &suite->aggregations[i];
        HASHER_ADD_NUMBERS(hasher, rule->combining, rule->stops_at_failure,
                           rule->takes_worst_failure, rule->accepts_any, rule->accepts_always,
                           rule->is_ignored, rule->has_max_score, rule->max_score,
                           rule->failure_score);
        hasher_add(hasher, (struct bytes){(const char *)rule->prerequisites,
                                          rule->prerequisite_count * sizeof(size_t)});
    }
}

static void add_contest_rules(struct hasher *hasher, const struct suite *suite)
{
    if (suite->most_passes || suite->takes_answers)
        HASHER_ADD_NUMBERS(hasher, suite->most_passes, suite->takes_answers);
    if (!suite->grader)
        return;
    add_programs(hasher, suite->grader, 1);
    for (size_t i = 0; i <= suite->group_count; i++)
        hasher_add_words(hasher, &suite->grader_flags[i]);
}

/* What a suite does not use adds nothing, so that stored results resume across versions. */
static void add_limits(struct hasher *hasher, const struct limits *limits)
{
    const uint64_t all[] = {limits->cpu_us,         limits->memory_bytes,
                            limits->output_bytes,   limits->wall_us,
                            limits->compile_cpu_us, limits->compile_memory_bytes,
                            limits->checker_cpu_us, limits->checker_memory_bytes};
    hasher_add(hasher, (struct bytes){(const char *)all, sizeof all});
    if (limits->processes)
        HASHER_ADD_NUMBERS(hasher, (double)limits->processes);
}

struct digest suite_fingerprint(const struct suite *suite, const struct limits *limits,
                                const struct test_case *cases, size_t count)
{
    struct hasher hasher = hasher_start();
    add_limits(&hasher, limits);
    HASHER_ADD_NUMBERS(&hasher, suite->kind->number, suite->rules.check, suite->rules.has_tolerance,
                       suite->rules.absolute_tolerance, suite->prelude, suite->sanitize,
                       (double)suite->most_source_bytes, suite->has_fixed_output_limit,
                       suite->errors_are_free, suite->forbids_writing, suite->repairs_text);
    add_building(&hasher, suite);
    add_tests(&hasher, suite, limits);
    add_programs(&hasher, suite->checkers.items, suite->checkers.count);
    add_programs(&hasher, suite->interactor, suite->interactor != NULL);
    add_scoring(&hasher, suite);
    add_contest_rules(&hasher, suite);
    for (size_t i = 0; i < count; i++)
        add_case(&hasher, suite, &cases[i]);
    return hasher_finish(&hasher);
}
