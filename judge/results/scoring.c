#include "judge/results/scoring.h"

#include <math.h>

double scoring_tidied(double points)
{
    return round(points * 1e6) / 1e6;
}

double scoring_of_case(const struct suite_result *suite, const struct candidate_result *candidate,
                       size_t test)
{
    const struct case_result *result = &candidate->cases[test];
    if (result->explanation && result->explanation->has_score)
        return result->explanation->score;
    if (result->verdict == VERDICT_AC)
        return suite->cases[test].points;
    return suite->aggregations ? suite->aggregations[suite->cases[test].group].failure_score : 0;
}

static void score_plainly(const struct suite_result *suite,
                          const struct candidate_result *candidate, struct group_score *scores)
{
    for (size_t i = 0; i < suite->case_count; i++) {
        const struct case_info *info = &suite->cases[i];
        struct group_score *group = &scores[info->group];
        group->judged += info->is_judged;
        group->passed += candidate->cases[i].verdict == VERDICT_AC;
        group->max_score += info->is_judged ? info->points : 0;
        group->score += scoring_of_case(suite, candidate, i);
    }
    for (size_t i = 1; i <= suite->group_count; i++)
        if (suite->groups[i - 1].is_all_or_nothing && scores[i].passed < scores[i].judged)
            scores[i].score = 0;
}

/* A group while its children are being added. */
struct fold {
    size_t children;
    size_t counted; /* those before it stopped */
    bool has_stopped;
    bool has_accepted_child;
    bool has_failed_child;
};

struct tree {
    const struct aggregation *rules;
    struct group_score *scores;
    struct fold *folds;
};

static double combined(enum combining combining, size_t count, double so_far, double next)
{
    if (count == 0)
        return next;
    return combining == COMBINE_MIN   ? fmin(so_far, next)
           : combining == COMBINE_MAX ? fmax(so_far, next)
                                      : so_far + next;
}

static int badness(enum verdict verdict)
{
    static const int order[VERDICT_COUNT] = {
        [VERDICT_WA] = 1, [VERDICT_OLE] = 2, [VERDICT_TLE] = 3, [VERDICT_MLE] = 4,
        [VERDICT_RE] = 5, [VERDICT_RF] = 6,  [VERDICT_JE] = 7};
    return order[verdict];
}

static void add_child(const struct tree *tree, size_t group, const struct group_score *child)
{
    const struct aggregation *rule = &tree->rules[group];
    struct group_score *score = &tree->scores[group];
    struct fold *fold = &tree->folds[group];
    score->max_score =
        combined(rule->combining, fold->children++, score->max_score, child->max_score);
    if (fold->has_stopped)
        return;
    score->score = combined(rule->combining, fold->counted++, score->score, child->score);
    fold->has_accepted_child |= child->verdict == VERDICT_AC;
    if (child->verdict == VERDICT_AC)
        return;
    if (!fold->has_failed_child ||
        (rule->takes_worst_failure && badness(child->verdict) > badness(score->verdict)))
        score->verdict = child->verdict;
    fold->has_failed_child = true;
    fold->has_stopped = rule->stops_at_failure;
}

static void close_group(const struct tree *tree, size_t group)
{
    const struct aggregation *rule = &tree->rules[group];
    struct group_score *score = &tree->scores[group];
    const struct fold *fold = &tree->folds[group];
    if (!fold->has_failed_child || rule->accepts_always ||
        (rule->accepts_any && fold->has_accepted_child))
        score->verdict = VERDICT_AC;
    if (rule->combining == COMBINE_AVERAGE) {
        score->score /= (double)larger(fold->counted, 1);
        score->max_score /= (double)larger(fold->children, 1);
    }
    score->max_score = rule->has_max_score ? rule->max_score : fmax(score->max_score, score->score);
    if (rule->combining == COMBINE_ALL_OR_NOTHING)
        score->score = fold->has_failed_child ? 0 : score->max_score;
    for (size_t i = 0; i < rule->prerequisite_count; i++) {
        const struct group_score *needed = &tree->scores[rule->prerequisites[i]];
        score->is_void |= needed->is_void || needed->passed < needed->judged;
    }
    if (score->is_void)
        *score = (struct group_score){score->passed,    score->judged, 0,
                                      score->max_score, VERDICT_SKIP,  true};
    if (group == 0)
        return;
    tree->scores[rule->parent].passed += score->passed;
    tree->scores[rule->parent].judged += score->judged;
    if (!rule->is_ignored)
        add_child(tree, rule->parent, score);
}

static bool is_within(const struct aggregation *rules, size_t group, size_t ancestor)
{
    while (group > ancestor)
        group = rules[group].parent;
    return group == ancestor;
}

static void score_tree(const struct suite_result *suite, const struct candidate_result *candidate,
                       struct group_score *scores)
{
    SCOPED(release_memory)
    struct fold *folds = must_allocate(suite->group_count + 1, sizeof *folds);
    const struct tree tree = {suite->aggregations, scores, folds};
    size_t open = 0;
    for (size_t i = 0; i < suite->case_count; open = suite->cases[i++].group) {
        const struct case_info *info = &suite->cases[i];
        for (; !is_within(tree.rules, info->group, open); open = tree.rules[open].parent)
            close_group(&tree, open);
        scores[info->group].judged++;
        scores[info->group].passed += candidate->cases[i].verdict == VERDICT_AC;
        add_child(&tree, info->group,
                  &(struct group_score){.score = scoring_of_case(suite, candidate, i),
                                        .max_score = info->points,
                                        .verdict = candidate->cases[i].verdict});
    }
    for (; open; open = tree.rules[open].parent)
        close_group(&tree, open);
    close_group(&tree, 0);
    for (size_t i = 0; i <= suite->group_count; i++) {
        scores[i].is_void |= scores[tree.rules[i].parent].is_void;
        if (scores[i].is_void || candidate->build != VERDICT_AC)
            scores[i].score = 0;
    }
}

struct group_score *scoring_by_group(const struct suite_result *suite,
                                     const struct candidate_result *candidate)
{
    struct group_score *scores = must_allocate(suite->group_count + 1, sizeof *scores);
    (suite->aggregations ? score_tree : score_plainly)(suite, candidate, scores);
    for (size_t i = 0; i <= suite->group_count; i++) {
        scores[i].score = scoring_tidied(scores[i].score);
        scores[i].max_score = scoring_tidied(scores[i].max_score);
    }
    return scores;
}
