/* What a run means. */
#pragma once

#include "judge/check/case_run.h"
#include "judge/suite/kind.h"
#include "judge/suite/verdict.h"

/* The texts are for a failure, or are a checker's, and may be empty. They are not yet safe to show.
 */
struct judgement {
    enum verdict verdict;
    struct buffer message;
    struct buffer expected;
    struct buffer got;
    struct buffer details;      /* what a test said, past the line that is the message */
    struct buffer remarks;      /* all that a checker said, if that is more than the message */
    struct buffer for_students; /* in place of the message and the remarks, if those are private */
    bool is_private;
    struct buffer where;      /* within the case; it goes before the message */
    bool shows_output;        /* `got` is all that was printed */
    bool wants_sanitizer;     /* it would show where the crash was */
    bool is_about_more;       /* the fault is in standard error or a file, and not in the output */
    const char *output_label; /* in place of "printed"; or NULL */
    struct buffer dialogue;   /* of a case on a terminal; it is shown in place of the output */
    bool has_score;
    double score;
    size_t call; /* of a design problem: the one that went wrong */
};

void judgement_free(struct judgement *judgement);

/* `path` is the candidate's, for messages that point at its lines. */
void judge_case(struct judgement *judgement, const struct suite *suite,
                const struct test_case *test, const struct case_run *seen, const char *path);

/* The steps of that, in files of their own. Each leaves the verdict AC if it finds no fault. */

/* How the process ended: limits, crashes, exit status, and whether a function returned. */
void judge_ending(struct judgement *judgement, const struct run_result *run, int due_status,
                  const char *path);

/* Notes a refused call or the limit on processes, so that nobody debugs the sandbox as if it were
 * their code. */
void judge_note_refusal(struct judgement *judgement, const struct run_result *run);

bool ending_is_clean(const struct run_result *run, int due_status);
void judge_output(struct judgement *judgement, const struct text_rules *rules,
                  struct content expected, struct content got);
/* The same for the checks that look for something in the output. */
void judge_search(struct judgement *judgement, const struct text_rules *rules,
                  struct content expected, struct content got);

/* Standard error and the output files, as far as the case states them. */
void judge_demands(struct judgement *judgement, const struct suite *suite,
                   const struct test_case *test, const struct run_result *run);

/* False, with WA, unless the run left a file of this name that could be read. */
bool judge_file_is_there(struct judgement *judgement, const struct run_result *run,
                         const char *name, struct bytes *content);

/* In place of judge_ending, for a case on a terminal. */
void judge_steps(struct judgement *judgement, const struct suite *suite,
                 const struct test_case *test, const struct run_result *run, const char *path);

/* In place of them all, for a test that is code. */
void judge_test(struct judgement *judgement, const struct suite *suite,
                const struct test_case *test, const struct case_run *seen, const char *path);

/* The lines that a case's steps type. */
struct words steps_typed_lines(struct arena *arena, const struct case_demands *demands);

void judge_answers(struct judgement *judgement, const struct suite *suite,
                   const struct test_case *test, const struct value *calls,
                   const struct value *expected, const struct value *got);

enum { ICPC_ACCEPTS = 42, ICPC_REJECTS = 43 };

/* It exited with its convention's status for a right answer, or for a score. */
bool checker_may_accept(const struct checker_result *result);

/* `role` is what messages call the checker. */
void judge_by_checker(struct judgement *judgement, const struct test_case *test,
                      const struct checker_result *result, const char *role);

/* In place of judge_ending, by which side failed first. */
void judge_interaction(struct judgement *judgement, const struct test_case *test,
                       const struct case_run *seen, const char *path);

/* False, with the reason, unless it exited of itself, with whatever status. */
bool judge_helper_ending(struct buffer *why, const struct run_result *run, const char *path);

/* Adds the first integer of a program's answer that the tolerance would let be one off. */
bool output_find_loose_integer(const struct text_rules *rules, struct content expected,
                               struct buffer *found);

/* Within either tolerance. NaN is never close. */
bool reals_are_close(const struct text_rules *rules, double expected, double got);
