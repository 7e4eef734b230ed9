/* testdata.yaml, test_group.yaml and a case's own NAME.yaml. */
#include <math.h>

#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/suite/package/package.h"

YAML_KEYS(setting_keys, args, output_validator_args, output_validator_flags, input_validator_args,
          input_validator_flags, full_feedback, max_score, score_aggregation, require_pass,
          static_validation_score, scoring, grading, on_reject, grader_flags, accept_score,
          reject_score, range, hint);

#define IDLE_KEYS "description input_visualizer_args output_visualizer_args static_validator_args"

static bool is_called(const struct program *program, const char *name)
{
    const char *own = path_name(program->path);
    return same_text(own, name) || bytes_are(path_without_extension(own), name);
}

/* For all the programs, or by name as {NAME: ARGUMENTS} or {name: NAME, flags: ARGUMENTS}. */
static bool read_arguments(struct package *package, struct yaml_file *file, const struct node *node,
                           struct programs programs, struct words **arguments)
{
    if (!node)
        return true;
    *arguments = arena_allocate(package->arena, larger(programs.count, 1), sizeof **arguments);
    const struct node *name = yaml_find(node, "name"), *flags = yaml_find(node, "flags");
    for (size_t i = 0; i < larger(programs.count, 1); i++) {
        const struct node *own = node->shape == NODE_MAPPING ? NULL : node;
        if (flags && (!name || !programs.count ||
                      (name->shape == NODE_SCALAR && is_called(&programs.items[i], name->text))))
            own = flags;
        for (size_t j = 0; node->shape == NODE_MAPPING && programs.count && j < node->count; j += 2)
            if (node->items[j].shape == NODE_SCALAR &&
                is_called(&programs.items[i], node->items[j].text))
                own = &node->items[j + 1];
        if (!package_read_words(package, file, own, "a validator's arguments", &(*arguments)[i]))
            return false;
    }
    return true;
}

static bool read_score(struct yaml_file *file, const struct node *node, double *score)
{
    long double number = *score;
    if (!yaml_read_number(file, node, "a score", &number))
        return false;
    *score = (double)number;
    return fabs(*score) <= 1e9 || yaml_wrong_kind(file, node, "a score", "within 10^9 of zero");
}

static bool read_range(struct package *package, struct yaml_file *file, const struct node *node,
                       struct data_folder *folder)
{
    struct words ends = {0};
    char *after[2] = {0};
    if (!node || !package_read_words(package, file, node, "\"range\"", &ends))
        return !node;
    if (ends.count == 2) {
        folder->least_score = strtod(ends.items[0], &after[0]);
        folder->max_score = strtod(ends.items[1], &after[1]);
    }
    folder->has_range = true;
    folder->has_max_score = isfinite(folder->max_score);
    return (ends.count == 2 && !*after[0] && !*after[1] &&
            folder->least_score <= folder->max_score) ||
           yaml_wrong_kind(file, node, "\"range\"",
                           "the lowest and the highest score, such as 0 100");
}

static bool read_legacy_scoring(struct package *package, struct yaml_file *file,
                                struct setting_keys *found, struct data_folder *folder)
{
    static const char *const graders[] = {"default", "custom"};
    static const char *const reactions[] = {"break", "continue"};
    struct data_settings *settings = &folder->settings;
    size_t grader = settings->has_custom_grader, reaction = settings->goes_on_after_failure;
    package->has_legacy_scoring |=
        found->grader_flags || found->accept_score || found->reject_score || found->range;
    if (!yaml_read_choice(file, found->grading, "\"grading\"", KEYS(graders), &grader) ||
        !yaml_read_choice(file, found->on_reject, "\"on_reject\"", KEYS(reactions), &reaction))
        return false;
    settings->has_custom_grader = grader == 1;
    package->has_legacy_scoring |= settings->has_custom_grader;
    if (found->grader_flags)
        settings->grader_flags_place =
            arena_printf(package->arena, "%s:%u", file->path, found->grader_flags->place.line);
    settings->goes_on_after_failure = reaction == 1;
    return package_read_words(package, file, found->grader_flags, "\"grader_flags\"",
                              &settings->grader_flags) &&
           read_score(file, found->accept_score, &settings->accept_score) &&
           read_score(file, found->reject_score, &settings->reject_score) &&
           read_range(package, file, found->range, folder);
}

bool package_read_grading(struct package *package, struct yaml_file *file, const struct node *node)
{
    YAML_KEYS(grading_keys, objective, custom_scoring, on_reject, accept_score, reject_score,
              range);
    static const char *const objectives[] = {"max", "min"};
    static const char *const reactions[] = {"first_error", "worst_error", "grade"};
    struct grading_keys found;
    struct data_settings *settings = &package->top.settings;
    size_t objective = 0, reaction = 0;
    settings->accept_score = 1;
    if (!package_read_keys(file, node, "\"grading\"", grading_keys_names, "show_test_data_groups",
                           &found) ||
        !yaml_read_choice(file, found.objective, "\"objective\"", KEYS(objectives), &objective) ||
        !yaml_read_choice(file, found.on_reject, "\"on_reject\"", KEYS(reactions), &reaction))
        return false;
    package->minimises = objective == 1;
    settings->goes_on_after_failure = reaction > 0;
    if (reaction == 2)
        words_add(package->arena, &settings->grader_flags, "always_accept");
    return yaml_read_bool(file, found.custom_scoring, "\"custom_scoring\"",
                          &package->validator_scores) &&
           read_score(file, found.accept_score, &settings->accept_score) &&
           read_score(file, found.reject_score, &settings->reject_score) &&
           read_range(package, file, found.range, &package->top);
}

