/* A suite as one run takes it: with that run's limits, cases, candidates and helpers. */
#pragma once

#include "judge/check/case_run.h"
#include "judge/grading/candidate.h"
#include "judge/results/shard.h"

/* The suites that verify could not load. */
struct left_out {
    struct words paths;
    struct error why;
};

/* What a user asks for, over what a suite says. */
struct task_options {
    struct words limits;          /* names and values by turns */
    struct words compilers;       /* LANGUAGE=COMMAND */
    struct words flags;           /* LANGUAGE=FLAGS */
    struct words include_folders; /* by their resolved paths */
    struct words contest_folders; /* the same; their packages may link to what they share */
    struct words case_patterns;
    struct words references; /* of these two, the last counts */
    struct words generators;
    const char *download; /* the folder or archive that the candidates come from; or NULL */
    const char *check;    /* or NULL */
    double tolerance;
    bool has_tolerance;
    const struct pool_options *pool; /* for listing tests that are code */
    struct shard shard;
    bool sanitize;
    bool reuses_processes;
    bool forgoes_sanitizers; /* even those that the suite asks for */
    bool stops_at_failure;
    bool verifies;             /* the suite itself is on trial */
    struct left_out *left_out; /* or NULL */
    void (*warn)(const char *format, ...) PRINTF_LIKE(1);
    void (*on_progress)(size_t done, size_t total); /* called one at a time */
};

struct task {
    const struct suite *suite;
    struct suite loaded; /* the same, only for loading and freeing it */
    const struct task_options *options;
    struct arena arena;
    struct limits limits;
    bool reuses_processes;
    struct evaluation_plan evaluation;
    bool derives_cpu_limit;
    const char *cpu_limit_origin;  /* once it is derived */
    const struct test_case *cases; /* those that are to be run */
    size_t case_count;
    struct candidates candidates;
    struct candidate reference; /* these two have no path where there is none */
    struct candidate generator;
    struct build_spec specs[ROLE_CHECKER + 1]; /* by role */

    struct scratch prepared; /* holds the inputs and answers that a package lacked */

    /* While it is open. */
    struct pool *pool;
    struct pool_width width;
    bool is_fitted;             /* to the pool, with its helpers listed */
    bool drivers_may_fork;      /* those that a package includes */
    struct candidate *checkers; /* one for each of the suite's */
    struct candidate interactor;
    struct candidate grader;
    struct candidates validators; /* of inputs; only for verify */
    struct candidates generators;
    struct case_run *runs; /* each worker's latest */
};

/* Whether this run tries the suite's own validators. Among shards, the first does. */
static inline bool task_checks_suite(const struct task *task)
{
    return task->options->verifies && task->options->shard.number <= 1;
}

/* Free it even after a failure. */
bool task_load(struct task *task, const char *path, const struct task_options *options,
               struct error *error);

/* The rest of that, for a zeroed task whose suite has been filled in. */
bool task_start(struct task *task, const struct task_options *options, struct error *error);
void task_free(struct task *task);

/* With no paths, it takes the suite's own solutions. */
bool task_find_candidates(struct task *task, const struct words *paths, struct error *error);

/* By the patterns of --case. It notes which of them match. */
bool task_is_selected(const struct words *patterns, const char *name, bool *has_matched);

/* Keeps the cases that the options name. Each pattern has to match in at least one task. */
bool tasks_select_cases(struct task *tasks, size_t count, struct error *error);

/* Builds the suite's own programs, and makes the cases and the time limit that a package leaves
 * open. Refuses a suite or a candidate that lies where sandboxed code could read it. Close it even
 * after a failure.
 */
bool task_open(struct task *task, struct pool *pool, struct error *error);
void task_close(struct task *task);

/* Builds the programs of a whole contest in one batch, so that no core waits for one problem's last
 * build. Close each task that then has a pool. */
void tasks_build_ahead(struct task *tasks, size_t count, struct pool *pool);

/* Unless that has been tried. */
void task_build(struct task *task, struct worker *worker, struct candidate *candidate);
void task_build_all(struct task *task, struct candidates candidates);

/* Builds one of the suite's own programs. If that fails, the suite is at fault. */
bool task_build_helper(struct task *task, struct candidate *helper, struct error *error);

/* That a solution may have at one time. `language` may be NULL, for one with nothing included. */
unsigned task_processes(const struct task *task, const struct language *language);
