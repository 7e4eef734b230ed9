/* A case against its runtime's own start, and a C++ build against one with no precompiled header.
 */
#include <stdio.h>

#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "harness/sandbox/machine.h"
#include "scripts/bench/bench.h"

#define TABLE "solutions/rook/accepted/direction_table"

enum { ROUNDS = 5, STARTS = 10, FEW_FILES = 5, MORE_FILES = 30, SLEEPS = 100 };

static struct words grade(struct bench *bench, const char *path, int case_count,
                          const char *options)
{
    SCOPED_BUFFER(suite);
    buffer_add_text(&suite, "function: " ROOK_PROTOTYPE "\ncases:\n");
    buffer_repeat(&suite, "  - {board: [Rp, ..], expected: 1}\n", (size_t)case_count);
    const char *name = arena_printf(&bench->arena, "%d%s.yaml", case_count, strrchr(path, '.'));
    return bench_command(bench, "'%s' grade '%s' '%s' -j 1 %s", bench->rookjudge,
                         bench_file(bench, name, buffer_text(&suite)), path, options);
}

/* What `many` takes more than `few`, for each of `count`, beside what `unit` takes. */
static bool weigh(const char *label, struct words few, struct words many, int count,
                  struct words unit, double target)
{
    double few_us = 0, many_us = 0, unit_us = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double total_us = 0;
        int starts = 0;
        for (; starts < STARTS && total_us < SECOND_US; starts++)
            total_us += bench_time(&unit, "", NULL);
        keep_least(&unit_us, total_us / starts);
        keep_least(&few_us, bench_time(&few, "", NULL));
        keep_least(&many_us, bench_time(&many, "", NULL));
    }
    double each_us = (many_us - few_us) / count;
    printf("  %-30s %6.1f ms alone, %6.2f ms here  %5.3f (target: at most %g)\n", label,
           unit_us / 1000, each_us / 1000, each_us / unit_us, target);
    return each_us <= target * unit_us;
}

static bool weigh_case(struct bench *bench, const char *label, const char *path,
                       const char *options, struct words start, double target)
{
    int more = target < 1 ? 300 : 15;
    return weigh(label, grade(bench, path, 1, options), grade(bench, path, 1 + more, options), more,
                 start, target);
}

/* They differ, so none is another's build. */
static struct words grade_java_files(struct bench *bench, int count)
{
    struct arena *arena = &bench->arena;
    const char *folder = arena_printf(arena, "java-%d", count);
    folder_make(path_join(arena, bench->folder, folder));
    for (int i = 0; i < count; i++)
        bench_file(bench, arena_printf(arena, "%s/%d.java", folder, i),
                   arena_printf(arena, "%sclass Mark%d {}\n", bench_read(bench, TABLE ".java"), i));
    return bench_command(bench, "'%s' grade '%s' '%s/%s' -j 1 --no-cache", bench->rookjudge,
                         bench_file(bench, "one.yaml",
                                    "function: " ROOK_PROTOTYPE
                                    "\ncases: [{board: [R], expected: 0}]\n"),
                         bench->folder, folder);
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
    struct words edited = grade(bench, bench_file(bench, "edited.cpp", source), 1, "");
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
    printf("One more case, or Java file, on one core, best of %d rounds\n", ROUNDS);
    const struct words java = bench_command(bench, "java -cp '%s' Empty", bench->folder),
                       node = bench_command(bench, "node '%s'", bench_file(bench, "empty.js", ""));
    bool is_met = weigh_case(bench, "Java", TABLE ".java", "", java, 1.3);
    is_met &=
        weigh_case(bench, "Java, --reuse-process", TABLE ".java", "--reuse-process", java, 0.03);
    is_met &= weigh_case(bench, "JavaScript", TABLE ".js", "", node, 1.3);
    is_met &= weigh_case(bench, "JavaScript, --reuse-process", TABLE ".js", "--reuse-process", node,
                         0.03);
    is_met &= weigh_case(bench, "Python", TABLE ".py", "",
                         bench_command(bench, "'%s' '%s'", python, imports), 0.1);
    return weigh_cpp_build(bench) && is_met;
}

/* Grading a file also runs its case, so what the same files take from the cache is taken off. */
bool bench_javac(struct bench *bench)
{
    enum { JAVAC_ROUNDS = 3 };
    const char *source =
        arena_printf(&bench->arena, "import java.util.*;\n%s", bench_read(bench, TABLE ".java"));
    const struct words javac =
        bench_command(bench, "javac '%s'", bench_file(bench, "Rook.java", source));
    struct words commands[4];
    double times_us[4] = {0}, javac_us = 0;
    for (int i = 0; i < 4; i++) {
        commands[i] = grade_java_files(bench, FEW_FILES + i % 2 * MORE_FILES);
        if (i >= 2)
            commands[i].items[--commands[i].count] = NULL;
    }
    machine_keep_to_one_core(true);
    for (int round = 0; round < JAVAC_ROUNDS; round++) {
        keep_least(&javac_us, bench_time(&javac, "", NULL));
        for (int i = 0; i < 4; i++)
            keep_least(&times_us[i], bench_time(&commands[i], "", NULL));
    }
    double each_us = (times_us[1] - times_us[0] - times_us[3] + times_us[2]) / MORE_FILES;
    printf("Compiling one more Java file on one core, best of %d rounds (target: at most 0.15)\n",
           JAVAC_ROUNDS);
    printf("  %-34s %6.0f ms\n  %-34s %6.0f ms  %5.3f\n", "javac", javac_us / 1000, "rookjudge",
           each_us / 1000, each_us / javac_us);
    return each_us <= 0.15 * javac_us;
}

static double sleep_through(struct bench *bench, int case_count)
{
    SCOPED_BUFFER(suite);
    buffer_add_text(&suite, "cases:\n");
    buffer_repeat(&suite, "  - {expected: 1}\n", (size_t)case_count);
    const struct words command = bench_command(
        bench, "sh -c '\"$@\" | grep -q \"TLE  *0/%d \"' sh '%s' grade '%s' '%s'", case_count,
        bench->rookjudge, bench_file(bench, "sleeps.yaml", buffer_text(&suite)),
        bench_file(bench, "sleeps.c",
                   "#include <unistd.h>\nint main(void) { for (;;) sleep(1); }\n"));
    return bench_time(&command, "", NULL);
}

bool bench_sleepers(struct bench *bench)
{
    double in_turn_us = sleep_through(bench, 1) * SLEEPS / machine_cores(),
           all_us = sleep_through(bench, SLEEPS);
    printf("A program that sleeps through %d cases (target: at least 10 times as soon)\n", SLEEPS);
    printf("  %-34s %6.1f s\n  %-34s %6.1f s  %5.1f\n", "one such case for each core in turn",
           in_turn_us / 1e6, "rookjudge", all_us / 1e6, in_turn_us / all_us);
    return in_turn_us >= 10 * all_us;
}
