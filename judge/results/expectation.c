#include "judge/results/expectation.h"

#include <math.h>

static const enum verdict verdict_of_bit[] = {VERDICT_AC, VERDICT_WA, VERDICT_TLE, VERDICT_RE};

/* The format has no verdict for memory, for output or for a forbidden call. A run that we stop for
 * its output might have gone on to any failure. */
static unsigned outcomes_of(enum verdict verdict)
{
    static const unsigned outcomes[VERDICT_COUNT] = {[VERDICT_AC] = OUTCOME_AC,
                                                     [VERDICT_WA] = OUTCOME_WA,
                                                     [VERDICT_TLE] = OUTCOME_TLE,
                                                     [VERDICT_MLE] = OUTCOME_RTE,
                                                     [VERDICT_RE] = OUTCOME_RTE,
                                                     [VERDICT_RF] = OUTCOME_RTE,
                                                     [VERDICT_OLE] = OUTCOME_ANY & ~OUTCOME_AC};
    return outcomes[verdict];
}

/* A case that fills its memory is let run past its time limit, and has then passed both. */
static unsigned outcomes_of_case(const struct suite_result *suite, const struct case_result *result)
{
    bool is_late = result->verdict == VERDICT_MLE && result->cpu_us > suite->cpu_limit_us;
    return outcomes_of(result->verdict) | (is_late ? OUTCOME_TLE : 0);
}

static void add_outcomes(struct buffer *out, unsigned outcomes, const char *separator)
{
    for (size_t bit = 0, count = 0; bit < COUNT_OF(verdict_of_bit); bit++)
        if (outcomes & 1U << bit)
            buffer_printf(out, "%s%s", count++ ? separator : "", verdict_code(verdict_of_bit[bit]));
}

/* What the whole solution should get, as far as the rules narrow it down. */
static unsigned due_outcomes(struct expectations expectations)
{
    unsigned permitted = OUTCOME_ANY, required = 0;
    for (const struct expectation *rule = expectations.items;
         rule < expectations.items + expectations.count; rule++) {
        permitted &= rule->cases ? OUTCOME_ANY : rule->permitted;
        if (rule->is_partial ||
            (rule->required != OUTCOME_ANY && !(rule->cases && (rule->required & OUTCOME_AC))))
            required |= rule->is_partial ? OUTCOME_ANY & ~OUTCOME_AC : rule->required;
    }
    return required & permitted ? required & permitted : permitted;
}

enum verdict expectations_verdict(struct expectations expectations)
{
    unsigned outcomes = due_outcomes(expectations);
    return verdict_of_bit[outcomes ? __builtin_ctz(outcomes) : 0];
}

void expectations_describe(struct buffer *out, const struct candidate_result *candidate)
{
    const struct expectations *expectations = &candidate->expectations;
    if (expectations->count == 0 || candidate->expected == VERDICT_MLE)
        buffer_add_text(out, verdict_code(candidate->expected));
    else if (expectations->items->is_partial)
        buffer_add_text(out, "partial");
    else if (due_outcomes(*expectations) == OUTCOME_ANY)
        buffer_add_text(out, "any");
    else
        add_outcomes(out, due_outcomes(*expectations), "/");
}

struct review {
    const struct suite_result *suite;
    const struct candidate_result *candidate;
    const struct summary *summary;
    const struct group_score *groups;
    struct buffer *why;
};

static bool says(const struct case_result *result, const char *words)
{
    const struct explanation *explanation = result->explanation;
    bool is_found = explanation && strstr(explanation->message, words);
    for (size_t i = 0; explanation && i < explanation->fields.count; i++)
        is_found |= same_text(explanation->fields.items[i].label, REMARKS_LABEL) &&
                    strstr(explanation->fields.items[i].text, words);
    return is_found;
}

