#include "judge/check/judgement.h"

#include <math.h>

#include "judge/check/c_rules.h"

void judgement_free(struct judgement *judgement)
{
    buffer_free(&judgement->message);
    buffer_free(&judgement->expected);
    buffer_free(&judgement->got);
    buffer_free(&judgement->details);
    buffer_free(&judgement->remarks);
    buffer_free(&judgement->where);
    buffer_free(&judgement->dialogue);
    judgement->output_label = NULL;
    judgement->is_about_more = false;
    buffer_free(&judgement->for_students);
    judgement->is_private = judgement->has_score = judgement->wants_sanitizer = false;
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
                          const struct case_run *seen)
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
                        const struct test_case *test, const struct case_run *seen)
{
    struct judgement check = {.call = SIZE_MAX};
    judge_by_checker(&check, test, &seen->check, suite->checker_noun);
    /* An interactor's part of the score stands, unless the checker gives less. */
    bool is_decisive = judgement->verdict == VERDICT_AC || check.verdict == VERDICT_JE ||
                       (check.verdict == VERDICT_WA && check.score < judgement->score);
    judgement_free(is_decisive ? judgement : &check);
    if (is_decisive)
        *judgement = check;
}

static void judge_answer(struct judgement *judgement, const struct suite *suite,
                         const struct test_case *test, const struct case_run *seen)
{
    const char *file = suite_stdio_for(suite, test).output;
    bool is_due = judgement->verdict == VERDICT_AC && !seen->interactor.program;
    if (is_due && file && (test->has_expected || test->is_left_to_checker) &&
        !judge_file_is_there(judgement, &seen->run, file, &(struct bytes){0}))
        return;
    if ((judgement->verdict == VERDICT_AC || judgement->has_score) && seen->check.program)
        judge_check(judgement, suite, test, seen);
    else if (is_due && test->has_expected)
        suite->kind->judge(judgement, suite, test, seen);
    if (is_due && file && judgement->verdict == VERDICT_WA)
        buffer_printf(&judgement->where, "%s: ", file);
}

/* A fault here also takes away any part of the marks that a checker gave. */
static void judge_the_rest(struct judgement *judgement, const struct suite *suite,
                           const struct test_case *test, const struct run_result *run)
{
    struct judgement rest = {.verdict = VERDICT_AC, .call = SIZE_MAX};
    judge_demands(&rest, suite, test, run);
    bool is_decisive = rest.verdict != VERDICT_AC;
    if (is_decisive)
        buffer_add_bytes(&rest.dialogue, buffer_bytes(&judgement->dialogue));
    judgement_free(is_decisive ? judgement : &rest);
    if (is_decisive)
        *judgement = rest;
}

void judge_case(struct judgement *judgement, const struct suite *suite,
                const struct test_case *test, const struct case_run *seen, const char *path)
{
    const struct run_result *run = &seen->run;
    judgement->call = SIZE_MAX;
    if (run->fault.count) {
        judgement->verdict = VERDICT_JE;
        buffer_add_text(&judgement->message, error_text(&run->fault));
        return;
    }
    if (!(test->listed && test->listed->is_disabled) && judge_c_functions(judgement, run->artifact))
        return;
    judgement->verdict = VERDICT_AC;
    if (suite->kind->judge_whole) {
        suite->kind->judge_whole(judgement, suite, test, seen, path);
        judge_c_heap(judgement, seen);
        judge_note_refusal(judgement, run);
        return;
    }
    if (!run->artifact->is_built) {
        const char *messages = run->artifact->messages;
        judgement->verdict = test_case_is_judged(test) ? VERDICT_CE : VERDICT_SKIP;
        buffer_add(&judgement->message, messages, strcspn(messages, "\n"));
        return;
    }
    if (seen->interactor.program)
        judge_interaction(judgement, test, seen, path);
    else if (test_case_has_steps(test))
        judge_steps(judgement, suite, test, run, path);
    else
        judge_ending(judgement, run, test->exit_status, path);
    if (judgement->wants_sanitizer)
        buffer_add_text(&judgement->message, "; --sanitize will show where");
    if (!seen->interactor.program && !test_case_is_judged(test))
        show_unjudged(judgement, suite, seen);
    else
        judge_answer(judgement, suite, test, seen);
    if (test_case_has_demands(test) && (judgement->verdict == VERDICT_AC || judgement->has_score))
        judge_the_rest(judgement, suite, test, run);
    judge_c_heap(judgement, seen);
    judgement->output_label = seen->output_is_file ? "written" : NULL;
    judge_note_refusal(judgement, run);
}
