/* ICPC problem packages: their layout, limits and validators. */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(package);

#define NEW "problem_format_version: 2025-09\n"

static void write_sum_package(const char *config)
{
    write_files("p/problem.yaml", config, "p/data/sample/1.in", "1 2\n", "p/data/sample/1.ans",
                "3\n", "p/data/secret/10.in", "5 5\n", "p/data/secret/10.ans", "10\n",
                "p/data/secret/2.in", "1 1\n", "p/data/secret/2.ans", "2\n",
                "p/data/secret/.gitkeep", "", "p/submissions/accepted/sum.c", SUM, NULL);
}

Test(package, a_folder_and_its_zip_give_the_same_cases_with_links_followed)
{
    write_sum_package("name: Sum\nsource:\n");
    shell("mkdir p/data/secret/g; cd p/data/secret/g; ln -s ../2.in a.in; ln -s ../2.ans a.ans");
    pack_folder("p", "p.zip");
    static const char *const paths[] = {"p", "p.zip", "p/problem.yaml"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct run run = shell("rookjudge verify %s --format json", paths[i]);
        json_t *candidate = candidate_named(run, "accepted/sum.c");
        cr_expect(run.status == 0 && !run.err[0], "%s", run.err);
        cr_expect_str_eq(text_at(candidate, "suite"), "Sum");
        cr_expect_str_eq(verdicts_of(run, NULL), "AC AC AC AC");
        cr_expect_str_eq(text_at(case_at(candidate, 1), "name"), "secret/10");
        cr_expect_str_eq(text_at(case_at(candidate, 3), "name"), "secret/g/a");
        cr_expect(!json_object_get(case_at(candidate, 0), "hidden") &&
                  json_object_get(case_at(candidate, 1), "hidden"));
        expect_lacks(run.out, "rookjudge-scratch");
    }
    write_file("outside", "1 1\n");
    shell("ln -sf %s/outside p/data/secret/g/a.in", test_folder());
    pack_folder("p", "p.zip");
    expect_refusal(shell("rookjudge grade p"), "p/data/secret/g/a.in is a link that leads outside");
    expect_refusal(shell("rookjudge grade p.zip"), "leads outside");
    cr_expect_str_eq(shell("ls -A .tmp").out, "");
}

