/* From a package's folders to the suite's groups, and what each case is worth. */
#include <math.h>

#include "harness/base/text.h"
#include "judge/suite/package/package.h"

static struct group *add_group(struct package *package, const char *name)
{
    struct suite *suite = package->suite;
    suite->groups[suite->group_count] = (struct group){.name = name};
    return &suite->groups[suite->group_count++];
}

static void apply_grader_flag(struct aggregation *aggregation, const char *flag)
{
    for (enum combining i = 0; i < COUNT_OF(combining_names); i++)
        aggregation->combining = same_text(flag, combining_names[i]) ? i : aggregation->combining;
    aggregation->accepts_any |= same_text(flag, "accept_if_any_accepted");
    if (text_has_word(bytes_of("worst_error first_error always_accept no_errors"), flag)) {
        aggregation->takes_worst_failure =
            same_text(flag, "worst_error") || same_text(flag, "no_errors");
        aggregation->accepts_always = same_text(flag, "always_accept");
    }
}

/* A custom grader's flags are its own affair. */
static bool apply_grader_flags(struct package *package, size_t folder)
{
    static const char known[] = "worst_error first_error always_accept no_errors sum avg min max "
                                "accept_if_any_accepted ignore_sample";
    const struct data_settings *settings = &package->folders[folder].settings;
    const struct words *flags = &settings->grader_flags;
    package->suite->grader_flags[folder] = *flags;
    for (size_t i = 0; !settings->has_custom_grader && i < flags->count; i++) {
        if (!text_has_word(bytes_of(known), flags->items[i]))
            return error_input(package->error,
                               "%s: unknown grader flag \"%.40s\"; the choices are: %s",
                               settings->grader_flags_place, flags->items[i], known);
        apply_grader_flag(&package->suite->aggregations[folder], flags->items[i]);
    }
    return !settings->has_custom_grader || package->suite->grader || package_read_grader(package);
}

/* Each folder is a group. A pass-fail problem needs no tree unless it forgives some failure. */
static bool score_by_graders(struct package *package)
{
    struct suite *suite = package->suite;
    bool forgives = false;
    for (size_t i = 0; i < package->folder_count; i++) {
        const struct data_folder *folder = &package->folders[i];
        struct aggregation *aggregation = &suite->aggregations[i];
        *aggregation = (struct aggregation){
            .parent = folder->parent,
            .stops_at_failure = !folder->settings.goes_on_after_failure,
            .takes_worst_failure = true,
            .is_custom = folder->settings.has_custom_grader,
            .is_ignored = same_text(folder->name, "sample") &&
                          !package->folders->settings.has_custom_grader &&
                          words_contain(&package->folders->settings.grader_flags, "ignore_sample"),
            .has_max_score = folder->has_max_score,
            .max_score = folder->has_max_score ? folder->max_score : 0,
            .failure_score = folder->settings.reject_score,
        };
        if (!apply_grader_flags(package, i))
            return false;
        forgives |= aggregation->is_custom || aggregation->accepts_any ||
                    aggregation->accepts_always || aggregation->is_ignored;
        if (i)
            add_group(package, folder->name)->stops_at_failure =
                aggregation->stops_at_failure && package->is_legacy;
    }
    for (struct test_case *test = suite->cases; test < suite->cases + suite->case_count; test++) {
        test->points = package->is_scored ? package->folders[test->group].settings.accept_score : 1;
        test->score_use = package->validator_scores ? SCORE_REQUIRED
                          : package->is_legacy      ? SCORE_FORBIDDEN
                          : package->is_scored      ? SCORE_UP_TO_POINTS
                                                    : SCORE_IGNORED;
    }
    bool as_legacy = package->is_legacy || package->validator_scores;
    for (size_t i = 0; i < suite->checkers.count; i++)
        suite->checkers.items[i].scores_as_legacy = as_legacy;
    if (suite->interactor)
        suite->interactor->scores_as_legacy = as_legacy;
    if (!package->is_scored && !forgives)
        suite->aggregations = NULL;
    const struct data_folder *root = package->folders;
    suite->best_score = package->minimises ? root->least_score : root->max_score;
    suite->has_best_score = package->is_scored && root->has_range && isfinite(suite->best_score);
    return true;
}

struct contents {
    const struct data_folder *folder;
    size_t cases;
    size_t subgroups;
    size_t unpriced; /* subgroups that state no max_score */
    double priced;
};

static const char *place_of(const struct package *package, const struct data_folder *folder)
{
    return folder->file ? folder->file
                        : arena_printf(package->arena, "%s/data/%s", package->folder, folder->name);
}

static bool read_prerequisites(struct package *package, const struct data_folder *folder,
                               size_t group)
{
    const struct words *names = &folder->prerequisites;
    struct aggregation *aggregation = &package->suite->aggregations[group];
    aggregation->prerequisites = arena_allocate(package->arena, names->count, sizeof(size_t));
    for (size_t i = 0; i < names->count; i++) {
        size_t other = suite_group_named(package->suite, names->items[i]);
        if (!other && same_text(names->items[i], "sample"))
            continue;
        if (!other || other >= group || other == aggregation->parent)
            return error_input(package->error,
                               "%s: \"require_pass\" names \"%s\", which is not an earlier group",
                               folder->file, names->items[i]);
        aggregation->prerequisites[aggregation->prerequisite_count++] = other;
    }
    return true;
}

