/* Projects that bring a Makefile: one more case, and a whole class beside running make for each. */
#include <stdio.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

enum { ROUNDS = 10, FEW_CASES = 10, MORE_CASES = 200, CLASS_ROUNDS = 2, STUDENTS = 100 };

#define MAKEFILE "CFLAGS = -O2\nrook: main.o mark.o\n\t$(CC) -o $@ $^\n"

/* Each has a constant of its own, so no two share a build. */
static void write_project(struct bench *bench, const char *folder, int mark)
{
    struct arena *arena = &bench->arena;
    folder_make(path_join(arena, bench->folder, folder));
    bench_file(bench, path_join(arena, folder, "Makefile"), MAKEFILE);
    bench_file(bench, path_join(arena, folder, "main.c"),
               bench_read(bench, bench_rook_program_source(bench)));
    bench_file(bench, path_join(arena, folder, "mark.c"),
               arena_printf(arena, "int mark = %d;\n", mark));
}

static const char *write_suite(struct bench *bench, int case_count)
{
    SCOPED_BUFFER(suite);
    SCOPED_BUFFER(board);
    buffer_add_replacing(&board, bytes_of(ROOK_BOARD), "\n", "\\n");
    buffer_add_text(&suite, "build: make\nrun: ./rook\ncases:\n");
    for (int i = 0; i < case_count; i++)
        buffer_printf(&suite, "  - {input: \"%s\", expected: 3}\n", buffer_text(&board));
    return bench_file(bench, arena_printf(&bench->arena, "project-%d.yaml", case_count),
                      buffer_text(&suite));
}

static bool measure_case(struct bench *bench)
{
    struct words plain = bench_command(bench, "'%s'", bench_rook_program(bench)), grades[2];
    double plain_us = 0, grades_us[2] = {0};
    write_project(bench, "project", 0);
    for (int more = 0; more < 2; more++)
        grades[more] =
            bench_command(bench, "'%s' grade '%s' --submission '%s/project' -j 1", bench->rookjudge,
                          write_suite(bench, FEW_CASES + more * MORE_CASES), bench->folder);
    machine_keep_to_one_core(true);
    for (int round = 0; round < ROUNDS; round++) {
        double total_us = 0;
        for (int i = 0; i < MORE_CASES; i++)
            total_us += bench_time(&plain, ROOK_BOARD, NULL);
        keep_least(&plain_us, total_us / MORE_CASES);
        for (int more = 0; more < 2; more++)
            keep_least(&grades_us[more], bench_time(&grades[more], "", NULL));
    }
    machine_keep_to_one_core(false);
    double case_us = (grades_us[1] - grades_us[0]) / MORE_CASES;
    printf("One more case of a project on one core, best of %d rounds (target: at most 3)\n",
           ROUNDS);
    printf("  %-34s %6.0f us  %5.2f plain starts\n", "rookjudge", case_us, case_us / plain_us);
    return case_us <= 3 * plain_us;
}

static bool measure_class(struct bench *bench)
{
    for (int i = 0; i < STUDENTS; i++)
        write_project(bench, arena_printf(&bench->arena, "projects/student%d", i), i);
    const struct words
        copy = bench_command(bench, "sh -c 'cd \"$0\" && rm -rf made && cp -r projects made' '%s'",
                             bench->folder),
        make = bench_command(
            bench, "sh -c 'cd \"$0\"/made && ls | MAKEFLAGS= xargs -P%u -n1 make -s -C' '%s'",
            machine_cores(), bench->folder),
        grade = bench_command(bench, "'%s' grade '%s' --class '%s/projects' --no-cache",
                              bench->rookjudge, write_suite(bench, FEW_CASES), bench->folder);
    double make_us = 0, grade_us = 0;
    for (int round = 0; round < CLASS_ROUNDS; round++) {
        bench_time(&copy, "", NULL);
        keep_least(&make_us, bench_time(&make, "", NULL));
        keep_least(&grade_us, bench_time(&grade, "", NULL));
    }
    printf("%d projects by %d cases on %u cores, best of %d rounds (target: at most 1.3)\n",
           STUDENTS, FEW_CASES, machine_cores(), CLASS_ROUNDS);
    printf("  %-34s %6.1f s   1.00\n", "make in each", make_us / 1e6);
    printf("  %-34s %6.1f s  %5.2f\n", "rookjudge", grade_us / 1e6, grade_us / make_us);
    return grade_us <= 1.3 * make_us;
}

bool bench_projects(struct bench *bench)
{
    bool is_met = measure_case(bench);
    return measure_class(bench) && is_met;
}
