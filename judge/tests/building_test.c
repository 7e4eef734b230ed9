/* Which files of a submission are built, and with what. plain_run_test.c has the programs that only
 * need to behave as they do in a plain run. */
#include <sys/inotify.h>
#include <unistd.h>

#include "judge/tests/fixtures.h"
#include "judge/tests/problems.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(building);

Test(building, files_in_other_languages_do_not_outvote_the_solution)
{
    samples_need_language(".cpp");
    write_file("suite.yaml", DOUBLING_SUITE);
    write_file("class/ada/lab.c", DOUBLES);
    write_file("class/ada/gen.py", "print(1)\n");
    write_file("class/ada/plot.py", "print(1)\n");
    write_file("class/bob/lab.cpp", DOUBLES);
    write_file("class/bob/util.c", "int one(void) { return 1; }\n");
    write_file("class/cy/lab.c", DOUBLES);
    write_file("class/cy/html/menu.js", "var items = [];\n");
    write_file("class/cy/html/search.js", "var items = [];\n");
    write_file("class/dee/lab.c", DOUBLES);
    write_file("class/dee/venv/pyvenv.cfg", "home = /usr/bin\n");
    write_file("class/dee/venv/lib/a.py", "def twice(n): return 0\n");
    write_file("class/dee/venv/lib/b.py", "def twice(n): return 0\n");
    expect_all_accepted("--class class", 4);
}

Test(building, old_copies_and_drafts_do_no_harm_in_c_and_cpp)
{
    samples_need_language(".cpp");
    write_file("suite.yaml", DOUBLING_SUITE);
    write_file("class/c_copy/lab.c", DOUBLES);
    write_file("class/c_copy/lab - Copy.c", SQUARES);
    write_file("class/cpp_copy/lab.cpp", DOUBLES);
    write_file("class/cpp_copy/lab - Copy.cpp", SQUARES);
    write_file("class/cpp_draft/lab.cpp", DOUBLES);
    write_file("class/cpp_draft/scratch.cpp", "int todo( {\n");
    struct run run = expect_all_accepted("--class class", 3);
    expect_contains(text_at(candidate_named(run, "cpp_copy"), "note"), "lab - Copy.cpp");
}

Test(building, a_backup_folder_does_no_harm_in_java)
{
    samples_need_language(".java");
    write_file("suite.yaml", DOUBLING_SUITE);
    write_file("class/ada/Solution.java", "public class Solution { public " DOUBLES "}\n");
    write_file("class/ada/backup/Solution.java", "public class Solution { public " SQUARES "}\n");
    write_file("class/bob/lab.c", DOUBLES);
    expect_all_accepted("--class class", 2);
}

Test(building, main_outranks_a_shorter_name_and_text_decides_no_link)
{
    samples_need_language(".cpp");
    samples_need_language(".py");
    write_file("suite.yaml", ADDING_SUITE);
    write_file("class/scratch/main.c", "#include <stdio.h>\n" SUM);
    write_file("class/scratch/try.c", "int main(void) { return 0; }\n");
    write_file("class/conditional/add.c", ADD);
    write_file("class/conditional/main.c",
               "#include <stdio.h>\n#ifdef ONE_FILE\n#include \"add.c\"\n#endif\n"
               "int add(int, int);\n" PRINTS_ADD);
    write_file("class/comment/add.cpp", "/* Called from main(). */\n" ADD);
    write_file("class/comment/main.cpp", "#include <stdio.h>\nint add(int, int);\n" PRINTS_ADD);
    write_file("class/guard/calc.py", "def add(a, b): return a + b\n"
                                      "if __name__ == '__main__':\n    assert add(1, 1) == 2\n");
    write_file("class/guard/main.py",
               "from calc import add\nprint(add(*map(int, input().split())))\n");
    expect_all_accepted("--class class", 4);
}

Test(building, a_broken_file_that_nothing_calls_does_no_harm)
{
    const char *unfinished = "#include \"lib.h\"\nint thrice(int n) { return n + ; }\n";
    write_file("suite.yaml", DOUBLING_SUITE);
    write_file("class/ada/lib.h", "int twice(int n);\nint thrice(int n);\n");
    write_file("class/ada/twice.c", "#include \"lib.h\"\n" DOUBLES);
    write_file("class/ada/thrice.c", unfinished);
    write_file("class/bob/twice.c", DOUBLES);
    write_file("class/bob/thrice.c", unfinished);
    expect_all_accepted("--class class", 2);
}

Test(building, the_compiler_decides_conditionals_with_the_suites_flags)
{
    write_file("suite.yaml", DOUBLING_SUITE "prelude: false\ncflags: -DONLINE_JUDGE\n");
    write_file("flag.c", "#ifdef ONLINE_JUDGE\n" DOUBLES "#else\n"
                         "int twice(int n, int debug) { return 2 * n + debug; }\n#endif\n");
    write_file("limit.c", "#include <limits.h>\n#if INT_MAX >= 2147483647\ntypedef int number;\n"
                          "#else\ntypedef long number;\n#endif\n"
                          "number twice(number n) { return 2 * n; }\n");
    expect_all_accepted("flag.c limit.c", 2);
}

Test(building, an_object_file_among_the_suites_sources_is_linked)
{
    write_file("given.c", ADD);
    cr_assert_eq(shell("cc -c given.c && rm given.c").status, 0);
    write_file("suite.yaml", DOUBLING_SUITE "sources: [given.o]\n");
    write_file("class/ada/lab.c", DOUBLES_BY_ADDING);
    write_file("class/bob/lab.c", DOUBLES_BY_ADDING);
    expect_all_accepted("--class class", 2);
}