/* In drafts, groups that stated no score shared what was left. */
static bool settle_group(struct package *package, const struct contents *contents, size_t group)
{
    const struct data_folder *folder = contents[group].folder;
    struct aggregation *own = &package->suite->aggregations[group];
    const struct aggregation *parent = &package->suite->aggregations[own->parent];
    const struct contents *siblings = &contents[own->parent];
    bool is_secret = same_text(folder->name, "secret");
    own->is_ignored = same_text(folder->name, "sample");
    own->combining = folder->has_combining ? folder->combining
                     : is_secret           ? COMBINE_SUM
                                           : COMBINE_ALL_OR_NOTHING;
    own->has_max_score =
        folder->has_max_score || own->is_ignored || (is_secret && !folder->is_unbounded);
    own->max_score = folder->has_max_score             ? folder->max_score
                     : is_secret && own->has_max_score ? 100
                                                       : 0;
    if (!own->has_max_score && package->is_draft && !folder->is_unbounded &&
        parent->has_max_score) {
        own->has_max_score = true;
        own->max_score = parent->combining == COMBINE_SUM
                             ? (parent->max_score - siblings->priced) / (double)siblings->unpriced
                             : parent->max_score;
    }
    const char *fault = NULL;
    if (!own->has_max_score && (own->combining == COMBINE_ALL_OR_NOTHING || parent->has_max_score))
        fault = "this group needs a \"max_score\"";
    else if (contents[group].cases && contents[group].subgroups)
        fault = "this folder may hold groups or cases, but not both";
    else if (own->has_max_score && own->combining == COMBINE_SUM &&
             contents[group].priced > own->max_score + 1e-6)
        fault = "its groups are worth more together than its \"max_score\", which is 100 unless it "
                "says";
    return fault ? error_input(package->error, "%s: %s", place_of(package, folder), fault)
                 : read_prerequisites(package, folder, group);
}

static void price_case(struct test_case *test, const struct aggregation *group, size_t case_count)
{
    test->points =
        group->combining == COMBINE_MIN ? group->max_score : group->max_score / (double)case_count;
    test->score_use = group->is_ignored                            ? SCORE_IGNORED
                      : group->combining == COMBINE_ALL_OR_NOTHING ? SCORE_FORBIDDEN
                      : group->has_max_score                       ? SCORE_UP_TO_POINTS
                                                                   : SCORE_REQUIRED;
}

/* A folder below sample or secret is a group only if it has settings. */
static bool score_by_groups(struct package *package)
{
    struct suite *suite = package->suite;
    size_t *group_of = arena_allocate(package->arena, package->folder_count, sizeof *group_of);
    struct contents *contents =
        arena_allocate(package->arena, package->folder_count, sizeof *contents);
    for (size_t i = 1; i < package->folder_count; i++) {
        const struct data_folder *folder = &package->folders[i];
        size_t parent = group_of[i] = group_of[folder->parent];
        if (folder->parent && (!folder->file || bytes_start_with(bytes_of(folder->name), "sample")))
            continue;
        add_group(package, folder->name);
        group_of[i] = suite->group_count;
        contents[group_of[i]].folder = folder;
        suite->aggregations[group_of[i]].parent = parent;
        contents[parent].subgroups++;
        contents[parent].unpriced += !folder->has_max_score;
        contents[parent].priced += folder->has_max_score ? folder->max_score : 0;
    }
    for (struct test_case *test = suite->cases; test < suite->cases + suite->case_count; test++) {
        test->group = group_of[test->group];
        contents[test->group].cases++;
    }
    if (contents->cases)
        return error_input(package->error, "%s/data: a case has to be in sample or secret",
                           package->folder);
    for (size_t group = 1; group <= suite->group_count; group++)
        if (!settle_group(package, contents, group))
            return false;
    for (struct test_case *test = suite->cases; test < suite->cases + suite->case_count; test++)
        price_case(test, &suite->aggregations[test->group], contents[test->group].cases);
    const struct aggregation *secret = &suite->aggregations[suite_group_named(suite, "secret")];
    suite->has_best_score = secret->has_max_score;
    suite->best_score = secret->max_score;
    return true;
}

bool package_score(struct package *package)
{
    struct suite *suite = package->suite;
    suite->groups = arena_allocate(package->arena, package->folder_count, sizeof *suite->groups);
    suite->aggregations =
        arena_allocate(package->arena, package->folder_count, sizeof *suite->aggregations);
    if (package->is_scored && !package->is_legacy && !package->has_legacy_scoring)
        return score_by_groups(package);
    suite->grader_flags =
        arena_allocate(package->arena, package->folder_count, sizeof *suite->grader_flags);
    return score_by_graders(package);
}
