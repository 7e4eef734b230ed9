/* Calling a suite's checkers and its interactor, each by its convention. They run on the
 * candidate's worker, but never in its sandbox. */
#pragma once

#include "judge/grading/task.h"

/* What they are shown. Their results, and any fault, go into `seen`. */
struct checking {
    struct task *task;
    struct worker *worker;
    const struct test_case *test;
    struct case_run *seen;
    const struct submission *submission;
    struct content input;
    struct content output;
    struct content answer;
};

/* Asks each checker until one does not accept. Where the kind of suite has it so, they get the
 * case and `answers` as JSON. */
void checker_check(struct checking *checking, const struct value *answers);

/* Runs the solution against the interactor. A testlib one's own output file becomes the log. */
void checker_interact(const struct checking *checking, const struct run_spec *solution);