static bool check_verdicts(const struct review *review, const struct expectation *rule)
{
    const struct suite_result *suite = review->suite;
    size_t deciding = review->summary->deciding_case;
    enum verdict overall = review->summary->overall_verdict;
    bool is_its_own =
        deciding < suite->case_count && review->candidate->cases[deciding].verdict == overall;
    bool is_excused = rule->sufficient &
                      (is_its_own ? outcomes_of_case(suite, &review->candidate->cases[deciding])
                                  : outcomes_of(overall));
    if (review->candidate->grades && rule->sufficient && !is_excused) {
        buffer_printf(review->why, "the grader gives it %s, but %s requires ",
                      verdict_code(overall), rule->origin);
        add_outcomes(review->why, rule->sufficient, " or ");
        return false;
    }
    bool has_message = !rule->message;
    unsigned seen = 0;
    for (size_t i = 0; i < suite->case_count; i++) {
        const struct case_result *result = &review->candidate->cases[i];
        if (result->verdict == VERDICT_SKIP ||
            (review->groups[suite->cases[i].group].is_void && !rule->counts_void_groups) ||
            !expectation_covers(rule, suite->cases[i].name))
            continue;
        seen |= outcomes_of_case(suite, result);
        has_message = has_message || says(result, rule->message);
        if (is_excused || (outcomes_of_case(suite, result) & rule->permitted))
            continue;
        buffer_printf(review->why, "it gets %s on \"%s\", but %s permits only ",
                      verdict_code(result->verdict), suite->cases[i].name, rule->origin);
        add_outcomes(review->why, rule->permitted, " and ");
        return false;
    }
    if (!seen && rule->cases)
        return true; /* none of its cases was run */
    if (!is_excused && !(seen & rule->required)) {
        buffer_printf(review->why, "%s requires ", rule->origin);
        add_outcomes(review->why, rule->required, " or ");
        buffer_printf(review->why, " on some case%s%s, and it has none", rule->cases ? " of " : "",
                      rule->cases ? rule->cases : "");
        return false;
    }
    if (!has_message)
        buffer_printf(review->why, "%s requires the validator to say \"%s\", and it never does",
                      rule->origin, rule->message);
    return has_message;
}

static bool check_score(const struct review *review, const struct expectation *rule,
                        const char *where, double score)
{
    if (score >= rule->least_score - 1e-6 && score <= rule->most_score + 1e-6)
        return true;
    buffer_printf(review->why, "it scores %g%s%s, but %s asks for %g", score,
                  where[0] ? " on " : "", where, rule->origin, rule->least_score);
    if (rule->most_score > rule->least_score)
        buffer_printf(review->why, " to %g", rule->most_score);
    return false;
}

/* A pattern means the groups that it matches, or if there is none, the cases. */
static bool check_scores(const struct review *review, const struct expectation *rule)
{
    const struct suite_result *suite = review->suite;
    bool has_group = false;
    if (!rule->cases)
        return check_score(review, rule, "", review->summary->score);
    for (size_t i = 0; i < suite->group_count; i++) {
        if (!path_matches(rule->cases, suite->groups[i].name, false))
            continue;
        has_group = true;
        if (!check_score(review, rule, suite->groups[i].name, review->groups[i + 1].score))
            return false;
    }
    for (size_t i = 0; !has_group && i < suite->case_count; i++)
        if (path_matches(rule->cases, suite->cases[i].name, false) &&
            !check_score(review, rule, suite->cases[i].name,
                         scoring_of_case(suite, review->candidate, i)))
            return false;
    return true;
}

static bool check_partial(const struct review *review, const struct expectation *rule)
{
    const struct summary *summary = review->summary;
    bool is_best = rule->has_score ? fabs(summary->score - rule->most_score) < 1e-6
                                   : summary->verdict == VERDICT_AC && !summary->has_checkers_score;
    bool is_accepted =
        review->groups->verdict == VERDICT_AC || (!rule->sufficient && summary->score > 0);
    if (is_best || !is_accepted)
        buffer_printf(review->why, "%s asks for part of the score, but it %s", rule->origin,
                      is_best ? "gets the best" : "is rejected as a whole");
    return !is_best && is_accepted;
}

bool expectations_are_met(const struct suite_result *suite,
                          const struct candidate_result *candidate, const struct summary *summary,
                          struct buffer *why)
{
    if (candidate->build != VERDICT_AC || summary->verdict == VERDICT_JE ||
        summary->verdict == VERDICT_SKIP) {
        buffer_add_text(why, summary->verdict == VERDICT_CE ? "it has to compile"
                                                            : "not all of its cases were judged");
        return false;
    }
    bool fills_memory = candidate->expected != VERDICT_MLE;
    for (size_t i = 0; i < suite->case_count; i++)
        fills_memory |= candidate->cases[i].verdict == VERDICT_MLE;
    if (!fills_memory) {
        buffer_printf(why, "%s requires MLE on some case, and it has none",
                      candidate->expectations.items->origin);
        return false;
    }
    SCOPED(release_memory) struct group_score *groups = scoring_by_group(suite, candidate);
    const struct review review = {suite, candidate, summary, groups, why};
    bool is_whole =
        summary->run == suite->case_count && !suite->is_selection; /* or scores mean little */
    for (size_t i = 0; i < candidate->expectations.count; i++) {
        const struct expectation *rule = &candidate->expectations.items[i];
        if (rule->is_partial ? is_whole && !check_partial(&review, rule)
                             : !check_verdicts(&review, rule) ||
                                   (is_whole && rule->has_score && !check_scores(&review, rule)))
            return false;
    }
    return true;
}
