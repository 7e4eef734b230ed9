/* Grading candidates on a suite's cases, into the results record. */
#pragma once

#include "judge/check/judgement.h"
#include "judge/results/store.h"

struct grading_options {
    struct shard shard;

    /* Called one at a time. The work is counted in cases, and one more for each build. */
    void (*on_progress)(size_t done, size_t total);
    struct entrant *kept; /* NULL, or one for each candidate, zeroed: the caller gets the builds */
    struct store *store;  /* gets each result as it comes */
};

/* Adds the suite and its candidates to the record, with nothing run yet. */
struct suite_result *grading_begin(struct results *results, const struct suite *suite,
                                   const struct candidates *candidates);

/* Runs the shard's cases that the record has no result for. Fails only for a mistake in the suite
 * that shows when compiling. Faults are JE verdicts. */
bool grading_run(struct results *results, struct suite_result *record, struct runner *runner,
                 const struct candidates *candidates, const struct grading_options *options,
                 struct error *error);

/* A judgement as the record keeps it. For a pass, `arena` may be NULL. */
struct case_result grading_result(struct arena *arena, const struct suite *suite,
                                  struct judgement *judgement, const struct observation *seen);

/* Notes whether, and why not, the entrant was built. */
void grading_note_build(struct arena *arena, struct candidate_result *record,
                        const struct entrant *entrant);
