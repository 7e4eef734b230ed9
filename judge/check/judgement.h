/* What an observation means. */
#pragma once

#include "harness/run/runner.h"
#include "judge/check/verdict.h"
#include "judge/suite/kind.h"

/* The texts are for a failure, or are a checker's, and may be empty. They are not yet safe to show.
 */
struct judgement {
    enum verdict verdict;
    struct buffer message;
    struct buffer expected;
    struct buffer got;
    struct buffer remarks; /* all that a checker said, if that is more than the message */
    struct buffer where;   /* within the case; it goes before the message */
    bool shows_output;     /* `got` is all that was printed */
    bool has_score;
    double score;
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
void judge_output(struct judgement *judgement, const struct text_rules *rules,
                  struct content expected, struct content got);
void judge_answers(struct judgement *judgement, const struct suite *suite,
                   const struct value *calls, const struct value *expected,
                   const struct value *got);

/* `role` is what messages call the examiner. */
void judge_examination(struct judgement *judgement, const struct test_case *test,
                       const struct examination *examination, const char *role);

/* In place of judge_ending, by which side failed first. True if neither did. */
bool judge_interaction(struct judgement *judgement, const struct suite *suite,
                       const struct test_case *test, const struct observation *seen,
                       const char *path);

/* False, with the reason, unless it exited of itself, with whatever status. */
bool judge_examiner_ending(struct buffer *why, const struct observation *seen, const char *path);

struct text_rules judge_rules_of(const struct suite *suite);

/* Within either tolerance. NaN is never close. */
bool reals_are_close(const struct text_rules *rules, double expected, double got);
