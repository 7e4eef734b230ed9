/* What one more case costs on one core, in plain starts: the time to spawn the same solution as an
 * ordinary dynamically linked program with no sandbox, feed it, and wait for it. */
#include <stdio.h>

#include "harness/base/path.h"
#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

enum { ROUNDS = 25, FEW_CASES = 10, MORE_CASES = 400, WRAPPED_STARTS = 10 };

struct contender {
    const char *label;
    struct words command;
    struct words baseline; /* for rookjudge: the same with MORE_CASES fewer */
    int starts;
    double command_us, baseline_us;
};

static struct words grade_command(struct bench *bench, bool as_function, int case_count)
{
    SCOPED_BUFFER(suite);
    SCOPED_BUFFER(board);
    buffer_add_replacing(&board, bytes_of(ROOK_BOARD), "\n", "\\n");
    buffer_printf(&suite, "%scases:\n", as_function ? "function: " ROOK_PROTOTYPE "\n" : "");
    for (int i = 0; i < case_count; i++)
        buffer_printf(&suite, "  - {%s: \"%s\", expected: 3}\n", as_function ? "board" : "input",
                      buffer_text(&board));
    const char *name = arena_printf(&bench->arena, "cost-%d-%d.yaml", as_function, case_count);
    return bench_command(bench, "'%s' grade '%s' '%s' -j 1", bench->rookjudge,
                         bench_file(bench, name, buffer_text(&suite)),
                         as_function ? ROOK_SOLUTION : bench_rook_program_source(bench));
}

static struct contender grader(struct bench *bench, const char *label, bool as_function)
{
    return (struct contender){label,
                              grade_command(bench, as_function, FEW_CASES + MORE_CASES),
                              grade_command(bench, as_function, FEW_CASES),
                              1,
                              0,
                              0};
}

static void run_round(struct contender *contender)
{
    double total_us = 0;
    for (int i = 0; i < contender->starts; i++)
        total_us += bench_time(&contender->command, ROOK_BOARD, NULL);
    keep_least(&contender->command_us, total_us);
    if (contender->baseline.count)
        keep_least(&contender->baseline_us, bench_time(&contender->baseline, "", NULL));
}

static double each_us(const struct contender *contender)
{
    return (contender->command_us - contender->baseline_us) /
           (contender->baseline.count ? MORE_CASES : contender->starts);
}

bool bench_case_cost(struct bench *bench)
{
    const char *program = bench_rook_program(bench);
    struct contender contenders[] = {
        {"plain start, no sandbox", bench_command(bench, "'%s'", program), {0}, MORE_CASES, 0, 0},
        grader(bench, "rookjudge, a function", true),
        grader(bench, "rookjudge, a program", false),
        {"bubblewrap, timeout and prlimit",
         bench_command(
             bench,
             "timeout 2 prlimit --cpu=1 --as=268435456 bwrap --unshare-all --die-with-parent "
             "--ro-bind /usr /usr --ro-bind /lib /lib --ro-bind-try /lib64 /lib64 --proc /proc "
             "--dev /dev --tmpfs /tmp --ro-bind '%s' /solution /solution",
             program),
         {0},
         WRAPPED_STARTS,
         0,
         0},
    };
    size_t count = COUNT_OF(contenders) - !bench_has_bubblewrap(bench);
    machine_keep_to_one_core(true);
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            run_round(&contenders[i]);
    printf("One more case on one core, best of %d interleaved rounds (target: at most 0.7)\n",
           ROUNDS);
    for (size_t i = 0; i < count; i++)
        printf("  %-34s %6.0f us  %5.2f plain starts\n", contenders[i].label,
               each_us(&contenders[i]), each_us(&contenders[i]) / each_us(&contenders[0]));
    if (count < COUNT_OF(contenders))
        puts("  bubblewrap cannot make its namespaces here");
    return each_us(&contenders[1]) <= 0.7 * each_us(&contenders[0]);
}
