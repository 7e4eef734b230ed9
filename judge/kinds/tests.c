/* Tests that are code: each checks the candidate for itself, in the candidate's own process. */
#include "judge/check/fields.h"
#include "judge/check/judgement.h"
#include "judge/kinds/kinds.h"
#include "judge/suite/yaml/suite.h"

/* These bound a timeout and a count of parameters, since the candidate could forge either. */
#define LONGEST_TIMEOUT_US (600 * SECOND_US)
enum { MOST_PARAMETERS = 10000 };

static bool claims(const struct suite *suite, const struct suite_keys *keys)
{
    (void)suite;
    return keys->tests;
}

static void plan_run(const struct build *build, const struct test_case *test, struct case_run *seen,
                     struct run_spec *spec)
{
    const struct test_file *file = test->listed->file;
    spec->artifact = build_artifact(build, file->part);
    if (file->framework != FRAMEWORK_CRITERION)
        return;
    words_add(&seen->arena, &spec->arguments,
              arena_printf(&seen->arena, "%zu", seen->round.parameter));
    words_add(&seen->arena, &spec->arguments, seen->round.timeout_us ? "1" : "0");
}

/* Only the compiled test knows its timeout and its parameters. Each of those gets a fresh process,
 * until one fails. */
static bool plan_next_round(const struct suite *suite, const struct test_case *test,
                            const struct case_run *seen, struct round *round)
{
    const struct test_report *report = &seen->run.reply.test;
    if (report->timeout_us && !round->timeout_us) {
        round->timeout_us = smaller(report->timeout_us, LONGEST_TIMEOUT_US);
        return true;
    }
    uint64_t count = smaller(report->parameter_count, MOST_PARAMETERS);
    if (count <= 1 || round->is_repeat)
        return false;
    SCOPED(judgement_free) struct judgement judgement = {0};
    judge_case(&judgement, suite, test, seen, "");
    if (verdict_is_failure(judgement.verdict))
        return false;
    if (judgement.verdict == VERDICT_AC)
        round->last_passed = round->parameter + 1;
    /* The last round is the one that counts, so it must not be a skip if any parameter passed. */
    round->is_repeat = round->parameter + 1 >= count;
    if (round->is_repeat && (judgement.verdict == VERDICT_AC || !round->last_passed))
        return false;
    round->parameter = round->is_repeat ? round->last_passed - 1 : round->parameter + 1;
    return true;
}

static void explain(struct judgement *judgement, const struct suite *suite,
                    const struct case_run *seen)
{
    (void)suite;
    uint64_t count = seen->run.reply.test.parameter_count;
    if (count)
        buffer_printf(&judgement->where, "parameter %zu of %zu: ", seen->round.parameter + 1,
                      (size_t)count);
}

static void show_input(struct arena *arena, struct fields *fields, const struct suite *suite,
                       const struct test_case *test)
{
    (void)suite;
    const struct listed_test *listed = test->listed;
    fields_add(arena, fields, "test",
               bytes_of(listed->first_line
                            ? arena_printf(arena, "%s:%u", listed->file->name, listed->first_line)
                            : listed->file->name));
}

const struct suite_kind kind_tests = {
    .number = 3,
    .noun = "tested code",
    .claims = claims,
    .read_interface = yaml_read_tests,
    .plan_run = plan_run,
    .plan_next_round = plan_next_round,
    .judge_whole = judge_test,
    .explain = explain,
    .show_input = show_input,
};
