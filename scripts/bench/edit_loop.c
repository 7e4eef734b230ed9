/* From a saved change to its verdict, against compiling and linking it in the ordinary way; and how
 * fast stress runs, against grade. */
#include <jansson.h>
#include <stdio.h>

#include "scripts/bench/bench.h"

bool bench_edit_loop(struct bench *bench)
{
    enum { ROUNDS = 25 };
    const char *solution = bench_read(bench, ROOK_SOLUTION);
    struct words compile = bench_command(bench, "gcc -O2 -o '%s/edited' '%s'", bench->folder,
                                         bench_rook_program_source(bench));
    struct words grade =
        bench_command(bench, "'%s' grade cases/rook.yaml '%s/edited.c' --case '!random*'",
                      bench->rookjudge, bench->folder);
    double compile_us = 0, grade_us = 0;
    for (int round = 0; round < ROUNDS; round++) {
        bench_file(bench, "edited.c",
                   arena_printf(&bench->arena, "%s\nint edit_number = %d;\n", solution, round));
        keep_least(&grade_us, bench_time(&grade, "", NULL));
        keep_least(&compile_us, bench_time(&compile, "", NULL));
    }
    printf(
        "One changed solution on the written rook cases, best of %d rounds (target: at most 1.5)\n",
        ROUNDS);
    printf("  %-34s %6.1f ms  %5.2f\n", "gcc -O2, compile and link", compile_us / 1000, 1.0);
    printf("  %-34s %6.1f ms  %5.2f\n", "rookjudge, saved to verdict", grade_us / 1000,
           grade_us / compile_us);
    return grade_us <= 1.5 * compile_us;
}

bool bench_stress_rate(struct bench *bench)
{
    enum { ROUNDS = 5, CASES = 3000 };
    const char *suite = bench_file(
        bench, "rate.yaml",
        arena_printf(&bench->arena,
                     "function: " ROOK_PROTOTYPE "\nreference: reference.c\nrandom: %d\n"
                     "constraints: {board: {rows: 8, cols: 8, cells: .pBR, count: {R: 1}}}\n",
                     CASES));
    bench_file(bench, "reference.c", bench_read(bench, ROOK_SOLUTION));
    struct words grade =
        bench_command(bench, "'%s' grade '%s' " ROOK_SOLUTION, bench->rookjudge, suite);
    struct words stress =
        bench_command(bench, "'%s' stress '%s' " ROOK_SOLUTION " --budget 2s --format json",
                      bench->rookjudge, suite);
    double case_us = 0, input_us = 0;
    for (int round = 0; round < ROUNDS; round++) {
        SCOPED_BUFFER(output);
        keep_least(&case_us, bench_time(&grade, "", NULL) /
                                 CASES); /* the answers are cached after the first */
        double took_us = bench_time(&stress, "", &output);
        json_t *results = json_loads(buffer_text(&output), 0, NULL);
        json_int_t inputs = 1;
        json_unpack(results, "{s[{s{sI}}]}", "candidates", "stress", "inputs", &inputs);
        json_decref(results);
        keep_least(&input_us, took_us / (double)inputs);
    }
    printf("Sandboxed runs in a second on all cores, best of %d rounds (target: at least 0.8)\n",
           ROUNDS);
    printf("  %-34s %6.0f     %5.2f\n", "grade", 1e6 / case_us, 1.0);
    printf("  %-34s %6.0f     %5.2f\n", "stress, two runs for each input", 2e6 / input_us,
           2 * case_us / input_us);
    return 2 * case_us / input_us >= 0.8;
}
