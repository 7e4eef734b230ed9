/* A class graded by a Criterion file, beside Criterion's own runner; and what a leak check costs.
 */
#include <stdio.h>

#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

enum {
    CLASS_ROUNDS = 3,
    STUDENTS = 20,
    TESTS = 40,
    OWN_TESTS = 8,
    LEAK_ROUNDS = 10,
    FEW_CASES = 10
};

static const char *write_tests(struct bench *bench)
{
    SCOPED_BUFFER(text);
    buffer_add_text(&text, bench_read(bench, "cases/test_rook.c"));
    buffer_add_text(&text, "TestSuite(more, .init = clear_board);\n");
    for (int i = OWN_TESTS; i < TESTS; i++)
        buffer_printf(&text,
                      "Test(more, number_%d)\n{\n    cr_assert_eq(captures(\"Rd4 p%c%d\"), %d);\n"
                      "    cr_expect_eq(captures(\"Bd5 Bd3 Bc4 Be4\"), 0, \"walled in\");\n}\n",
                      i, "abfgh"[i % 5], 1 + i % 8, 1 + i % 8 == 4);
    return bench_file(bench, "test_rook.c", buffer_text(&text));
}

bool bench_test_code(struct bench *bench)
{
    const char *tests = write_tests(bench);
    bench_write_solutions(bench, "students", STUDENTS, "\n");
    bench_file(bench, "own_runner.sh",
               "gcc -O2 -o \"$1.out\" test_rook.c \"students/$1\" -lcriterion &&\n"
               "\"./$1.out\" --jobs 1 2>/dev/null\n");
    const struct words
        own =
            bench_command(bench,
                          "sh -c 'cd \"$0\" && ls students | xargs -P%u -n1 sh own_runner.sh' '%s'",
                          machine_cores(), bench->folder),
        grade = bench_command(bench, "'%s' grade '%s' --class '%s/students' --no-cache",
                              bench->rookjudge, tests, bench->folder);
    double own_us = 0, grade_us = 0;
    for (int round = 0; round < CLASS_ROUNDS; round++) {
        keep_least(&own_us, bench_time(&own, "", NULL));
        keep_least(&grade_us, bench_time(&grade, "", NULL));
    }
    printf(
        "%d students by %d Criterion tests on %u cores, best of %d rounds (target: at least 5)\n",
        STUDENTS, TESTS, machine_cores(), CLASS_ROUNDS);
    printf("  %-34s %6.2f s   1.00\n", "gcc and Criterion's runner", own_us / 1e6);
    printf("  %-34s %6.2f s  %5.2f times as fast\n", "rookjudge", grade_us / 1e6,
           own_us / grade_us);
    return own_us >= 5 * grade_us;
}

static struct words leak_command(struct bench *bench, bool checks, int blocks, int case_count)
{
    SCOPED_BUFFER(suite);
    buffer_printf(&suite, "function: int count(int n)\nleaks: %s\ncases:\n",
                  checks ? "true" : "false");
    for (int i = 0; i < case_count; i++)
        buffer_printf(&suite, "  - {n: %d, expected: %d}\n", blocks, blocks);
    const char *name =
        arena_printf(&bench->arena, "leaks-%d-%d-%d.yaml", checks, blocks, case_count);
    return bench_command(bench, "'%s' grade '%s' '%s/list.c' -j 1", bench->rookjudge,
                         bench_file(bench, name, buffer_text(&suite)), bench->folder);
}

static bool measure_leak_check(struct bench *bench, int blocks, int more_cases)
{
    struct words commands[4];
    double times_us[4] = {0};
    for (int i = 0; i < 4; i++)
        commands[i] = leak_command(bench, i / 2, blocks, FEW_CASES + i % 2 * more_cases);
    for (int round = 0; round < LEAK_ROUNDS; round++)
        for (int i = 0; i < 4; i++)
            keep_least(&times_us[i], bench_time(&commands[i], "", NULL));
    double plain_us = (times_us[1] - times_us[0]) / more_cases,
           checked_us = (times_us[3] - times_us[2]) / more_cases;
    printf("  %6d blocks  %6.0f us without  %6.0f us with  %5.2f\n", blocks, plain_us, checked_us,
           checked_us / plain_us);
    return checked_us <= 1.5 * plain_us;
}

bool bench_leaks(struct bench *bench)
{
    bench_file(bench, "list.c",
               "int count(int n)\n{\n    void **head = NULL, **next;\n    int freed = 0;\n"
               "    for (; n-- && (next = malloc(16)); head = next)\n        *next = head;\n"
               "    for (; head; head = next, freed++)\n        next = *head, free(head);\n"
               "    return freed;\n}\n");
    machine_keep_to_one_core(true);
    printf("One more case with a leak check, best of %d rounds (target: at most 1.5)\n",
           LEAK_ROUNDS);
    bool is_met = measure_leak_check(bench, 10, 400);
    return measure_leak_check(bench, 100000, 30) && is_met;
}
