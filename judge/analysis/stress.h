/* Looking for an input on which a candidate and the reference disagree. */
#pragma once

#include "judge/grading/task.h"
#include "judge/results/results.h"

struct stress_options {
    uint64_t seed; /* of the first input; each next one adds 1 */
    uint64_t budget_us;
};

/* A candidate under stress, and what became of it. */
struct stress_target {
    struct candidate *candidate;
    size_t inputs_tried;
    struct case_result result; /* of the failing input; else AC, with the slowest run's figures */
    struct test_case failing;  /* with its seed, and the reference's answer */
    struct bytes answer;       /* the candidate's, if it gave one */
    size_t shrinking_steps;
    bool is_fully_shrunk;
};

/* `targets` has room for each of the task's candidates. All that is found goes in `arena`. */
bool stress_run(struct task *task, struct stress_target *targets,
                const struct stress_options *options, struct arena *arena, struct error *error);

/* Random cases with no answers, from this seed on. */
bool stress_draw(struct task *task, struct test_case *cases, size_t count, uint64_t seed,
                 struct arena *arena, struct error *error);
