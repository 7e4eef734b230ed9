/* A typical job, compiling included and with a cold cache, against the shell loops that it
 * replaces. */
#include <stdio.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

enum { SOLUTIONS = 20, CASES = 100, ROUNDS = 11, SLOW_ROUNDS = 3 };

struct contender {
    const char *label;
    const char *line; /* of sh */
    int rounds;
    double best_us;
};

static const char *loop(struct bench *bench, const char *before, const char *wrapper)
{
    return arena_printf(
        &bench->arena,
        "ls '%s'/programs/*.c | %s xargs -d '\\n' -n 1 -P %u --process-slot-var SLOT "
        "scripts/bench/loop.sh %s '%s/pairs'",
        bench->folder, before, before[0] ? 1 : machine_cores(), wrapper, bench->folder);
}

static const char *grade(struct bench *bench, const char *before, const char *suite,
                         const char *folder)
{
    return arena_printf(
        &bench->arena, "XDG_CACHE_HOME='%s/cold' exec %s '%s' grade '%s/%s' '%s/%s'", bench->folder,
        before, bench->rookjudge, bench->folder, suite, bench->folder, folder);
}

bool bench_job(struct bench *bench)
{
    struct arena *arena = &bench->arena;
    bench_write_cases(bench, CASES, true);
    bench_write_solutions(bench, "functions", SOLUTIONS, "");
    bench_write_solutions(bench, "programs", SOLUTIONS, bench_read(bench, ROOK_MAIN));
    const char *on_one_core =
        "taskset -c \"$(sed -n 's/^Cpus_allowed_list:\\s*\\([0-9]*\\).*/\\1/p' "
        "/proc/self/status)\"";
    enum { LOOP, FUNCTIONS, PROGRAMS, ONE_CORE, LOOP_ON_ONE_CORE };
    struct contender contenders[] = {
        [LOOP] = {"shell loop, no sandbox", loop(bench, "", "none"), ROUNDS, 0},
        [FUNCTIONS] = {"rookjudge, functions", grade(bench, "", "functions.yaml", "functions"),
                       ROUNDS, 0},
        [PROGRAMS] = {"rookjudge, programs", grade(bench, "", "pairs", "programs"), ROUNDS, 0},
        [ONE_CORE] = {"rookjudge, functions, one core",
                      grade(bench, on_one_core, "functions.yaml", "functions"), ROUNDS, 0},
        [LOOP_ON_ONE_CORE] = {"shell loop, one core", loop(bench, on_one_core, "none"), SLOW_ROUNDS,
                              0},
        {"shell loop with bubblewrap", loop(bench, "", "bubblewrap"),
         bench_has_bubblewrap(bench) ? SLOW_ROUNDS : 0, 0},
        {"shell loop with isolate", loop(bench, "", "isolate"),
         path_find_program(arena, "isolate") ? SLOW_ROUNDS : 0, 0},
    };
    for (int round = 0; round < ROUNDS; round++) {
        for (struct contender *each = contenders; each < contenders + COUNT_OF(contenders);
             each++) {
            const char *words[] = {"/bin/sh", "-c", each->line, NULL};
            folder_remove(path_join(arena, bench->folder, "cold"));
            if (round < each->rounds)
                keep_least(&each->best_us, bench_time(&(struct words){words, 3}, "", NULL));
        }
    }
    printf(
        "%d solutions by %d cases on %u cores, with compiling and a cold cache, best of %d rounds\n"
        "(targets: functions 4.5 and programs 3 times as fast as the loop)\n",
        SOLUTIONS, CASES, machine_cores(), ROUNDS);
    for (const struct contender *each = contenders; each < contenders + COUNT_OF(contenders);
         each++)
        if (each->rounds)
            printf("  %-34s %6.2f s   %5.2f times as fast\n", each->label, each->best_us / 1e6,
                   contenders[LOOP].best_us / each->best_us);
        else
            printf("  %-34s not available here\n", each->label);
    double gain = contenders[ONE_CORE].best_us / contenders[FUNCTIONS].best_us;
    printf("  %u cores against one: %.2f times as fast (target for two: 1.8); the loop, %.2f\n",
           machine_cores(), gain, contenders[LOOP_ON_ONE_CORE].best_us / contenders[LOOP].best_us);
    return contenders[LOOP].best_us >= 4.5 * contenders[FUNCTIONS].best_us &&
           contenders[LOOP].best_us >= 3 * contenders[PROGRAMS].best_us && gain >= 1.8;
}

bool bench_warm_start(struct bench *bench)
{
    enum { WARM_ROUNDS = 50, PLAIN_STARTS = 40 };
    bench_write_cases(bench, 3, false);
    struct words plain = bench_command(bench, "'%s'", bench_rook_program(bench));
    struct words graded = bench_command(bench, "'%s' grade '%s/functions.yaml' " ROOK_SOLUTION,
                                        bench->rookjudge, bench->folder);
    double plain_us = 0, graded_us = 0;
    for (int round = 0; round < WARM_ROUNDS; round++) {
        double total_us = 0;
        machine_keep_to_one_core(true); /* a plain start is quickest so */
        for (int i = 0; i < PLAIN_STARTS; i++)
            total_us += bench_time(&plain, ROOK_BOARD, NULL);
        machine_keep_to_one_core(false);
        keep_least(&plain_us, total_us / PLAIN_STARTS);
        keep_least(&graded_us, bench_time(&graded, "", NULL));
    }
    printf("One solution on three cases with a warm cache, best of %d rounds (target: at most 40)\n"
           "  %-34s %6.1f ms  %5.1f plain starts\n",
           WARM_ROUNDS, "rookjudge", graded_us / 1e3, graded_us / plain_us);
    return graded_us <= 40 * plain_us;
}