/* GCC sees that `set` may be unset only when it optimizes. */
Test(building, a_warning_that_only_our_optimizer_finds_is_no_error)
{
    write_file("suite.yaml", "function: int digit(unsigned n, char style)\n"
                             "cflags: -Wall -Wextra -Werror\n"
                             "cases: [{n: 10, style: x, expected: 97}]\n");
    write_file("quiet.c", "int digit(unsigned n, char style) {\n"
                          "    const char *set;\n"
                          "    if (style == 'x') set = \"0123456789abcdef\";\n"
                          "    else if (style == 'X') set = \"0123456789ABCDEF\";\n"
                          "    return set[n % 16];\n"
                          "}\n");
    write_file("unused.c", "int digit(unsigned n, char style) { return 87 + (int)n; }\n");
    expect_verdict(shell("rookjudge grade suite.yaml unused.c --format json"), "CE", "unused");
    if (shell("cc -Wall -Wextra -Werror -c quiet.c").status != 0)
        cr_skip_test("this compiler warns without optimizing");
    expect_all_accepted("quiet.c", 1);
}

/* One file finds the library on the include path, and the other by a path from its own folder. */
static void write_library_users(const char *extension)
{
    write_file("suite.yaml", ADDING_SUITE);
    write_file("lib/mylib/add", "static " ADD);
    write_file("lib/add.h", "static " ADD);
    write_file(format("a%s", extension), "#include <stdio.h>\n#include <mylib/add>\n" PRINTS_ADD);
    write_file(format("solutions/b%s", extension),
               "#include <stdio.h>\n#include \"../lib/add.h\"\n" PRINTS_ADD);
}

Test(building, include_opens_a_library_to_c)
{
    write_library_users(".c");
    expect_all_accepted("a.c solutions/b.c --include lib", 2);
}

Test(building, include_opens_a_library_to_cpp)
{
    samples_need_language(".cpp");
    write_library_users(".cpp");
    expect_all_accepted("a.cpp solutions/b.cpp --include lib", 2);
}

Test(building, a_changed_library_is_compiled_again)
{
    write_library_users(".c");
    expect_all_accepted("a.c --include lib", 1);
    write_file("lib/mylib/add", "static int add(int a, int b) { return a - b; }\n");
    expect_verdict(shell("rookjudge grade suite.yaml a.c --include lib --format json"), "WA", "");
}

Test(building, a_missing_header_gets_a_hint_in_c)
{
    write_library_users(".c");
    expect_failure_with_hint("a.c", "--include");
    expect_failure_with_hint("solutions/b.c", "--include");
}

Test(building, a_missing_header_gets_a_hint_in_cpp)
{
    samples_need_language(".cpp");
    write_library_users(".cpp");
    expect_failure_with_hint("a.cpp", "--include");
    expect_failure_with_hint("solutions/b.cpp", "--include");
}

/* A confined compiler cannot write a log, but the kernel reports each time that it opens a file. */
static size_t compilations_for(const char *arguments)
{
    write_file(".marks/mark", "");
    write_file("tools/bin/counted-cc",
               format("#!/bin/sh\ncase \" $* \" in *' -'[cE]' '*) : <'%s/.marks/mark';; esac\n"
                      "exec gcc \"$@\"\n",
                      test_folder()));
    cr_assert_eq(shell("chmod +x tools/bin/counted-cc").status, 0);
    setenv("CC", format("%s/tools/bin/counted-cc", test_folder()), 1);
    int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    cr_assert_geq(inotify_add_watch(watch, ".marks/mark", IN_OPEN | IN_CLOSE), 0);
    expect_all_accepted(format("%s --jobs 1 --no-cache --include .marks", arguments), 1);
    size_t count = 0;
    for (struct inotify_event event; read(watch, &event, sizeof event) > 0;)
        count += (event.mask & IN_OPEN) != 0;
    close(watch);
    return count;
}

Test(building, each_file_of_a_library_is_compiled_once)
{
    enum { FILES = 12, FUNCTIONS = 5 };
    const char *groups = "groups:\n", *cases = "cases:\n", *header = "";
    for (int i = 0; i < FILES; i++) {
        header = format("%sint step%d(int n);\n", header, i);
        write_file(format("lib/step%d.c", i),
                   format("#include \"lib.h\"\nint step%d(int n) { return %s + 1; }\n", i,
                          i + 1 < FILES ? format("step%d(n)", i + 1) : "n"));
        if (i >= FUNCTIONS)
            continue;
        groups = format("%s  g%d: {function: 'int step%d(int n)'}\n", groups, i, i);
        cases = format("%s  - {group: g%d, n: 0, expected: %d}\n", cases, i, FILES - i);
    }
    write_file("lib/lib.h", header);
    write_file("suite.yaml", format("%s%s", groups, cases));
    cr_expect_eq(compilations_for("--submission lib"), FILES);
}

Test(building, the_common_habits_compile_at_the_first_attempt)
{
    write_file("suite.yaml", DOUBLING_SUITE);
    write_file("own.c", "typedef enum { false, true } bool;\r\n"
                        "struct TreeNode { int val; UT_hash_handle hh; };\r\n"
                        "int max(int a, int b) { return fmax(a, b); }\r\n"
                        "static int twice(int n) { return\xc2\xa0 max(2 * n, later()); }\r\n"
                        "int later() { return ((struct ListNode){0}).val; }\r\nint main() {}\r\n");
    cr_expect_eq(compilations_for("own.c"), 1);
}
