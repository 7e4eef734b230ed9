/* --submission, the key "entry", and the checks and hints around --include. */
#include "judge/tests/fixtures.h"
#include "judge/tests/problems.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(submission_option);

static void write_split_submission(void)
{
    write_file("suite.yaml", DOUBLING_SUITE);
    write_file("work/mine/twice.c", DOUBLES_BY_ADDING);
    write_file("work/mine/util.c", ADD);
}

Test(submission_option, a_submission_is_one_candidate_with_its_base_name)
{
    write_split_submission();
    struct run run = expect_all_accepted("--submission work/mine", 1);
    cr_expect_str_eq(text_at(candidate_named(run, NULL), "name"), "mine");
}

Test(submission_option, submissions_may_be_several_and_archives)
{
    write_split_submission();
    cr_assert_eq(shell("tar -czf yours.tar.gz -C work/mine twice.c util.c").status, 0);
    expect_all_accepted("--submission work/mine --submission yours.tar.gz", 2);
}

Test(submission_option, a_folder_that_fails_file_by_file_gets_a_hint)
{
    write_split_submission();
    expect_failure_with_hint("work/mine", "--submission");
}

Test(submission_option, entry_names_the_file_to_start_from)
{
    write_file("suite.yaml", ADDING_SUITE "entry: calculator.c\n");
    write_file("class/ada/calculator.c", "#include <stdio.h>\nint add(int, int);\n" PRINTS_ADD);
    write_file("class/ada/add.c", ADD);
    write_file("class/bob/calculator.c", "#include <stdio.h>\n" SUM);
    write_file("class/bob/main.py", "print('a plot')\n");
    expect_all_accepted("--class class", 2);
}

Test(submission_option, entry_chooses_the_language)
{
    samples_need_language(".py");
    write_file("suite.yaml", DOUBLING_SUITE "entry: lab.py\n");
    write_file("mine/lab.py", "def twice(n): return 2 * n\n");
    write_file("mine/lab.c", SQUARES);
    expect_all_accepted("--submission mine", 1);
}

Test(submission_option, a_lone_file_takes_the_name_of_the_entry)
{
    samples_need_language(".py");
    write_file("suite.yaml", "entry: lab.py\ncases: [{input: \"\", expected: lab.py}]\n");
    write_file("attempt 2.py", "import os\nprint(os.path.basename(__file__))\n");
    expect_all_accepted("'attempt 2.py'", 1);
}

Test(submission_option, submissions_mix_with_files_and_keep_their_names_apart)
{
    write_split_submission();
    write_file("a.c", DOUBLES);
    write_file("old/mine/a.c", DOUBLES);
    struct run run = expect_all_accepted(
        "a.c --submission work/mine/ --submission old/mine --submission ./old/mine", 3);
    cr_expect(candidate_named(run, "old/mine"));
    run = shell("cd work/mine && rookjudge grade ../../suite.yaml --submission . --format json");
    cr_expect_str_eq(text_at(candidate_named(run, NULL), "name"), "mine");
}

Test(submission_option, every_command_that_runs_takes_a_submission)
{
    write_split_submission();
    write_file("reference.c", DOUBLES);
    write_file("suite.yaml",
               DOUBLING_SUITE "reference: reference.c\nconstraints: {n: 1..9}\nentry: twice.c\n");
    shell("mv work accepted");
    const char *commands[] = {"verify", "compare --budget 100ms", "stress --budget 100ms"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct run run = shell("rookjudge %s suite.yaml --submission accepted/mine", commands[i]);
        cr_expect_eq(run.status, 0, "%s: %s%s", commands[i], run.out, run.err);
    }
}

Test(submission_option, a_program_opens_its_own_data_file)
{
    write_file("suite.yaml", "cases: [{input: '', expected: x}]\n");
    write_file("mine/in/letter", "x");
    write_file(
        "mine/main.c",
        "#include <stdio.h>\nint main(void) { putchar(fgetc(fopen(\"in/letter\", \"r\"))); }\n");
    expect_all_accepted("--submission mine", 1);
}

Test(submission_option, bad_paths_and_entries_are_refused)
{
    write_split_submission();
    expect_refusal(shell("rookjudge grade suite.yaml --submission gone"),
                   "cannot find the submission gone");
    expect_refusal(shell("rookjudge grade suite.yaml --submission suite.yaml"), "is neither");
    expect_refusal(shell("rookjudge grade suite.yaml --class work --submission work"),
                   "leave out --submission");
    expect_refusal(shell("rookjudge stress --submission work --submission work"), "usage");
    expect_refusal(shell("rookjudge grade suite.yaml work --include gone"),
                   "cannot read the folder gone");
    expect_refusal(shell("rookjudge grade suite.yaml work --include suite.yaml"), "takes a folder");
    const char *entries[] = {"main", "../main.c", "/main.c", "[main.c]"};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        write_file("suite.yaml", format("entry: %s\n" DOUBLING_SUITE, entries[i]));
        expect_refusal(shell("rookjudge grade suite.yaml work"),
                       "suite.yaml:1:8: \"entry\" should be");
    }
}

Test(submission_option, a_suite_in_an_included_folder_is_graded_with_a_warning)
{
    write_file("lib/suite.yaml", DOUBLING_SUITE);
    write_file("a.c", DOUBLES);
    struct run run = shell("rookjudge grade lib/suite.yaml a.c --include lib");
    cr_expect_eq(run.status, 0, "%s", run.err);
    expect_contains(run.err, "which --include lets candidates read");
}
