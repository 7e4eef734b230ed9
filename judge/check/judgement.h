/* What an observation means. */
#pragma once

#include "harness/run/runner.h"
#include "judge/results/verdict.h"

/* The texts are for a failure, and may be empty. They are not yet safe to show. */
struct judgement {
    enum verdict verdict;
    struct buffer message;
    struct buffer expected;
    struct buffer got;
    size_t call; /* of a design problem: the one that went wrong */
};

void judgement_free(struct judgement *judgement);

/* `path` is the candidate's, for messages that point at its lines. */
void judge_case(struct judgement *judgement, const struct suite *suite,
                const struct test_case *test, const struct observation *seen, const char *path);

/* The steps of that, in files of their own. Each leaves the verdict AC if it finds no fault. */

/* How the process ended: limits, crashes, exit status, and whether a function returned. */
void judge_ending(struct judgement *judgement, const struct suite *suite,
                  const struct test_case *test, const struct observation *seen, const char *path);
void judge_output(struct judgement *judgement, const struct suite *suite, struct bytes expected,
                  struct bytes got);
void judge_answers(struct judgement *judgement, const struct suite *suite,
                   const struct value *calls, const struct value *expected,
                   const struct value *got);

/* Within the suite's tolerance, absolute or relative. NaN is never close. */
bool reals_are_close(const struct suite *suite, double expected, double got);
