/* How Java, JavaScript and Python find a submission's files. plain_run_test.c has the programs that
 * only need to behave as they do in a plain run. */
#include "judge/tests/host.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(runtimes);

#define GRADE_CLASS "rookjudge grade suite.yaml --class class --format json"

static void write_class(const char *extension)
{
    samples_need_language(extension);
    write_file("suite.yaml", "function: int f(void)\ncases: [{expected: 7}]\n");
    write_file("class/zed.c", "int f(void) { return 7; }\n");
}

Test(runtimes, an_entry_that_lacks_the_function_gives_way_to_the_next)
{
    write_class(".py");
    samples_need_language(".js");
    samples_need_language(".java");
    write_file("class/ada/main.py", "def g():\n    f = 0\n");
    write_file("class/ada/work.py", "def f(): return 7\n");
    write_file("class/bob/main.js", "/*\nfunction f() {}\n*/\n");
    write_file("class/bob/work.js", "function f() { return 7; }\n");
    write_file("class/cy/Main.java", "class Main { int f = 0; }\n");
    write_file("class/cy/Work.java", "class Work { int f() { return 7; } }\n");
    struct run run = shell(GRADE_CLASS);
    expect_candidate(run, "ada", "AC", "");
    expect_candidate(run, "bob", "AC", "");
    expect_candidate(run, "cy", "AC", "");
}

Test(runtimes, a_java_backup_neither_harms_nor_hides_an_error)
{
    write_class(".java");
    const char *solution = "public class Solution { int f() { return Seven.N; } }\n";
    write_file("class/ada/Solution.java", solution);
    write_file("class/ada/Seven.java", "class Seven { static int N = 7; }\n");
    write_file("class/ada/backup/Solution.java",
               "public class Solution { int f() { return 0; } }\n");
    write_file("class/bob/Solution.java", solution);
    write_file("class/bob/Seven.java", "class Seven {\n  static int N = 7\n}\n");
    write_file("class/bob/backup/Seven.java", "class Seven { static int N = 7; }\n");
    struct run run = shell(GRADE_CLASS);
    expect_candidate(run, "ada", "AC", "");
    expect_candidate(run, "bob", "CE", "Seven.java:2");
}

Test(runtimes, building_runs_none_of_a_submissions_python)
{
    write_class(".py");
    write_file("class/ada/solution.py", "def f(): return 7\n");
    write_file("class/ada/ast.py", "raise SystemExit(1)\n");
    write_file("class/ada/struct.py", "raise SystemExit(1)\n");
    expect_candidate(shell(GRADE_CLASS), "ada", "AC", "");
}

Test(runtimes, a_broken_package_json_is_no_fault_of_the_grader)
{
    write_class(".js");
    write_file("class/ada/solution.cjs", "function f() { return 7; }\n");
    write_file("class/ada/package.json", "{\n");
    cr_expect_str_neq(text_at(candidate_named(shell(GRADE_CLASS), "ada"), "verdict"), "JE");
}

/* Returns the verdict, with a library in which `seven` is this number. */
static const char *verdict_with_library(const char *file, int seven)
{
    write_file(
        "lib/numbers/Seven.java",
        format("package numbers;\npublic class Seven { public static int N = %d; }\n", seven));
    write_file("lib/seven.js", format("module.exports = %d;\n", seven));
    write_file("lib/seven.py", format("N = %d\n", seven));
    struct run run = shell("rookjudge grade suite.yaml %s --include lib --format json", file);
    return text_at(candidate_named(run, NULL), "verdict");
}

static void expect_library_to_be_read(const char *file, const char *text)
{
    write_class(strrchr(file, '.'));
    write_file(file, text);
    cr_expect_str_eq(verdict_with_library(file, 7), "AC");
    cr_expect_str_eq(verdict_with_library(file, 77), "WA");
}

Test(runtimes, java_reads_a_library_as_it_is_now)
{
    expect_library_to_be_read("own.java",
                              "class Solution { int f() { return numbers.Seven.N; } }\n");
}

Test(runtimes, javascript_reads_a_library_as_it_is_now)
{
    expect_library_to_be_read("own.js", "const f = () => require('seven');\n");
}

Test(runtimes, python_reads_a_library_as_it_is_now)
{
    expect_library_to_be_read("own.py", "import seven\ndef f(): return seven.N\n");
}
