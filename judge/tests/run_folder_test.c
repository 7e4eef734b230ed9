/* Test folders as courses keep them: NAME.run, with its answers beside it. */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(run_folder);

#define SHOWS                                                     \
    "#include <stdio.h>\nint main(int argc, char **argv) {\n"     \
    "    FILE *in = argc > 1 ? fopen(argv[1], \"r\") : stdin;\n"  \
    "    if (!in) return fputs(\"cannot open\\n\", stderr), 1;\n" \
    "    for (int c; (c = getc(in)) != EOF;) putchar(c);\n}\n"

static void write_case(const char *name, const char *run, const char *out, const char *err,
                       int status)
{
    write_files(format("%s.run", name), run, format("%s.out", name), out, format("%s.err", name),
                err, format("%s.rc", name), format("%d\n", status), NULL);
}

static struct run grade_folder(const char *suite)
{
    write_file("ada/show.c", SHOWS);
    return shell("rookjudge grade %s ada --format json", suite);
}

Test(run_folder, a_folder_is_a_suite_that_an_empty_main_fails)
{
    write_case("tests/1", "./show tests/1.in\n", "a  b\n", "", 0);
    write_case("tests/2", "./show tests/none\n", "", "cannot open\n", 1);
    write_case("tests/10", "cat tests/1.in | ./show | tr a c\n", "c  b\n", "", 0);
    write_files("tests/1.in", "a  b\n", "idle.c", "int main(void) {}\n", NULL);
    struct run run = grade_folder("tests");
    cr_expect_str_eq(verdicts_of(run, NULL), "AC AC AC");
    cr_expect_str_eq(text_at(case_at(candidate_named(run, NULL), 2), "name"), "10");
    cr_expect_str_eq(run.err, "");
    expect_lacks(verdicts_of(shell("rookjudge grade tests idle.c --format json"), NULL), "AC");
    cr_expect_str_eq(
        verdicts_of(shell("mv tests copy; rookjudge grade copy ada --format json"), NULL),
        "AC AC AC");
}

Test(run_folder, each_answer_is_compared_byte_for_byte)
{
    write_case("tests/1", "./show tests/in", "a b\n", "", 0);
    write_case("tests/2", "./show none", "", "cannot  open\n", 1);
    write_case("tests/3", "./show none", "", "cannot open\n", 2);
    write_case("tests/4", "./show tests/in >tests-out/4.other", "", "", 0);
    write_case("tests/5", "./show tests/in >tests-out/5.other", "", "", 0);
    write_case("tests/6", "./show tests/in", "a  b\r\n", "", 0);
    write_files("tests/in", "a  b\r\n", "tests/4.other", "a  b\n", "tests/5.other", "a  b\r\n",
                "suite.yaml", "build: cc -o show show.c\ncases: tests/\n", NULL);
    cr_expect_str_eq(verdicts_of(grade_folder("tests"), NULL), "WA WA RE WA AC AC");
    cr_expect_str_eq(verdicts_of(grade_folder("suite.yaml"), NULL), "WA WA RE WA AC AC");
}

Test(run_folder, commands_run_in_one_bash_as_a_course_runs_them)
{
    write_case("tests/1", "./show <<<\"$first $word's\"\n", "x y's\n", "", 0);
    write_case("tests/2", "echo\n  {1..3} | ./show; (exit 3)", "1 2 3\n", "", 3);
    write_case("tests/3", "bash -c 'kill -KILL $$' 2>/dev/null & wait $! 2>/dev/null", "", "", 137);
    write_files("tests/pre", "# Once.\nfirst=x\n", "tests/1.pre", "word=y; echo noise; ls /none",
                "tests/2.post", "echo noise; false", NULL);
    cr_expect_str_eq(verdicts_of(grade_folder("tests"), NULL), "AC AC AC");
}

Test(run_folder, a_case_gets_the_files_that_it_names_and_no_answer)
{
    write_case("t/1", "./show t/1.in >/dev/null; find t | LC_ALL=C sort",
               "t\nt/1.in\nt/a.sh\nt/d\nt/d/.dot\nt/d/empty\n", "", 0);
    write_case("t/2", "./show t/2.out; ./show t/1.out; cat t/*.err", "", "", 0);
    write_case("t/3", "for n in 1 2; do ./show t/p$n.txt; done; ./show 't/a b'", "123", "", 0);
    write_case("t/4", "./show t/4.out", "secret", "", 0);
    write_files("t/1.in", "path t\na.sh\n", "t/a.sh", "ls t/d/\n", "t/d/.dot", "", "t/p1.txt", "1",
                "t/p2.txt", "2", "t/a b", "3", NULL);
    shell("mkdir t/d/empty");
    struct run run = grade_folder("t");
    cr_expect_str_eq(verdicts_of(run, NULL), "AC AC AC WA", "%s", run.out);
    cr_expect_str_eq(run.err, "");
}

