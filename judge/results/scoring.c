#include "judge/results/scoring.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

/* So that seven sevenths of 60 are 60. */
enum { TIDY_DECIMALS = 6 };

static double rounded(double points, int decimals)
{
    double scale = pow(10, decimals);
    return round(points * scale) / scale;
}

double scoring_rounded(double score, double max_score, int decimals)
{
    double near = rounded(score, decimals), full = rounded(max_score, decimals);
    if (score >= max_score || near < full || full == 0)
        return near;
    return rounded(full - pow(10, -decimals), decimals);
}

int scoring_digits(double score, double max_score, int digits)
{
    for (; score < max_score && digits < DBL_DECIMAL_DIG; digits++) {
        char shown[32], full[32];
        snprintf(shown, sizeof shown, "%.*g", digits, score);
        snprintf(full, sizeof full, "%.*g", digits, max_score);
        if (!same_text(shown, full))
            break;
    }
    return digits;
}

double scoring_shown(double score, double max_score)
{
    int decimals = 2;
    while (decimals < TIDY_DECIMALS && max_score * pow(10, decimals) < 10)
        decimals++;
    return scoring_rounded(score, max_score, decimals);
}

/* Only a failed case shows that a tiny shortfall is more than an error of arithmetic. */
static void tidy(struct group_score *score)
{
    bool falls_short = score->passed < score->judged &&
                       score->max_score - score->score > 1e-13 * fabs(score->max_score);
    score->score = falls_short ? scoring_rounded(score->score, score->max_score, TIDY_DECIMALS)
                               : rounded(score->score, TIDY_DECIMALS);
    score->max_score = rounded(score->max_score, TIDY_DECIMALS);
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

/* A group while its children are being added. */
struct fold {
    size_t last_case; /* at any depth */
    size_t children;
    size_t counted; /* those before it stopped */
    bool has_stopped;
    bool has_accepted_child;
    bool has_failed_child;
    struct buffer results; /* for a grader that is to be asked */
};

struct tree {
    const struct aggregation *rules;
    struct group_score *scores;
    struct fold *folds;
    const struct grade *grades; /* or NULL */
    scoring_grader *ask;        /* or NULL */
    void *context;
    struct grade *answers;
};

/* A grader knows only the package format's four. */
static const char *code_for_grader(enum verdict verdict)
{
    return verdict == VERDICT_AC || verdict == VERDICT_TLE ? verdict_code(verdict)
           : verdict == VERDICT_RE || verdict == VERDICT_MLE || verdict == VERDICT_RF ? "RTE"
                                                                                      : "WA";
}

static void take_grade(const struct tree *tree, size_t group)
{
    struct group_score *score = &tree->scores[group];
    struct buffer *results = &tree->folds[group].results;
    if (tree->ask)
        tree->answers[group] = tree->ask(tree->context, group, buffer_bytes(results));
    buffer_free(results);
    const struct grade grade = tree->grades ? tree->grades[group] : (struct grade){0};
    score->verdict = grade.verdict;
    score->score = grade.score;
    score->lacks_grade |= grade.verdict == VERDICT_SKIP;
}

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
    score->lacks_grade |= child->lacks_grade;
    if (rule->is_custom && tree->ask)
        buffer_printf(&fold->results, "%s %.15g\n", code_for_grader(child->verdict), child->score);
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
    if (rule->is_custom)
        take_grade(tree, group);
    score->max_score = rule->has_max_score ? rule->max_score : fmax(score->max_score, score->score);
    if (rule->combining == COMBINE_ALL_OR_NOTHING)
        score->score = fold->has_failed_child ? 0 : score->max_score;
    for (size_t i = 0; i < rule->prerequisite_count; i++) {
        const struct group_score *needed = &tree->scores[rule->prerequisites[i]];
        score->is_void |= needed->is_void || needed->passed < needed->judged;
    }
    if (score->is_void)
        *score = (struct group_score){score->passed, score->judged, .max_score = score->max_score,
                                      .is_void = true};
    if (group == 0)
        return;
    tree->scores[rule->parent].passed += score->passed;
    tree->scores[rule->parent].judged += score->judged;
    if (!rule->is_ignored)
        add_child(tree, rule->parent, score);
}

/* For a suite without rules of its own. Each group adds up its cases, and one that is all or
 * nothing is its own prerequisite. The last rule is for the cases that are in no group. */
static const struct aggregation *plain_rules(struct arena *arena, const struct suite_result *suite)
{
    size_t loose = suite->group_count + 1;
    struct aggregation *rules = arena_allocate(arena, loose + 1, sizeof *rules);
    for (size_t group = 1; group <= loose; group++)
        rules[group] = (struct aggregation){
            .has_max_score = true,
            .prerequisites = arena_copy(arena, &group, 1, sizeof group),
            .prerequisite_count = group < loose && suite->groups[group - 1].is_all_or_nothing};
    for (const struct case_info *info = suite->cases; info < suite->cases + suite->case_count;
         info++)
        rules[info->group ? info->group : loose].max_score += info->is_judged ? info->points : 0;
    return rules;
}

static size_t group_of(const struct suite_result *suite, size_t test)
{
    return suite->cases[test].group || suite->aggregations ? suite->cases[test].group
                                                           : suite->group_count + 1;
}

static struct group_score *score_tree(const struct suite_result *suite,
                                      const struct candidate_result *candidate, struct tree tree)
{
    SCOPED_ARENA(arena);
    size_t count = suite->group_count + 2;
    struct group_score *scores = must_allocate(count, sizeof *scores);
    tree.rules = suite->aggregations ? suite->aggregations : plain_rules(&arena, suite);
    tree.scores = scores;
    tree.folds = arena_allocate(&arena, count, sizeof *tree.folds);
    for (size_t i = 0; i < suite->case_count; i++)
        for (size_t group = group_of(suite, i); group; group = tree.rules[group].parent)
            tree.folds[group].last_case = i;
    for (size_t i = 0; i < suite->case_count; i++) {
        size_t group = group_of(suite, i);
        scores[group].judged += suite->cases[i].is_judged;
        scores[group].passed += candidate->cases[i].verdict == VERDICT_AC;
        add_child(&tree, group,
                  &(struct group_score){.score = scoring_of_case(suite, candidate, i),
                                        .max_score = suite->cases[i].points,
                                        .verdict = candidate->cases[i].verdict});
        for (; group && tree.folds[group].last_case == i; group = tree.rules[group].parent)
            close_group(&tree, group);
    }
    close_group(&tree, 0);
    for (size_t i = 0; i < count; i++) {
        scores[i].is_void |= i <= suite->group_count && scores[tree.rules[i].parent].is_void;
        bool counts = !scores[i].is_void && candidate->build == VERDICT_AC;
        scores[i].score = counts ? scores[i].score : 0;
        tidy(&scores[i]);
    }
    return scores;
}

struct group_score *scoring_by_group(const struct suite_result *suite,
                                     const struct candidate_result *candidate)
{
    return score_tree(suite, candidate, (struct tree){.grades = candidate->grades});
}

void scoring_ask(const struct suite_result *suite, const struct candidate_result *candidate,
                 scoring_grader *ask, void *context, struct grade *grades)
{
    free(score_tree(
        suite, candidate,
        (struct tree){.grades = grades, .ask = ask, .context = context, .answers = grades}));
}
