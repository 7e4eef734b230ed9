/* Closing the holes in the rook's published examples. */
#include <stdio.h>

#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

enum { FILES = 50, ROUNDS = 3 };

bool bench_audit(struct bench *bench)
{
    const char *script = bench_file(
        bench, "audit.sh",
        "sed -e '/^random:/d' -e \"s|\\.\\./solutions|$PWD/solutions|\" cases/rook.yaml |\n"
        "    awk '/- name:/ && ++count > 3 { exit } { print }' >\"$2/three.yaml\"\n"
        "\"$1\" audit \"$2/three.yaml\" --save --no-cache | grep -q 'closing every hole'\n");
    const struct words ours =
        bench_command(bench, "sh '%s' '%s' '%s'", script, bench->rookjudge, bench->folder);
    const struct words plain = bench_command(
        bench, "sh -c 'seq %d | xargs -P %u -I {} gcc -O2 -o \"$1/{}\" \"$0\"' '%s' '%s'", FILES,
        machine_cores(), bench_rook_program_source(bench), bench->folder);
    double plain_us = 0, ours_us = 0;
    for (int round = 0; round < ROUNDS; round++) {
        keep_least(&plain_us, bench_time(&plain, "", NULL));
        keep_least(&ours_us, bench_time(&ours, "", NULL));
    }
    printf("From the rook's three examples to no holes, best of %d rounds (target: at most 2)\n",
           ROUNDS);
    printf("  %-34s %6.2f s\n  %-34s %6.2f s  %5.2f\n", "gcc -O2 on 50 files", plain_us / 1e6,
           "rookjudge audit --save", ours_us / 1e6, ours_us / plain_us);
    return ours_us <= 2 * plain_us;
}
