/* A suite's checker, interactor or input validator. Each has a runner of its own, so it never
 * shares a sandbox with a candidate, and a worker there for each of the candidates' workers. */
#pragma once

#include "harness/run/runner.h"

enum { ICPC_ACCEPTS = 42, ICPC_REJECTS = 43, TESTLIB_ACCEPTS = 0, TESTLIB_GIVES_POINTS = 7 };

struct examiner {
    const struct program *program;
    struct suite suite;
    struct runner *runner;
    struct entrant entrant;
};

/* Builds it. `role` is for messages. Close it even after a failure. */
bool examiner_open(struct examiner *examiner, const struct runner *parent,
                   const struct program *program, const char *role, struct error *error);
void examiner_close(struct examiner *examiner);

/* What it is shown. */
struct exhibits {
    struct content input;
    struct content output;
    struct content answer;
    struct named_files source;
};

/* Asks each of the suite's checkers until one does not accept. The examination is in `arena`. */
bool examiner_check(struct worker *worker, const struct test_case *test,
                    const struct exhibits *exhibits, struct arena *arena,
                    struct examination *examination, struct error *error);

/* The same for a function's answers, which the checker gets as JSON. */
bool examiner_check_values(struct worker *worker, const struct test_case *test,
                           const struct value *answers, struct arena *arena,
                           struct examination *examination, struct error *error);

/* Runs the interactor. A testlib one's own output file goes into `log`. */
bool examiner_interact(struct worker *worker, const struct test_case *test,
                       const struct exhibits *exhibits, const struct wires *wires,
                       struct arena *arena, struct examination *examination, struct spool *log,
                       struct error *error);

/* It exited with its convention's status for a right answer. */
bool examination_is_favourable(const struct examination *examination);

/* It exited with testlib's status for a score, which is no rejection either. */
bool examination_gives_points(const struct examination *examination);