Test(run_folder, a_bare_folder_builds_with_make_or_else_with_cc)
{
    write_case("tests/1", "echo hi | ./show", "hi\n", "", 0);
    write_files("make/Makefile", "show: x.txt\n\tcc -xc -o show x.txt\n", "make/x.txt", SHOWS,
                "parts/a.c", "int b(void);\nint main(void) { b(); }\n", "parts/b.c",
                "#include <stdio.h>\nint b(void) { return puts(\"hi\"); }\n", "two/show.c", SHOWS,
                "two/try.c", "int main(void) {}\n", "deep/src/x.c", SHOWS, "bad/show.c",
                "int main(", NULL);
    struct run run = shell("rookjudge grade tests make parts two deep bad --format json");
    for (const char *const *name = (const char *[]){"make", "parts", "two", "deep", NULL}; *name;
         name++)
        cr_expect_str_eq(verdicts_of(run, *name), "AC", "%s", *name);
    expect_contains(reason_of(candidate_named(run, "bad")), "show.c:1");
}

Test(run_folder, a_description_explains_a_failure_unless_the_case_is_hidden)
{
    write_case("open/1", "./show", "x", "", 0);
    write_case("shut/1", "./show", "x", "", 0);
    write_files("open/1.desc", "Reads nothing.\n", "shut/1.desc", "A secret trap.\n", "suite.yaml",
                "cases: [open, {folder: shut, hidden: true}]\n", "class/ada/show.c", SHOWS, NULL);
    struct run run =
        shell("rookjudge grade suite.yaml --class class --feedback out >&2; cat out/*");
    expect_contains(run.out, "Reads nothing.");
    expect_lacks(run.out, "secret trap");
}

Test(run_folder, no_folder_is_half_read_in_silence)
{
    write_case("tests/1", "./show", "", "", 0);
    write_files("tests/1.in", "", "tests/9.out", "", "tests/2.run", "./show", "tests/2.out", "",
                "tests/README.md", "", NULL);
    struct run run = grade_folder("tests");
    expect_contains(run.err, "no case uses these files in tests: 1.in, 9.out\n");
    expect_contains(run.err, "tests/2.run has no 2.err, so its standard error is not judged");
    expect_contains(run.err, "tests/2.run has no 2.rc");
    write_files("pairs/1.in", "", "pairs/1.out", "", "pairs/1.args", "-n", "pairs/1.ans", "", NULL);
    run = shell("rookjudge grade pairs ada/show.c");
    expect_contains(run.err, "no case uses these files in pairs: 1.args, 1.out\n");
}

Test(run_folder, a_mistake_is_named_by_its_file)
{
    write_case("tests/1", "./show", "", "", 256);
    expect_refusal(grade_folder("tests"), "tests/1.rc:1:1: this should be an exit status");
    write_case("tests/1", " \n", "", "", 0);
    expect_refusal(grade_folder("tests"), "tests/1.run:1:1: this should be a shell command");
    write_case("tests/1", "./show", "", "", 0);
    write_file("tests/2.run", "./show");
    expect_refusal(grade_folder("tests"), "tests/2.run:1:1: this command has no answer");
}

Test(run_folder, an_answer_that_the_preparation_writes_is_out_of_a_candidates_reach)
{
    write_case("tests/1", "./show tests/in; ./show none", "stale", "stale", 1);
    write_case("tests/2", "./show tests/in | tee tests/2.out", "stale", "", 0);
    write_case("tests/3", "./show tests/in", "new\n", "", 0);
    write_files("tests/in", "new\n", "tests/1.pre",
                "cp tests/in tests/1.out; echo cannot open >tests/1.err", "tests/2.pre",
                "echo other >tests/2.out", "tests/3.pre", "wc tests/3.out", NULL);
    cr_expect_str_eq(verdicts_of(grade_folder("tests"), NULL), "AC WA AC");
}

Test(run_folder, a_check_that_the_suite_states_holds)
{
    write_case("tests/1", "echo a b | ./show", "a  b", "", 0);
    write_file("suite.yaml", "check: tokens\ncases: tests\n");
    cr_expect_str_eq(verdicts_of(grade_folder("suite.yaml"), NULL), "AC");
}
