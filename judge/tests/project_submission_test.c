/* Whole projects as candidates, wherever they come from. */
#include "judge/tests/packing.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(project_submission);

#define HELLO "#include <stdio.h>\nint main(void) { puts(\"hi\"); }\n"
#define MAKEFILE "hi: hi.c\n\tcc -o hi hi.c\n"
#define MADE "build: make\nrun: ./hi\ncases: [{expected: hi}]\n"

/* The candidate's files and empty folders, as its cases find them. */
static void expect_files(const char *arguments, const char *build, const char *files)
{
    write_file(
        "list.yaml",
        format("build: \"%s\"\nrun: find . -type f -o -type d -empty | LC_ALL=C sort | cut -c3-\n"
               "cases: [{expected: \"%s\"}]\n",
               build, files));
    struct run run = shell("rookjudge grade list.yaml %s", arguments);
    cr_expect_eq(run.status, 0, "%s: %s%s", arguments, run.out, run.err);
}

Test(project_submission, a_folder_an_archive_and_a_lone_file_are_each_one_candidate)
{
    write_files("suite.yaml", "build: cc -o hi hi.c\nrun: ./hi\ncases: [{expected: hi}]\n",
                "ada/hi.c", HELLO, "ada/other.c", "", "cy.c", HELLO, NULL);
    write_bytes("bo.zip", PACK(".zip", TEXT("lab/hi.c", HELLO), TEXT("report.pdf", "%PDF")));
    expect_all_accepted("ada/ bo.zip cy.c ./ada", 3);
    expect_all_accepted("--submission ada cy.c", 2);
    expect_refusal(shell("rookjudge grade suite.yaml none"), "cannot find the candidate none");
}

Test(project_submission, the_solutions_hold_one_in_each_subfolder)
{
    write_files("suite.yaml", MADE "solutions: s\n", "s/accepted/a/Makefile", MAKEFILE,
                "s/accepted/a/hi.c", HELLO, "s/accepted/b/Makefile", MAKEFILE, "s/accepted/b/hi.c",
                HELLO, "s/wrong_answer/Makefile", MAKEFILE, "s/wrong_answer/hi.c",
                "int main(void) {}\n", "s/README.md", "", NULL);
    struct run run = shell("rookjudge verify suite.yaml --format json");
    cr_expect(run.status == 0 && !*run.err, "%s%s", run.out, run.err);
    cr_expect_str_eq(verdicts_of(run, "accepted/b"), "AC");
    cr_expect_str_eq(verdicts_of(run, "wrong_answer"), "WA");
    expect_refusal(shell("rm -r s/*; rookjudge grade suite.yaml"), "the folder s holds no project");
}

Test(project_submission, a_reference_may_be_a_project)
{
    write_files("suite.yaml", "build: make\nrun: ./hi\nreference: model\ncases: [{input: x}]\n",
                "model/Makefile", MAKEFILE, "model/hi.c", HELLO, "ada/Makefile", MAKEFILE,
                "ada/hi.c", "int main(void) {}\n", NULL);
    expect_verdict(shell("rookjudge grade suite.yaml ada --format json"), "WA", "hi");
    expect_contains(shell("rookjudge autograder suite.yaml && unzip -l autograder.zip").out,
                    "suite/model/Makefile");
}

Test(project_submission, the_whole_work_is_kept)
{
    write_files("class/ada/lab/.config", "", "class/ada/lab/README", "", "class/ada/lab/MAIN.C", "",
                "class/ada/lab/Makefile", "all: MAIN.C\n", "class/ada/lab/obj/a.o", "",
                "class/ada/lab/.git/HEAD", "", "class/ada/lab/data/t.zip", "not a zip", NULL);
    shell("head -c 5000000 /dev/zero >class/ada/lab/big.bmp; mkdir class/ada/lab/bin");
    const char *all = ".config MAIN.C Makefile README big.bmp bin data/t.zip obj";
    expect_files("--class class", "make -s", all);
    expect_files("--submission class/ada", "make -s", all);
    shell("truncate -s 33M class/ada/lab/big.bmp");
    expect_contains(shell("rookjudge grade list.yaml class/ada --format json").out,
                    "big.bmp was left out: files that are not sources have room for 32 MiB");
}

Test(project_submission, no_folder_that_a_build_needs_is_unwrapped)
{
    write_files("a/src/x.c", "", "b/pkg/x.py", "", "b/start", "", "c/top/code/Makefile", "all:\n",
                "d/script", "", NULL);
    expect_files("a", "true", "src/x.c");
    expect_files("b", "true", "pkg/x.py start");
    expect_files("c", "make -C code", "code/Makefile");
    expect_files("c", "make", "Makefile");
    expect_files("d", "true", "script");
    expect_verdict(shell("mkdir e; rookjudge grade list.yaml e --format json"), "CE", "handed in");
}

