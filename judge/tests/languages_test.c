/* C++, Java, JavaScript and Python. Each test skips where its toolchain is missing. */
#include "judge/tests/host.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(languages);

/* The rook suite as it is, with its 100 ms, and then each command that runs candidates. */
static void expect_commands_to_work(const char *extension)
{
    const char *own = format("direction_table%s", extension);
    shell("mkdir -p class/ada && cp $PROJECT/solutions/rook/accepted/direction_table.* . && cp %s "
          "class/ada",
          own);
    struct run run = shell("rookjudge compare $PROJECT/cases/rook.yaml %s direction_table.c --case "
                           "'corner*' --budget 0.1 --format json",
                           own);
    expect_candidate(run, own, "AC", "");
    json_t *timing = json_object_get(candidate_named(run, own), "timing");
    cr_expect_str_eq(text_at(timing, "method"), "batches");
    cr_expect_gt(number_at(timing, "ns"), 0);
    expect_verdict(shell("rookjudge grade $PROJECT/cases/rook.yaml --class class --case 'walled*' "
                         "--format json"),
                   "AC", "");
    shell("sed \"s/['\\\"]B['\\\"]/'b'/; s/['\\\"]p['\\\"]/'B'/\" %s >wrong%s", own, extension);
    run = shell(
        "rookjudge stress $PROJECT/cases/rook.yaml wrong%s --seed 1 --budget 2s --format json",
        extension);
    expect_verdict(run, "WA", "");
}

