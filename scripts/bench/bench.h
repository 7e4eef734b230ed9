/* Benchmarks. Each prints ratios of things measured in the same run, in interleaved rounds, so
 * that they mean the same on a fast machine and on a busy one. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/buffer.h"

#define ROOK_SOLUTION "solutions/rook/accepted/direction_table.c"
#define ROOK_MAIN "scripts/bench/data/rook_main.c"
#define ROOK_BOARD \
    "........\n...p....\n...R...p\n........\n........\n...p....\n........\n........\n"
#define ROOK_PROTOTYPE "int numRookCaptures(char** board, int boardSize, int* boardColSize)"

struct bench {
    struct arena arena;
    const char *rookjudge;
    const char *folder; /* scratch, and the cache's home */
};

/* Writes a file into the folder, and returns its path. */
const char *bench_file(struct bench *bench, const char *name, const char *content);
const char *bench_read(struct bench *bench, const char *path);

/* The words of a command line, with the program's path looked up. */
struct words bench_command(struct bench *bench, const char *format, ...) PRINTF_LIKE(2);

/* Starts it with pipes for its input and output, waits, and returns the microseconds that took.
 * Any exit status but 0 ends the benchmark. `output` may be NULL. */
double bench_time(const struct words *command, const char *input, struct buffer *output);

/* The rook solution with a main that reads a board: source, and then an ordinary program. */
const char *bench_rook_program_source(struct bench *bench);
const char *bench_rook_program(struct bench *bench);

/* The five accepted rook solutions by turns, each with a constant of its own, so no two share a
 * build. */
void bench_write_solutions(struct bench *bench, const char *folder, int count, const char *ending);

/* Random boards, as functions.yaml and perhaps as the folder pairs. */
void bench_write_cases(struct bench *bench, int count, bool as_pairs_too);
bool bench_has_bubblewrap(struct bench *bench);

static inline void keep_least(double *least, double measured)
{
    if (*least == 0 || measured < *least)
        *least = measured;
}

/* Each returns whether it met its target. */
bool bench_job(struct bench *bench);
bool bench_warm_start(struct bench *bench);
bool bench_scale(struct bench *bench);
bool bench_case_cost(struct bench *bench);
bool bench_edit_loop(struct bench *bench);
bool bench_watch(struct bench *bench);
bool bench_stress_rate(struct bench *bench);
bool bench_calibration(struct bench *bench);
bool bench_whole_class(struct bench *bench);
bool bench_languages(struct bench *bench);
bool bench_projects(struct bench *bench);
bool bench_test_code(struct bench *bench);
bool bench_leaks(struct bench *bench);
bool bench_javac(struct bench *bench);
bool bench_audit(struct bench *bench);
bool bench_eval(struct bench *bench);
bool bench_sleepers(struct bench *bench);
