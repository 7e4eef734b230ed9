#include "judge/suite/comparing.h"

#include "harness/base/content.h"
#include "judge/suite/kind.h"
#include "judge/suite/pattern.h"

void rule_changes_apply(const struct rule_changes *changes, struct text_rules *rules)
{
    if (changes->sets_check)
        rules->check = changes->to.check;
    if (changes->sets_letter_case)
        rules->ignores_case = changes->to.ignores_case;
    if (changes->sets_tolerance) {
        rules->has_tolerance = true;
        rules->absolute_tolerance = rules->relative_tolerance = changes->to.absolute_tolerance;
    }
}

static struct text_rules unchanged_rules(const struct suite *suite, const struct test_case *test)
{
    return test->settings ? test->settings->rules : suite->rules;
}

struct text_rules comparing_rules(const struct suite *suite, const struct test_case *test)
{
    struct text_rules rules = unchanged_rules(suite, test);
    rule_changes_apply(&suite->overrides, &rules);
    if (test->group)
        rule_changes_apply(&suite->groups[test->group - 1].rule_changes, &rules);
    if (test->rule_changes)
        rule_changes_apply(test->rule_changes, &rules);
    return rules;
}

bool comparing_repairs_text(const struct suite *suite, const struct test_case *test)
{
    enum check check = comparing_rules(suite, test).check,
               usual = unchanged_rules(suite, test).check;
    return check != usual && (check == CHECK_EXACT || usual == CHECK_EXACT) ? check != CHECK_EXACT
                                                                            : suite->repairs_text;
}

bool comparing_override(struct suite *suite, const char *check, const double *tolerance,
                        struct error *error)
{
    const struct suite_kind *kind = suite->kind;
    const struct words names = suite_kind_check_names(kind);
    struct rule_changes *changes = &suite->overrides;
    if (!check && !tolerance)
        return true;
    for (size_t i = 0; check && i < names.count; i++)
        if (same_text(names.items[i], check))
            *changes = (struct rule_changes){.to.check = kind->checks[i], .sets_check = true};
    if (check && !changes->sets_check)
        return error_input(error, "%s: --check for %s should be one of %s, not \"%s\"", suite->path,
                           kind->noun, words_join(&suite->arena, &names, ", "), check);
    changes->sets_tolerance = tolerance;
    changes->to.absolute_tolerance = tolerance ? *tolerance : 0;
    enum check chosen = comparing_rules(suite, &(struct test_case){0}).check;
    if (tolerance && !kind->has_tolerance && (chosen == CHECK_EXACT || check_searches(chosen)))
        return error_input(error,
                           "%s: --tolerance needs the check tokens or lines; add --check tokens",
                           suite->path);
    if (suite_is_checked(suite))
        suite_warn(suite, "%s: %s has no effect on what the %s decides", suite->path,
                   check ? "--check" : "--tolerance",
                   suite->checkers.count ? suite->checker_noun : "interactor");
    return comparing_check_patterns(suite, error);
}

static bool check_pattern(const struct suite *suite, const struct test_case *test, const char *what,
                          struct bytes pattern, struct error *error)
{
    SCOPED_BUFFER(why);
    SCOPED_ARENA(arena);
    return pattern_is_sound(pattern, &why) ||
           suite_mistake(suite, test->place,
                         arena_printf(&arena,
                                      "%s of the case \"%.80s\" is not a regular expression: %s",
                                      what, test->name, buffer_text(&why)),
                         error);
}

static bool check_case(const struct suite *suite, const struct test_case *test, struct error *error)
{
    const struct case_demands *demands = test->demands ? test->demands : &(struct case_demands){0};
    SCOPED(spool_free) struct spool file = {0};
    SCOPED_BUFFER(text);
    SCOPED_ARENA(arena);
    if (test->expected_path &&
        spool_open(&file, test->expected_path, comparing_repairs_text(suite, test), NULL))
        content_read(spool_content(&file), 0, smaller(file.size, MIB), &text);
    bool is_sound =
        (suite_is_checked(suite) ||
         check_pattern(suite, test, "\"expected\"",
                       test->expected_path ? buffer_bytes(&text) : test->expected, error)) &&
        check_pattern(suite, test, "\"stderr\"", demands->errors, error);
    for (size_t i = 0; is_sound && i < demands->output_file_count; i++)
        is_sound = check_pattern(suite, test,
                                 arena_printf(&arena, "the file %s", demands->output_files[i].name),
                                 demands->output_files[i].content, error);
    for (size_t i = 0; is_sound && i < demands->step_count; i++)
        is_sound = demands->steps[i].kind != STEP_EXPECT ||
                   check_pattern(suite, test, arena_printf(&arena, "step %zu", i + 1),
                                 demands->steps[i].text, error);
    return is_sound;
}

bool comparing_check_patterns(const struct suite *suite, struct error *error)
{
    for (const struct test_case *test = suite->cases; test < suite->cases + suite->case_count;
         test++)
        if (comparing_rules(suite, test).check == CHECK_REGEX && !check_case(suite, test, error))
            return false;
    return true;
}
