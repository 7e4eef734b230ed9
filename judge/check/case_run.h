/* All that happened when a candidate was run on one case. */
#pragma once

#include "harness/run/interaction.h"
#include "judge/suite/suite.h"

/* What a checker or an interactor made of it. */
struct checker_result {
    const struct program *program; /* NULL if none was asked */
    struct run_result run;
    struct content judged; /* the output that a checker was given; an interactor's is not kept */
    bool is_interactor;
    struct bytes judge_message; /* the files of ICPC's convention; no data where there is none */
    struct bytes team_message;
    struct bytes score;
    struct bytes multiplier;
    struct named_files feedback; /* all of that folder, in a multi-pass problem */
};

/* One of the runs of a case that takes several. The first is zeroed. */
struct round {
    size_t parameter;
    size_t last_passed; /* parameter, from 1; or 0 */
    bool is_repeat;
    uint64_t timeout_us; /* the case's own; or 0 */
    unsigned pass;       /* from 0 */
    struct bytes input;  /* these two are what the validator left after the pass before */
    struct named_files feedback;
};

/* A zeroed one is empty. */
struct case_run {
    struct run_result run; /* a checker's fault is here too */
    bool shares_process;
    struct round round;
    struct value calls; /* if the case is a list of them */
    struct spool input; /* these two are used where the case has files */
    struct spool expected;
    struct content standard_input; /* what it was given, unless it talked to an interactor */
    struct spool log;              /* a testlib interactor's, for the checker */
    struct checker_result check;   /* of the last checker that was asked */
    struct checker_result interactor;
    struct interaction_result interaction;
    bool output_is_file;    /* by `stdio`, a file has taken the place of what it printed */
    unsigned failing_turn;  /* the allocation that is made to fail, from 1; or 0 */
    const char *heap_fault; /* by `leaks` or `failing_malloc`, in words; or NULL */
    struct arena arena;
    struct arena of_rounds; /* outlasts each of them */
};

static inline struct content case_run_expected(const struct case_run *seen,
                                               const struct test_case *test)
{
    return test->expected_path ? spool_content(&seen->expected) : content_of(test->expected);
}
