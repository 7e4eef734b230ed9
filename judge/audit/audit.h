/* Which small mistakes in its reference a suite would miss. The steps are in files of their own. */
#pragma once

#include "judge/audit/mutations.h"
#include "judge/check/judgement.h"
#include "judge/grading/task.h"
#include "judge/results/results.h"

/* A mutant, or one of the suite's own wrong solutions. */
struct suspect {
    struct candidate candidate;
    size_t file;                     /* among the reference's */
    const struct mutation *mutation; /* NULL for a wrong solution */
    enum { SUSPECT_UNTRIED, SUSPECT_UNBUILT, SUSPECT_CAUGHT, SUSPECT_SURVIVES } fate;
    size_t catcher; /* the case that caught it */

    /* Set for a survivor once an input is found on which it fails. */
    bool is_shown_up;
    struct test_case failing;
    uint64_t found_us; /* the reference's time on the input before shrinking */
    struct case_result result;
    struct bytes answer;
    struct arena arena;
};

struct audit {
    struct task *task; /* open, with all its answers */
    uint64_t seed;
    uint64_t deadline_us;
    size_t most_inputs;

    struct arena arena;
    struct candidate *reference; /* built, as a solution */
    struct candidate sanitized;  /* untried where the reference has no sanitizer */
    struct suspect *suspects;
    size_t suspect_count;
    bool *is_needed; /* by case: without it, something would go uncaught */
    size_t inputs_tried;

    pthread_mutex_t lock; /* for the fault */
    struct error fault;   /* of the machine; it leaves the audit unfinished */
};

/* In audit.c, for the steps. */

bool audit_may_go_on(struct audit *audit);

/* Whether the suspect fails the case. Unless `reference_us` is 0, the time limit is cut to a few
 * times that. */
bool audit_fails(struct audit *audit, struct worker *worker, struct suspect *suspect,
                 const struct test_case *test, uint64_t reference_us);

/* Calls `step` with each number below `count`, on all the workers. */
typedef void audit_step(void *context, struct worker *worker, size_t index);
void audit_in_parallel(struct audit *audit, size_t count, audit_step *step, void *context);

/* The steps, in order. */

bool audit_add_mutants(struct audit *audit, struct error *error);
void audit_add_wrong_solution(struct audit *audit, const struct candidate *candidate);

/* `results` are the reference's, on each case. */
void audit_try_cases(struct audit *audit, const struct case_result *results);

enum audit_obstacle audit_obstacle_to_search(const struct task *task);
bool audit_search(struct audit *audit, struct error *error);

/* Chooses a small set of the survivors' failing inputs that catches them all. Fills `chosen` with
 * positions in `suspects`, and returns their number. */
size_t audit_choose_cases(struct audit *audit, size_t *chosen);

struct audit_result *audit_record(struct audit *audit, struct arena *arena);
void audit_free(struct audit *audit);