#define TEST_LANGUAGE(name, extension)                                \
    Test(languages, name##_gets_true_verdicts)                        \
    {                                                                 \
        samples_need_language(extension);                             \
        samples_expect_verdicts_in("languages", extension, "");       \
        samples_expect_verdicts_in("languages_nodes", extension, ""); \
    }                                                                 \
    Test(languages, name##_works_with_each_command)                   \
    {                                                                 \
        samples_need_language(extension);                             \
        expect_commands_to_work(extension);                           \
    }

TEST_LANGUAGE(cpp, ".cpp")
TEST_LANGUAGE(java, ".java")
TEST_LANGUAGE(javascript, ".js")
TEST_LANGUAGE(python, ".py")

static void expect_project_to_pass(const char *entry, const char *entry_text, const char *helper,
                                   const char *helper_text)
{
    samples_need_language(strrchr(entry, '.'));
    write_file("suite.yaml", "cases: [{expected: 7}]\n");
    write_file(format("class/ada/%s", entry), entry_text);
    write_file(format("class/ada/%s", helper), helper_text);
    write_file("class/bob.c", "int main(void) { puts(\"7\"); }\n");
    expect_candidate(shell("rookjudge grade suite.yaml --class class --format json"), "ada", "AC",
                     "");
}

Test(languages, a_cpp_project_is_linked)
{
    expect_project_to_pass(
        "main.cpp", "#include <cstdio>\nint seven();\nint main() { printf(\"%d\", seven()); }\n",
        "lib/seven.cpp", "int seven() { return 7; }\n");
}

Test(languages, a_java_project_keeps_its_packages)
{
    expect_project_to_pass(
        "src/app/Main.java",
        "package app;\nimport static app.lib.Seven.get;\nclass Main { public static void "
        "main(String[] w) { System.out.print(get()); } }\n",
        "src/app/lib/Seven.java",
        "package app.lib;\npublic class Seven { public static int get() { return 7; } }\n");
}

Test(languages, a_javascript_project_imports_its_modules)
{
    expect_project_to_pass("main.js", "import {seven} from './lib/util.js';\nconsole.log(seven);\n",
                           "lib/util.js", "export const seven = 7;\n");
}

Test(languages, a_python_project_imports_its_packages)
{
    expect_project_to_pass("main.py", "from lib.util import seven\nprint(seven)\n", "lib/util.py",
                           "seven = 7\n");
}

static const char seven[] = "function: int f(void)\ncases: [{expected: 7}]\n";

Test(languages, doctor_names_what_is_missing_and_is_still_ready)
{
    struct run run = shell(ONLY_C "rookjudge doctor");
    cr_expect_eq(run.status, 0);
    expect_contains(run.out, "default-jdk-headless");
    expect_contains(run.out, "Ready to grade");
}

Test(languages, a_cached_cpp_build_needs_no_precompiled_header)
{
    samples_need_language(".cpp");
    write_file("suite.yaml", seven);
    write_file("own.cpp", "int f() { return vector<int>(7).size(); }\n");
    setenv("XDG_CACHE_HOME", format("%s/own-cache", test_folder()), 1);
    const char *grade_it = "rookjudge grade suite.yaml own.cpp --format json";
    expect_verdict(shell("%s", grade_it), "AC", "");
    cr_assert_eq(shell("rm -r own-cache/rookjudge/x").status, 0);
    expect_verdict(shell("%s", grade_it), "AC", "");
    cr_expect_neq(access("own-cache/rookjudge/x", F_OK), 0);
}

Test(languages, sanitize_covers_cpp)
{
    samples_need_language(".cpp");
    write_file("suite.yaml", seven);
    write_file("own.cpp", "int f() {\n  vector<int> v(2);\n  return v[2] * 0 + v[3];\n}\n");
    expect_verdict(shell("rookjudge grade suite.yaml own.cpp --sanitize --no-cache --format json"),
                   "RE", "own.cpp:3");
}

Test(languages, a_missing_toolchain_is_no_grade_and_names_its_package)
{
    write_file("own.java", "class Solution { int f() { return 7; } }\n");
    struct run run = grade(seven, "int f(void) { return 7; }\n", "own.java --compiler java=absent");
    expect_candidate(run, "solution.c", "AC", "");
    expect_candidate(run, "own.java", "JE", "default-jdk-headless");
    cr_expect_eq(run.status, 3);
}

Test(languages, a_package_that_leetcode_supplies_is_used_or_named)
{
    samples_need_language(".py");
    samples_need_language(".js");
    write_file("suite.yaml", seven);
    write_file("all/a.py", "def f(): return SortedList([9, 7])[0]\n");
    write_file("all/a.js", "function f() { return new Deque().seven; }\n");
    write_file("all/own.js",
               "class Deque { get seven() { return 7; } }\nconst f = () => new Deque().seven;\n");
    write_file("lib/sortedcontainers.py", "SortedList = sorted\n");
    write_file("lib/node_modules/@datastructures-js/deque/index.js",
               "exports.Deque = function() { this.seven = 7; };\n");
    expect_all_accepted("all --include lib", 3);
    expect_candidate(shell("rookjudge grade suite.yaml all/a.py --flags python=-S --format json"),
                     "a.py", "JE", "python3-sortedcontainers");
    write_file("heap.js", "function f() { return new MinHeap().size() + 7; }\n");
    struct run run = shell("rookjudge grade suite.yaml heap.js --format json");
    expect_candidate(run, "heap.js", "JE AC",
                     run.status ? "npm install -g @datastructures-js/heap" : "");
}

Test(languages, rust_and_go_are_for_programs)
{
    samples_need_language(".rs");
    samples_need_language(".go");
    write_file("suite.yaml", "cases: [{expected: 7}]\n");
    write_file("class/ada/main.rs", "mod seven;\nfn main() { println!(\"{}\", seven::N); }\n");
    write_file("class/ada/seven.rs", "pub const N: i32 = 7;\n");
    write_file("class/bob/main.go",
               "package main\nimport \"fmt\"\nfunc main() { fmt.Println(seven) }\n");
    write_file("class/bob/seven.go", "package main\nconst seven = 7\n");
    write_file("class/cy/main.go", "package main\nfunc main() { println(seven) }\n");
    write_file("class/di/main.rs",
               "fn main() { let async = 7; println!(\"{}\", async); panic!(); }\n");
    struct run run = shell("rookjudge grade suite.yaml --class class --format json");
    expect_candidate(run, "ada", "AC", "");
    expect_candidate(run, "bob", "AC", "");
    expect_candidate(run, "cy", "CE", "main.go:2");
    expect_candidate(run, "di", "RE", "101");
    write_file("suite.yaml", seven);
    write_file("class/ada/f.c", "int f(void) { return 7; }\n");
    expect_all_accepted("class/ada", 1);
    expect_refusal(shell("rookjudge grade suite.yaml class/ada/main.rs"), "whole programs only");
}

Test(languages, a_suite_may_have_languages_of_its_own)
{
    write_file("suite.yaml", "languages:\n  perl: {endings: [.pl], run: \"perl {entry}\"}\n"
                             "  text: {endings: [txt], compile: \"grep 7 {sources} >{product}\", "
                             "run: \"cat {product}\"}\n"
                             "  gone: {endings: [.gone], run: \"absent-program {entry}\"}\n"
                             "cases: [{input: 6, expected: 7}]\n");
    write_file("class/ada/it's $(x).pl", "print <STDIN> + 1;\n");
    write_file("class/bob/a.txt", "7\n");
    write_file("class/cy/a.txt", "8\n");
    write_file("class/di/a.gone", "");
    write_file("class/ed/a.c", "int main(void) { puts(\"7\"); }\n");
    write_file("class/flo/a.pl", "print defined fork ? 8 : 7;\n");
    struct run run = shell("rookjudge grade suite.yaml --class class --format json");
    static const char *const rows[][3] = {{"ada", "AC", ""}, {"bob", "AC", ""},
                                          {"cy", "CE", ""},  {"di", "JE", "absent-program"},
                                          {"ed", "AC", ""},  {"flo", "AC RF", ""}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_candidate(run, rows[i][0], rows[i][1], rows[i][2]);
    expect_refusal(grade("languages: {own: {endings: [.c], run: a}}\ncases: [{}]", "", ""),
                   ".c is already an ending of C");
}

Test(languages, a_shim_leads_to_its_runtime)
{
    samples_need_language(".py");
    write_file("suite.yaml", seven);
    write_file("own.py", "def f(): return 7\n");
    write_file("shims/python", "#!/bin/sh\nexec \"$CHOSEN\" \"$@\"\n");
    expect_verdict(shell("chmod +x shims/python; CHOSEN=python3 PYTHON=shims/python rookjudge "
                         "grade suite.yaml own.py --format json"),
                   "AC", "");
}

Test(languages, the_suite_and_the_command_line_set_flags_and_limits)
{
    samples_need_language(".py");
    write_file("own.py",
               "def f():\n    assert False\n    return 7 * bool(b'x' * (48 << 20 | id(f) & 1))\n");
    write_file("suite.yaml", format("%slimits: {memory: 32MiB}\n", seven));
    expect_verdict(shell("rookjudge grade suite.yaml own.py --format json"), "RE",
                   "AssertionError");
    expect_verdict(shell("rookjudge grade suite.yaml own.py --flags python=-O --format json"),
                   "MLE", "32 MiB");
    write_file(
        "suite.yaml",
        format("%slimits: {memory: 32MiB}\nlanguages: {python: {flags: -O, memory: 2x}}\n", seven));
    expect_verdict(shell("rookjudge grade suite.yaml own.py --format json"), "AC", "");
    write_file("suite.yaml", format("%slanguages: {pyton: {time: 2x}}\n", seven));
    expect_refusal(shell("rookjudge grade suite.yaml own.py"), "suite.yaml:3:13");
    expect_refusal(shell("rookjudge grade suite.yaml own.py --flags=-O"),
                   "should start with a language");
}