Test(package, what_is_not_supported_or_is_mistaken_is_refused_by_name)
{
    static const char *const faults[][4] = {
        {NEW "type: [pass-fail, multi-pass]\n", "p/x", "", "needs a program in output_validator"},
        {"type: scoring\n", "p/data/secret/testdata.yaml", "grading: custom\ngrader_flags: own 7\n",
         "graders/"},
        {"", "p/domjudge-problem.ini", "special_compare = 'float'\n", "special_compare"},
        {NEW, "p/static_validator/a.py", "", "static validators are not supported"},
        {NEW, "p/data/secret/test_group.yaml", "static_validation_score: 5\n", "static validators"},
        {NEW, "p/output_validator/v.hs", "", "is in Haskell, which is not supported"},
        {"validaton: custom\n", "p/x", "", "problem.yaml:1:1: unknown key \"validaton\""},
        {"problem_format_version: 2031-01\n", "p/x", "", "problem.yaml:1:25:"},
        {"validation: custom\n", "p/x", "", "needs a program in output_validators/"},
        {"limits: {memory: lots}\n", "p/x", "", "problem.yaml:1:18:"},
        {"validator_flags: float_tolerance\n", "p/x", "", "needs a number"},
        {"", "p/data/secret/testdata.yaml", "output_validator_flags: sloppy\n",
         "testdata.yaml:1: the default validator has no flag \"sloppy\""},
        {NEW, "p/data/secret/2.yaml",
         "output_validator_args: [float_tolerance, 1, float_relative_tolerance, 1]\n",
         "second time"},
        {"", "p/data/secret/3.in", "", "3.ans is missing"},
        {NEW, "p/data/secret/test_group.yaml", "max_score: 5\n", "needs \"type: scoring\""},
        {NEW, "p/submissions/submissions.yaml", "accepted/*: {permited: [AC]}\n",
         "submissions.yaml:1:14: \"permited\""},
        {NEW, "p/submissions/submissions.yaml", "accepted/*: {sample: {permitted: [WA]}}\n",
         "no verdict is permitted"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        shell("rm -rf p");
        write_sum_package(faults[i][0]);
        write_file(faults[i][1], faults[i][2]);
        expect_refusal(shell("rookjudge verify p"), faults[i][3]);
    }
    write_file("p/problem.yaml", "nme: x\n");
    pack_folder("p", "p.kpp");
    expect_refusal(shell("rookjudge grade p.kpp"), "p.kpp/p/problem.yaml:1:1:");
}

Test(package, the_default_validator_has_all_its_flags)
{
    static const char *const rows[][4] = {
        {"", "Yes  1\n", "yES\n1", "AC"},
        {"", "1", "1.0", "WA"},
        {"", "1", "1 1", "WA"},
        {"case_sensitive", "Yes", "yes", "WA"},
        {"space_change_sensitive", "a b\n", "A b\n", "AC"},
        {"space_change_sensitive", "a b\n", "a  b\n", "WA"},
        {"space_change_sensitive", "a b\n", "a b", "WA"},
        {"float_tolerance 1e-2", "100 0 Word", "100.9 -9e-3 word", "AC"},
        {"float_tolerance 1e-2", "100", "101.1", "WA"},
        {"float_tolerance 1e-2", "16", "0x10", "WA"},
        {"float_tolerance 1e-2", "1", "nan", "WA"},
        {"float_absolute_tolerance 0.5", "100", "+100.4", "AC"},
        {"float_absolute_tolerance 0.5", "100", "101", "WA"},
        {"float_relative_tolerance 0.5", "100", "149.", "AC"},
        {"float_relative_tolerance 0.5", "0", ".1", "WA"},
        {"float_relative_tolerance 0.1 float_absolute_tolerance 1", "0 100", "1 109", "AC"},
    };
    const char *due = "";
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_files(format("p/data/secret/%02zu/testdata.yaml", i),
                    format("output_validator_flags: %s\n", rows[i][0]),
                    format("p/data/secret/%02zu/1.ans", i), rows[i][1],
                    format("p/data/secret/%02zu/1.in", i), rows[i][2], NULL);
        due = format("%s%s%s", due, i ? " " : "", rows[i][3]);
    }
    write_files("p/problem.yaml", "", "copy.c",
                "int main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }", NULL);
    cr_expect_str_eq(
        verdicts_of(shell("rookjudge grade p copy.c --limit time=1 --format json"), NULL), due);
    write_file("p/problem.yaml", "validator_flags: case_sensitive\n");
    expect_verdict(
        shell("rookjudge grade p copy.c --limit time=1 --case 'secret/00/*' --format json"), "WA",
        "\"yES\"");
}

static double limit_of(const char *config, const char *options)
{
    write_file("p/problem.yaml", config);
    return number_at(
               candidate_named(shell("rookjudge grade p sum.c --format json %s", options), NULL),
               "time_limit_us") /
           1e6;
}

#define BUSY(ms, answer)                                                                   \
    "int main(void) { int a, b; scanf(\"%d %d\", &a, &b); while (a == 5 && clock() < " #ms \
    "000); printf(\"%d\", " answer "); }"

Test(package, the_time_limit_follows_from_the_packages_own_solutions)
{
    write_sum_package("");
    write_files("sum.c", SUM, "p/submissions/accepted/slow.c", BUSY(210, "a + b"),
                "p/submissions/wrong_answer/slower.c", BUSY(510, "0"), NULL);
    cr_expect_eq(limit_of("", "--case sample/1"), 2);
    cr_expect_eq(limit_of("limits: {time_multiplier: 10.5}", ""), 3);
    cr_expect_eq(limit_of(NEW "limits: {time_resolution: 0.5}", ""), 1.5);
    cr_expect_eq(limit_of(NEW "limits: {time_limit: 0.7}", ""), 0.7);
    expect_contains(shell("rookjudge verify p").err, "p: wrong_answer/slower.c takes 5");
    cr_expect_eq(limit_of("", "--limit time=4"), 4);
    write_file("p/submissions/submissions.yaml", "wrong_answer: {use_for_time_limit: false}\n");
    cr_expect_eq(limit_of("problem_format_version: 2023-07-draft\nlimits: {time_multipliers: "
                          "{ac_to_time_limit: 1.5}, time_resolution: 0.25}",
                          ""),
                 0.5);
    expect_contains(shell("rookjudge grade p sum.c").out, "ms of accepted/slow.c, rounded up");
    shell("rm -r p/submissions/*/*.c; touch p/submissions/accepted/a.kt");
    expect_refusal(shell("rookjudge grade p sum.c"), "--limit time=2s");
    write_file("p/domjudge-problem.ini", "name='x'\ntimelimit='2.5'\n");
    cr_expect_eq(limit_of("", ""), 2.5);
}

