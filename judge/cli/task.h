/* A suite and its candidates, as the command line asks for them. */
#pragma once

#include "judge/cli/outputs.h"

struct task {
    struct suite suite;
    struct candidates candidates;
    struct entrant *entrants;          /* for compare: grading leaves the builds here */
    enum verdict *expected;            /* for verify: one for each candidate */
    const struct test_case *all_cases; /* before --case */
    size_t all_case_count;
    const char *cpu_limit_origin;
};

/* From the operands SUITE [CANDIDATE...]. */
bool task_load(struct task *task, const struct options *options, struct error *error);

/* Its two halves. The first applies --limit; with no paths, the second takes the suite's solutions.
 */
bool task_load_suite(struct task *task, const char *path, const struct options *options,
                     struct error *error);
bool task_find_candidates(struct task *task, const struct words *paths,
                          const struct options *options, struct error *error);
void task_free(struct task *task);

/* Adds to outputs->results. False if there is nothing worth reporting. */
typedef bool task_work(struct task *task, struct confinement *confinement, struct outputs *outputs,
                       struct error *error);

/* Keeps the cases that --case names, does the work on each task inside one confinement, writes the
 * reports, and returns what they come to. */
enum exit_status tasks_run(struct task *tasks, size_t count, const struct options *options,
                           task_work *work, struct error *error);
enum exit_status tasks_grade(struct task *tasks, size_t count, const struct options *options,
                             struct error *error);

/* With the time limit derived, where a package leaves that open. */
struct runner *task_open_runner(struct task *task, struct confinement *confinement,
                                const struct options *options, struct error *error);

/* The package's solution that a candidate is; or NULL. */
const struct jury_solution *task_jury_solution(const struct task *task, size_t candidate);

/* Grades one task with a runner and an oracle that the caller may go on using. */
struct oracle;
struct suite_result *task_grade(struct task *task, struct oracle *oracle, struct outputs *outputs,
                                struct error *error);