Test(project_submission, canvas_suffixes_go_unless_the_build_names_them)
{
    write_files("class/ada_1815_90210_Makefile", "broken", "class/ada_1815_90211_Makefile-1",
                "all: hi.c step-1.c pic.bmp\n", "class/ada_1815_90212_hi-1.c", HELLO,
                "class/ada_1815_90213_step-1.c", "", "class/ada_1815_90214_pic-2.bmp", "", NULL);
    expect_files("--class class", "make -s", "Makefile hi.c pic.bmp step-1.c");
}

Test(project_submission, a_class_of_one_is_not_split_into_its_files)
{
    write_files("suite.yaml", MADE, "class/ada/Makefile", MAKEFILE, "class/ada/hi.c", HELLO, NULL);
    expect_all_accepted("--class class", 1);
}

static void write_class(void)
{
    write_files("suite.yaml", "build: make\ncases: [open, {folder: shut, hidden: true}]\n", NULL);
    write_files("open/1.run", "./hi", "open/1.out", "hi\n", "open/1.err", "", "open/1.rc", "0",
                "shut/1.run", "./hi | cat - shut/trap.txt; ls -A shut/d", "shut/1.out",
                "hi\nambush\n.dot\nempty\n", "shut/1.err", "", "shut/1.rc", "0", "shut/trap.txt",
                "ambush\n", "shut/d/.dot", "", "class/ada/Makefile", MAKEFILE, "class/ada/hi.c",
                HELLO, "class/bo/Makefile", "hi:\n\tcp /bin/true hi\n", "class/bo/hi.c", HELLO,
                NULL);
    shell("mkdir shut/d/empty");
}

Test(project_submission, feedback_keeps_a_hidden_case_hidden)
{
    write_class();
    struct run run = shell("rookjudge grade suite.yaml --class class --feedback out --format json");
    cr_expect_str_eq(verdicts_of(run, "ada"), "AC AC");
    cr_expect_str_eq(verdicts_of(run, "bo"), "WA WA");
    const char *feedback = shell("cat out/bo*").out;
    expect_contains(feedback, "./hi");
    expect_lacks(feedback, "ambush");
    expect_lacks(feedback, "trap.txt");
}

Test(project_submission, resuming_regrades_a_changed_makefile_and_refuses_a_changed_test)
{
    write_class();
    shell("rookjudge grade suite.yaml --class class -o r.jsonl");
    write_file("class/bo/Makefile", MAKEFILE);
    const char *again = "rookjudge grade suite.yaml --class class --resume r.jsonl --format json";
    struct run run = shell("%s", again);
    expect_contains(run.err, "going on from 2 results");
    cr_expect_str_eq(verdicts_of(run, "bo"), "AC AC");
    write_file("open/1.run", "./hi x");
    cr_expect_eq(shell("%s", again).status, 2);
}

Test(project_submission, shards_merge_into_the_whole)
{
    write_class();
    struct run run = shell("for n in 1 2; do rookjudge grade suite.yaml --class class --shard $n/2 "
                           "-o $n.jsonl >&2; done; rookjudge report 1.jsonl 2.jsonl --format json");
    cr_expect_str_eq(verdicts_of(run, "ada"), "AC AC");
    cr_expect_str_eq(verdicts_of(run, "bo"), "WA WA");
}

static void expect_score_on_gradescope(const char *suite, double score)
{
    struct run run =
        shell("rookjudge autograder %s -o a.zip >&2 && rm -rf g && mkdir -p g/source/bin && "
              "unzip -q a.zip -d g/source && ln -s \"$ROOKJUDGE\" g/source/bin/rookjudge && "
              "cp -r class/ada g/submission && AUTOGRADER_ROOT=$PWD/g g/source/run_autograder && "
              "cat g/results/results.json",
              suite);
    cr_assert_not_null(run.json, "%s%s", run.out, run.err);
    cr_expect_eq(number_at(run.json, "score"), score, "%s", run.out);
}

Test(project_submission, the_gradescope_zip_holds_a_test_folder_whole)
{
    write_class();
    expect_score_on_gradescope("suite.yaml", 2);
    expect_score_on_gradescope("shut", 1);
}

Test(project_submission, a_source_beside_the_projects_folder_keeps_its_name)
{
    write_files("suite.yaml", "build: make\nrun: cat made README.py\ncases: [{expected: ab}]\n",
                "ada/README.py", "b", "ada/.ycm_extra_conf.py", "",
                "ada/a_long_name_for_a_project/Makefile", "made:\n\tprintf a >made\n", NULL);
    expect_verdict(shell("rookjudge grade suite.yaml --submission ada --format json"), "AC", "");
}