Test(package, stated_limits_and_rules_bind_every_candidate)
{
    write_sum_package("");
    write_files(
        "sum.c", SUM, "big.c",
        "int main(void) { memset(malloc(1 << 26), 1, 1 << 26); __asm__(\"\" ::: \"memory\"); "
        "static volatile char b[1 << 26]; for (int i = 0; i < 1 << 26; i += 999) b[i] = 1; }",
        "chatty.c",
        "__attribute__((constructor)) void chat(void) { fprintf(stderr, \"%2000000d\", 1); }\n" SUM,
        "writes.c",
        "__attribute__((constructor)) void save(void) { if (!fopen(\"notes\", \"w\")) abort(); "
        "}\n" SUM,
        NULL);
    static const char *const rows[][3] = {
        {"limits: {memory: 32}", "big.c", "MLE"},
        {"limits: {output: 1}", "chatty.c", "AC"},
        {NEW "limits: {output: 1}", "chatty.c", "OLE"},
        {"limits: {code: 0.01}", "sum.c", "CE"},
        {NEW "languages: [python3, java]", "sum.c", "CE"},
        {NEW "languages: c cpp", "sum.c", "AC"},
        {"", "writes.c", "AC"},
        {NEW, "writes.c", "RE"},
        {NEW "allow_file_writing: true", "writes.c", "AC"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file("p/problem.yaml", rows[i][0]);
        expect_verdict(shell("rookjudge grade p %s --limit time=2 --format json", rows[i][1]),
                       rows[i][2], "");
    }
    write_file("p/problem.yaml", NEW);
    expect_verdict(
        shell("rookjudge grade p writes.c --limit time=2 --sandbox landlock --format json"), "RE",
        "");
}

Test(package, included_files_constants_arguments_and_case_files_reach_a_solution)
{
    write_files("p/problem.yaml", NEW "constants: {base: 40, step: {value: 2, word: two}}\n",
                "p/include/c/main.c",
                "#include \"lib.h\"\nint main(int n, char **v) { int x; fscanf(fopen(\"deep/x\", "
                "\"r\"), \"%d\", &x);\n"
                "  printf(\"%d %s {{step.word}} {{other}}\", solve({{base}}) + x, v[1]); }\n",
                "p/include/c/lib.h", "int solve(int);\n", "p/data/secret/test_group.yaml",
                "args: ['{{step}}']\n", "p/data/secret/1.in", "", "p/data/secret/1.ans",
                "43 2 two {{other}}", "p/data/secret/1.files/deep/x", "1", "p/data/secret/2.in", "",
                "p/data/secret/2.ans", "49 own two {{other}}", "p/data/secret/2.files/deep/x", "7",
                "p/data/secret/2.yaml", "args: [own]\nhint: none\n", "p/submissions/accepted/one.c",
                "int solve(int n) { return n + {{step.value}}; }\n",
                "p/submissions/accepted/several/lib.h", "#error replaced\n",
                "p/submissions/accepted/several/a.c",
                "int two(void);\nint solve(int n) { return n + two(); }\n",
                "p/submissions/accepted/several/b.c", "int two(void) { return 2; }\n", "mine.c",
                "int solve(int n) { return 42; }\n", NULL);
    struct run run = shell("rookjudge grade p p/submissions/accepted mine.c --format json");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    cr_expect_eq(json_array_size(json_object_get(run.json, "candidates")), 3);
    cr_expect_str_eq(verdicts_of(run, "accepted/several"), "AC AC");
}

Test(package, solutions_of_several_files_in_other_languages)
{
    if (shell("command -v python3 && command -v g++ && command -v javac").status != 0)
        cr_skip_test("python3, g++ or javac is not installed");
    write_sum_package(NEW "limits: {time_limit: 5}\n");
    write_files(
        "p/submissions/accepted/py/__main__.py", "import adding\nadding.go()\n",
        "p/submissions/accepted/py/adding.py",
        "def go(): print(sum(map(int, input().split())))\nif __name__ == '__main__': print('not "
        "me')\n",
        "p/submissions/accepted/named/a.py", "print(0)\n", "p/submissions/accepted/named/start.py",
        "print(sum(map(int, input().split())))\n", "p/submissions/submissions.yaml",
        "accepted/named: {entrypoint: start.py, authors: Somebody}\n",
        "p/submissions/accepted/cc/z.C",
        "#include <cstdio>\nint domain(int, int);\nint main () { int a, b; scanf(\"%d %d\", &a, "
        "&b); printf(\"%d\", domain(a, b)); }\n",
        "p/submissions/accepted/cc/a.C", "int domain(int a, int b) { return a + b; }\n",
        "p/submissions/accepted/java/Sum.java",
        "public class Sum { public static void main(String[] v) { var s = new "
        "java.util.Scanner(System.in); System.out.println(Add.of(s.nextInt(), s.nextInt())); } }\n",
        "p/submissions/accepted/java/Add.java",
        "public class Add { static int of(int a, int b) { return a + b; } }\n", NULL);
    struct run run = shell("rookjudge verify p");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    expect_contains(run.out, "5 candidates: each got");
    write_files("p/include/python3/main.py",
                "import mine\nprint(mine.add(*map(int, input().split())))\n", "mine.py",
                "def add(a, b): return a + b\n", NULL);
    expect_verdict(shell("rookjudge grade p mine.py --format json"), "AC", "");
}

Test(package, jury_solutions_in_the_habits_of_contests)
{
    if (shell("command -v python3 && command -v javac").status != 0)
        cr_skip_test("python3 or javac is not installed");
    write_sum_package(NEW "limits: {time_limit: 5}\n");
    write_files(
        "p/submissions/accepted/stack.py",
        "import resource  # not raw_input()\nresource.setrlimit(resource.RLIMIT_STACK, (1 << 29, "
        "resource.getrlimit(resource.RLIMIT_STACK)[1]))\n"
        "resource.setrlimit(resource.RLIMIT_STACK, (1 << 32, 1 << 32))\nprint(sum(map(int, "
        "input().split())))\n",
        "p/submissions/accepted/old.py", "if 1: print 3\n", "p/submissions/accepted/lacking.py",
        "import no_such_module\n", "p/submissions/accepted/README", "",
        "p/submissions/accepted/local.c", "#ifdef ONLINE_JUDGE\n" SUM "#endif\n",
        "p/submissions/accepted/Two.java",
        "class Test { public static void main(String[] v) {} }\npublic class Two { public static "
        "void main(String[] v) { var s = new java.util.Scanner(System.in); "
        "System.out.println(s.nextInt() + s.nextInt()); } }\n",
        "p/output_validator/v.py",
        "import os, sys\nlog = open(sys.argv[3] + 'judgemessage.txt', 'w')\n"
        "print(*(f'step {i}' for i in range(300)), open(os.path.join(os.path.dirname(__file__), "
        "'last.txt')).read(), sep='\\n', file=log)\n"
        "sys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)\n",
        "p/output_validator/last.txt", "the end", "p/submissions/submissions.yaml",
        "accepted/sum.c: {message: step 150}\n", NULL);
    struct run run = shell("rookjudge verify p -o run.jsonl");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    expect_contains(run.out, "6 candidates: 4 got the expected verdict, 2 not graded");
    expect_contains(run.out, "old.py is not graded: Python 2");
    expect_contains(run.out, "No module named 'no_such_module'");
    cr_expect_str_eq(reason_of(candidate_named(shell("rookjudge report run.jsonl --format json"),
                                               "accepted/sum.c")),
                     "the end");
}

#define VALIDATOR(condition)                                                                \
    "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) { int got; return " \
    "scanf(\"%d\", &got) == 1 && " condition " ? 42 : 43; }\n"

Test(package, every_custom_validator_has_to_accept_and_one_may_be_built_by_scripts)
{
    write_sum_package("validation: custom\nvalidator_flags: 2\n");
    write_files("p/output_validators/least.c", VALIDATOR("got >= atoi(v[4])"),
                "p/output_validators/most/v.c", VALIDATOR("n > 5 && got <= atoi(v[5])"),
                "p/output_validators/most/build",
                "#!/bin/sh -e\ncc -o v v.c\necho 'exec \"$(dirname \"$0\")/v\" \"$@\"' >run\nchmod "
                "+x run\n",
                "p/data/testdata.yaml", "output_validator_flags: {name: most, flags: '10'}\n",
                "one.c", PRINTS("1"), "seven.c", PRINTS("7"), "many.c", PRINTS("11"), NULL);
    struct run run = shell("rookjudge grade p one.c seven.c many.c --format json");
    cr_expect_str_eq(verdicts_of(run, "one.c"), "WA WA WA");
    cr_expect_str_eq(verdicts_of(run, "seven.c"), "AC AC AC");
    cr_expect_str_eq(verdicts_of(run, "many.c"), "WA WA WA");
    write_file("p/output_validators/least.c", "int main(void) { return 0; }");
    expect_verdict(shell("rookjudge grade p seven.c --format json"), "JE",
                   "status 0, and not with 42 or 43");
    write_file("p/problem.yaml", "");
    shell("rm p/data/testdata.yaml");
    expect_contains(shell("rookjudge grade p seven.c").err, "does not say \"validation: custom\"");
}

Test(package, verify_runs_the_input_validators_that_are_programs)
{
    write_sum_package("");
    write_files("p/input_validators/small.c", VALIDATOR("got <= atoi(v[1])"),
                "p/input_validators/shape.ctd", "INT(1, 9)", "p/data/testdata.yaml",
                "input_validator_flags: '5'\n", NULL);
    struct run run = shell("rookjudge verify p");
    cr_expect_eq(run.status, 0, "%s", run.err);
    expect_contains(run.err, "shape.ctd is not run: Checktestdata");
    write_file("p/data/secret/testdata.yaml", "input_validator_flags: {name: small, flags: '4'}\n");
    run = shell("rookjudge verify p");
    cr_expect_eq(run.status, 2);
    expect_contains(run.err,
                    "p/data/secret/10.in: the input validator small.c rejects it (exit status 43)");
    expect_lacks(run.err, "2.in");
    expect_contains(run.out, "accepted/sum.c");
    cr_expect_eq(shell("rookjudge grade p").status, 0);
    write_files("p/data/invalid_input/fine.in", "3 3\n", "p/data/invalid_input/large.in", "6 6\n",
                NULL);
    run = shell("rm p/data/secret/testdata.yaml p/input_validators/shape.ctd; rookjudge verify p");
    expect_contains(run.err, "fine.in: no input validator rejects it");
    expect_lacks(run.err, "large.in");
    run =
        shell("for k in 1 2; do rookjudge verify p --shard $k/2 -o $k.jsonl; done >/dev/null 2>&1;"
              "rookjudge report 2.jsonl 1.jsonl");
    cr_expect_eq(run.status, 2);
    expect_contains(run.err, "fine.in: no input validator rejects it");
}

Test(package, a_solution_in_a_language_that_is_lacking_is_listed_as_not_graded)
{
    write_sum_package("");
    write_files("p/submissions/accepted/a.kt", "", "p/submissions/accepted/A.java", "",
                "p/submissions/wrong_answer/old.py", "n = raw_input()\n", NULL);
    struct run run = shell(ONLY_C "rookjudge verify p -o run.jsonl");
    cr_expect_eq(run.status, 0, "%s", run.err);
    expect_contains(run.out, "accepted/a.kt is not graded: Kotlin is not supported");
    expect_contains(run.out, "wrong_answer/old.py is not graded: Python 2");
    expect_contains(run.out, "default-jdk-headless");
    expect_contains(run.out, "1 got the expected verdict, 3 not graded");
    cr_expect_str_eq(shell("rookjudge report run.jsonl").out, run.out);
    expect_verdict(shell("rookjudge report run.jsonl --format json"), "SKIP", "not graded");
}
