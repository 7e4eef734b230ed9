/* A case against its runtime's own start, and a C++ build against one with no precompiled header.
 */
#include <stdio.h>

#include "harness/base/text.h"
#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

#define TABLE "solutions/rook/accepted/direction_table"

enum { ROUNDS = 5, MORE_CASES = 15 };

static struct words grade(struct bench *bench, const char *path, int case_count)
{
    SCOPED_BUFFER(suite);
    buffer_add_text(&suite, "function: " ROOK_PROTOTYPE "\ncases:\n");
    buffer_repeat(&suite, "  - {board: [Rp, ..], expected: 1}\n", (size_t)case_count);
    const char *name = arena_printf(&bench->arena, "%d%s.yaml", case_count, strrchr(path, '.'));
    return bench_command(bench, "'%s' grade '%s' '%s' -j 1", bench->rookjudge,
                         bench_file(bench, name, buffer_text(&suite)), path);
}

static bool weigh_case(struct bench *bench, const char *label, const char *path, struct words start)
{
    struct words few = grade(bench, path, 1), many = grade(bench, path, 1 + MORE_CASES);
    double few_us = 0, many_us = 0, start_us = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double total_us = 0;
        for (int i = 0; i < MORE_CASES; i++)
            total_us += bench_time(&start, "", NULL);
        keep_least(&start_us, total_us);
        keep_least(&few_us, bench_time(&few, "", NULL));
        keep_least(&many_us, bench_time(&many, "", NULL));
    }
    double ratio = (many_us - few_us) / start_us;
    printf("  %-12s starts in %5.1f ms, a case takes %5.1f ms  %5.2f\n", label,
           start_us / MORE_CASES / 1000, (many_us - few_us) / MORE_CASES / 1000, ratio);
    return ratio <= 1.3;
}

static bool weigh_cpp_build(struct bench *bench)
{
    const char *source = bench_read(bench, TABLE ".cpp");
    const char *whole = arena_printf(&bench->arena,
                                     "#include <bits/stdc++.h>\nusing namespace std;\n%s"
                                     "int main(int n, char **) { vector<vector<char>> b(n); return "
                                     "Solution().numRookCaptures(b); }\n",
                                     source);
    struct words plain = bench_command(bench, "g++ -std=gnu++20 -O2 -o '%s/whole' '%s'",
                                       bench->folder, bench_file(bench, "whole.cpp", whole));
    struct words edited = grade(bench, bench_file(bench, "edited.cpp", source), 1);
    double plain_us = 0, edited_us = 0;
    for (int round = 0; round < ROUNDS; round++) {
        edited.items[3] =
            bench_file(bench, arena_printf(&bench->arena, "edit_%d.cpp", round), source);
        keep_least(&plain_us, bench_time(&plain, "", NULL));
        keep_least(&edited_us, bench_time(&edited, "", NULL));
    }
    printf("A C++ function, best of %d rounds (target: at least 3 times as fast)\n", ROUNDS);
    printf("  %-34s %6.0f ms\n  %-34s %6.0f ms  %5.2f\n", "g++ with <bits/stdc++.h>",
           plain_us / 1000, "rookjudge, saved to verdict", edited_us / 1000, plain_us / edited_us);
    return plain_us >= 3 * edited_us;
}

bool bench_languages(struct bench *bench)
{
    SCOPED_BUFFER(real_python); /* a shim would add its own start */
    struct words ask = bench_command(bench, "python3 -c 'import sys; print(sys.executable)'");
    bench_time(&ask, "", &real_python);
    const char *python = arena_text(&bench->arena, text_trim(buffer_bytes(&real_python)));
    struct words javac =
        bench_command(bench, "javac '%s'",
                      bench_file(bench, "Empty.java",
                                 "class Empty { public static void main(String[] words) {} }\n"));
    bench_time(&javac, "", NULL);
    const char *imports =
        bench_file(bench, "imports.py",
                   "import bisect, collections, copy, functools, heapq, itertools, math, "
                   "operator\nimport random, re, string, typing\n");
    /* These slow a runtime's own start, and a case does not get them. */
    unsetenv("NODE_EXTRA_CA_CERTS");
    unsetenv("NODE_OPTIONS");
    unsetenv("JAVA_TOOL_OPTIONS");
    machine_keep_to_one_core(true);
    printf("One more case on one core, in starts of its runtime, best of %d rounds (target: at "
           "most 1.3)\n",
           ROUNDS);
    bool is_met = weigh_case(bench, "Java", TABLE ".java",
                             bench_command(bench, "java -cp '%s' Empty", bench->folder));
    is_met &= weigh_case(bench, "JavaScript", TABLE ".js",
                         bench_command(bench, "node '%s'", bench_file(bench, "empty.js", "")));
    is_met &= weigh_case(bench, "Python", TABLE ".py",
                         bench_command(bench, "'%s' '%s'", python, imports));
    return weigh_cpp_build(bench) && is_met;
}
