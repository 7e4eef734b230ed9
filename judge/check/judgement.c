#include "judge/check/judgement.h"

#include <math.h>

#include "judge/check/draw.h"

void judgement_free(struct judgement *judgement)
{
    buffer_free(&judgement->message);
    buffer_free(&judgement->expected);
    buffer_free(&judgement->got);
    buffer_free(&judgement->remarks);
    buffer_free(&judgement->where);
    judgement->has_score = false;
}

struct text_rules judge_rules_of(const struct suite *suite)
{
    return (struct text_rules){suite->check, false, suite->has_tolerance, suite->tolerance,
                               suite->tolerance};
}

bool reals_are_close(const struct text_rules *rules, double expected, double got)
{
    /* The slack lets a difference of exactly the tolerance pass, though neither is exact in binary.
     */
    double allowed =
        fmax(rules->absolute_tolerance, rules->relative_tolerance * fabs(expected)) * (1 + 1e-9);
    return expected == got || (isfinite(expected) && fabs(expected - got) <= allowed);
}

static void show_unjudged(struct judgement *judgement, const struct suite *suite,
                          const struct observation *seen)
{
    SCOPED_BUFFER(result);
    if (judgement->verdict != VERDICT_AC) {
        buffer_add_bytes(&result, buffer_bytes(&judgement->message));
    } else {
        suite->kind->show_answer(&result, seen);
    }
    judgement->verdict = VERDICT_SKIP;
    buffer_truncate(&judgement->message, 0);
    buffer_printf(&judgement->message, "no expected answer; %s", buffer_text(&result));
}

static void judge_check(struct judgement *judgement, const struct suite *suite,
                        const struct test_case *test, const struct observation *seen)
{
    judgement_free(judgement);
    judge_examination(judgement, test, &seen->check,
                      suite->is_package ? "output validator" : "checker");
}

void judge_case(struct judgement *judgement, const struct suite *suite,
                const struct test_case *test, const struct observation *seen, const char *path)
{
    if (seen->fault.count) {
        judgement->verdict = VERDICT_JE;
        buffer_add_text(&judgement->message, error_text(&seen->fault));
        return;
    }
    if (seen->refusal) {
        judgement->verdict = test_case_is_judged(test) ? VERDICT_CE : VERDICT_SKIP;
        judgement->call = SIZE_MAX;
        buffer_printf(&judgement->message, "%.*s", (int)strcspn(seen->refusal, "\n"),
                      seen->refusal);
        return;
    }
    judgement->verdict = VERDICT_AC;
    judgement->call = SIZE_MAX;
    if (seen->interaction.program) {
        if (judge_interaction(judgement, suite, test, seen, path) && seen->check.program)
            judge_check(judgement, suite, test, seen);
        return;
    }
    judge_ending(judgement, suite, test, seen, path);
    if (!test_case_is_judged(test)) {
        show_unjudged(judgement, suite, seen);
        return;
    }
    if (judgement->verdict == VERDICT_AC && seen->check.program)
        judge_check(judgement, suite, test, seen);
    if (judgement->verdict != VERDICT_AC || !test->has_expected || seen->check.program)
        return;
    suite->kind->judge(judgement, suite, test, seen);
}
