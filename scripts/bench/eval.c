/* Scoring generated code. */
#include <stdio.h>

#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

enum { SAMPLES = 1000, ROUNDS = 3 };

/* As JSON strings have them. Many prompts import typing, as this one does. */
#define PROMPT "from typing import List\\n\\ndef total(numbers: List[int]) -> int:\\n"
#define BODY "    return sum(numbers) + %d * 0\\n"
#define TESTS "def check(f):\\n    assert f([]) == 0\\n    assert f([1, 2]) == 3\\n"

bool bench_eval(struct bench *bench)
{
    SCOPED_BUFFER(samples);
    SCOPED_BUFFER(paths);
    for (int i = 0; i < SAMPLES; i++) {
        SCOPED_BUFFER(program);
        const char *whole = arena_printf(&bench->arena, PROMPT BODY TESTS "check(total)\\n", i);
        buffer_add_replacing(&program, bytes_of(whole), "\\n", "\n");
        buffer_printf(&paths, "%s\n",
                      bench_file(bench, arena_printf(&bench->arena, "%d.py", i), program.data));
        buffer_printf(&samples, "{\"task_id\": \"t\", \"completion\": \"" BODY "\"}\n", i);
    }
    const struct words plain =
        bench_command(bench, "xargs -a '%s' -d '\\n' -n 1 -P %u /usr/bin/python3",
                      bench_file(bench, "paths", paths.data), machine_cores());
    const struct words ours = bench_command(
        bench,
        "sh -c '\"$@\" | grep -q \": %d AC$\"' sh '%s' eval '%s' '%s' --compiler "
        "python=/usr/bin/python3",
        SAMPLES, bench->rookjudge,
        bench_file(bench, "problems.jsonl",
                   "{\"task_id\": \"t\", \"entry_point\": \"total\", \"prompt\": \"" PROMPT
                   "\", \"test\": \"" TESTS "\"}\n"),
        bench_file(bench, "samples.jsonl", samples.data));
    double plain_us = 0, ours_us = 0;
    for (int round = 0; round < ROUNDS; round++) {
        keep_least(&plain_us, bench_time(&plain, "", NULL));
        keep_least(&ours_us, bench_time(&ours, "", NULL));
    }
    printf("%d distinct Python samples, best of %d rounds (target: at least 3 times as fast)\n",
           SAMPLES, ROUNDS);
    printf("  %-34s %6.2f s\n  %-34s %6.2f s  %5.1f\n", "python3 under xargs, with no sandbox",
           plain_us / 1e6, "rookjudge", ours_us / 1e6, plain_us / ours_us);
    return plain_us >= 3 * ours_us;
}