static const struct node *either(const struct node *first, const struct node *second)
{
    return first ? first : second;
}

static bool lift_draft_scoring(struct yaml_file *file, struct setting_keys *found)
{
    const struct node *nested[5];
    if (!package_read_keys(file, found->scoring, "\"scoring\"",
                           "max_score score aggregation require_pass require-pass", "", nested))
        return false;
    found->max_score = either(found->max_score, either(nested[0], nested[1]));
    found->score_aggregation = either(found->score_aggregation, nested[2]);
    found->require_pass = either(found->require_pass, either(nested[3], nested[4]));
    return true;
}

static bool read_scoring(struct package *package, struct yaml_file *file,
                         struct setting_keys *found, struct data_folder *folder)
{
    static const char *const names[] = {"pass-fail", "sum", "min"};
    static const enum combining combinings[] = {COMBINE_ALL_OR_NOTHING, COMBINE_SUM, COMBINE_MIN};
    size_t choice = 0;
    if (!lift_draft_scoring(file, found))
        return false;
    const struct node *any =
        either(found->max_score, either(found->score_aggregation, found->require_pass));
    if (any && (!package->is_scored || package->is_legacy))
        return yaml_mistake(file, any[-1].place,
                            "\"%s\" needs \"type: scoring\" and a \"problem_format_version\" "
                            "of 2025-09 in problem.yaml",
                            any[-1].text);
    const struct node *most = found->max_score;
    folder->is_unbounded = most && most->shape == NODE_SCALAR && same_text(most->text, "unbounded");
    folder->has_max_score = most ? !folder->is_unbounded : folder->has_max_score;
    folder->has_combining = found->score_aggregation;
    if ((most && !folder->is_unbounded && !read_score(file, most, &folder->max_score)) ||
        !yaml_read_choice(file, found->score_aggregation, "\"score_aggregation\"", KEYS(names),
                          &choice))
        return false;
    folder->combining = combinings[choice];
    if (most && folder->max_score < 0)
        return yaml_wrong_kind(file, most, "\"max_score\"", "zero or more");
    return package_read_words(package, file, found->require_pass, "\"require_pass\"",
                              &folder->prerequisites);
}

bool package_read_settings(struct package *package, const char *path, struct data_folder *folder)
{
    const struct suite *suite = package->suite;
    struct data_settings *settings = &folder->settings;
    SCOPED(yaml_unload) struct yaml_file file;
    struct setting_keys found;
    if (!package_load_yaml(package, path, &file) ||
        !package_read_keys(&file, file.root, path_name(path), setting_keys_names, IDLE_KEYS,
                           &found))
        return false;
    if (found.static_validation_score)
        return yaml_mistake(&file, found.static_validation_score[-1].place,
                            "static validators are not supported");
    const struct node *for_checkers =
        either(found.output_validator_args, found.output_validator_flags);
    struct bytes hint = {0};
    if (!yaml_read_text(&file, found.hint, "\"hint\"", &hint))
        return false;
    if (found.hint)
        settings->hint = arena_text(package->arena, text_trim(hint));
    if (for_checkers)
        settings->checker_arguments_file =
            arena_printf(package->arena, "%s:%u", path, for_checkers->place.line);
    return package_read_words(package, &file, found.args, "\"args\"", &settings->arguments) &&
           read_arguments(package, &file, for_checkers,
                          suite->interactor ? (struct programs){suite->interactor, 1}
                                            : suite->checkers,
                          &settings->checker_arguments) &&
           read_arguments(package, &file,
                          either(found.input_validator_args, found.input_validator_flags),
                          suite->input_validators, &settings->validator_arguments) &&
           yaml_read_bool(&file, found.full_feedback, "\"full_feedback\"",
                          &settings->shows_feedback) &&
           read_scoring(package, &file, &found, folder) &&
           read_legacy_scoring(package, &file, &found, folder);
}

bool package_read_text_rules(struct package *package, const struct words *flags, const char *origin,
                             struct text_rules *rules)
{
    *rules = (struct text_rules){.check = CHECK_TOKENS, .ignores_case = true};
    bool has_absolute = false, has_relative = false;
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        bool is_both = same_text(flag, "float_tolerance");
        bool is_absolute = is_both || same_text(flag, "float_absolute_tolerance");
        bool is_relative = is_both || same_text(flag, "float_relative_tolerance");
        long double tolerance = 0;
        if (same_text(flag, "case_sensitive"))
            rules->ignores_case = false;
        else if (same_text(flag, "space_change_sensitive"))
            rules->check = CHECK_SPACING;
        else if (!is_absolute && !is_relative)
            return error_input(package->error, "%s: the default validator has no flag \"%.40s\"",
                               origin, flag);
        else if (++i == flags->count || !text_as_number(bytes_of(flags->items[i]), &tolerance) ||
                 tolerance < 0)
            return error_input(package->error, "%s: %s needs a number after it, zero or more",
                               origin, flag);
        else if (!package->is_legacy &&
                 ((is_absolute && has_absolute) || (is_relative && has_relative)))
            return error_input(package->error, "%s: %s sets a tolerance for the second time",
                               origin, flag);
        if (is_relative && tolerance >= 1)
            suite_warn(package->suite, "%s: %s %s lets an answer be off by as much as its own size",
                       origin, flag, flags->items[i]);
        has_absolute |= is_absolute;
        has_relative |= is_relative;
        rules->absolute_tolerance = is_absolute ? (double)tolerance : rules->absolute_tolerance;
        rules->relative_tolerance = is_relative ? (double)tolerance : rules->relative_tolerance;
    }
    rules->has_tolerance = has_absolute || has_relative;
    return true;
}
