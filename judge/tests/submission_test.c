/* Submissions of several files. */
#include "judge/tests/fixtures.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(submission);

Test(submission, the_entry_is_chosen_and_only_what_it_needs_is_built)
{
    static const char *const files[][2] = {
        {"split/lab.c", "#include \"Add.h\"\nint twice(int n) { return add(n, n) + offset; }\n"},
        {"split/include/add.h", "int add(int, int);\nextern int offset;\n"},
        {"split/src/add.c", "#include \"add.h\"\nint add(int a, int b) { return a + b; }\nint "
                            "main(void) { return 1; }\n"},
        {"split/src/offset.c", "int offset = 0;\n"},
        {"split/test.c", "int n;\nint main(void) { this does not compile }\n"},
        {"copies/lab (1).c", ADDS_ONE},
        {"copies/lab.c", DOUBLES},
        {"copies/old/a.c", SQUARES},
        {"includes a source/main.c", "#include \"impl.c\"\nint main(void) { return twice(0); }\n"},
        {"includes a source/impl.c", "static " DOUBLES},
        {"broken helper/lab.c", "int add(int, int);\nint twice(int n) { return add(n, n); }\n"},
        {"broken helper/add.c", "\nint add(int a, int b) { return a + c; }\n"},
        {"peeks/lab.c", "#include \"../copies/lab.c\"\n#include \"../../class/copies/old/a.c\"\n"},
        {"odd names/x.c/\"quoted\".c", DOUBLES},
    };
    write_file("suite.yaml", DOUBLING DOUBLING_CASES);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        write_file(format("class/%s", files[i][0]), files[i][1]);
    struct run run = shell("rookjudge grade suite.yaml --class class --format json");
    static const char *const verdicts[][2] = {
        {"split", "AC"},         {"copies", "AC"}, {"includes a source", "AC"},
        {"broken helper", "CE"}, {"peeks", "CE"},  {"odd names", "AC"}};
    for (size_t i = 0; i < COUNT_OF(verdicts); i++) {
        json_t *student = candidate_named(run, verdicts[i][0]);
        cr_expect_str_eq(text_at(student, "verdict"), verdicts[i][1], "%s: %s", verdicts[i][0],
                         reason_of(student));
    }
    expect_contains(text_at(candidate_named(run, "copies"), "note"),
                    "lab.c was graded and not lab (1).c:");
    expect_contains(reason_of(candidate_named(run, "broken helper")), "add.c:2:");
}

Test(submission, grading_again_compiles_only_what_changed)
{
    write_file("suite.yaml", DOUBLING DOUBLING_CASES);
    write_file("class/ada/lab.c", DOUBLES);
    write_file("class/bob/lab.c", SQUARES);
    write_file("class/cyd/lab.c", "int twice(");
    const char *count_builds =
        "rookjudge grade suite.yaml --class class >/dev/null; find .cache -type f | wc -l";
    long before = strtol(shell("%s", count_builds).out, NULL, 10);
    write_file("suite.yaml", DOUBLING DOUBLING_CASES "  - {n: 3, expected: 6, points: 2}\n");
    cr_expect_eq(strtol(shell("%s", count_builds).out, NULL, 10), before);
    write_file("class/dee/lab.c", ADDS_ONE);
    cr_expect_eq(strtol(shell("%s", count_builds).out, NULL, 10), before + 1);
}

Test(submission, a_file_for_each_group_leaves_no_doubt)
{
    write_file("suite.yaml", "groups: {a: {function: int twice(int n)}, b: {function: int one()}}\n"
                             "cases: [{group: a, n: 2, expected: 4}, {group: b, expected: 1}]\n");
    write_file("class/ada/twice.c", DOUBLES);
    write_file("class/ada/one.c", "int one(void) { return 1; }\n");
    write_file("class/bob/notes.txt", "");
    struct run run = shell("rookjudge grade suite.yaml --class class --format json");
    cr_expect_str_eq(text_at(candidate_named(run, "ada"), "verdict"), "AC");
    expect_lacks(run.out, "was graded and not");
}

Test(submission, a_refusal_is_broken_between_words_on_a_terminal)
{
    write_file("suite.yaml", DOUBLING DOUBLING_CASES);
    write_file("class/ada_1_text.html", "");
    struct run run = shell("NO_COLOR=1 script -qec 'stty cols 80; rookjudge grade suite.yaml "
                           "--class class' /dev/null");
    expect_contains(run.out, "course site is\r\n    not graded");
}

Test(submission, a_copy_never_hides_that_the_work_fails)
{
    write_files("suite.yaml", DOUBLING DOUBLING_CASES, "class/unclosed/lab.c", "/* to do\n" SQUARES,
                "class/unclosed/lab_backup.c", DOUBLES, "class/misspelt/lab.c",
                "int twise(int n) { return n; }\n", "class/misspelt/old/lab.c", DOUBLES,
                "class/helper/lab.c", DOUBLES_BY_ADDING, "class/helper/add.c",
                "int ad(void) { return 0; }\n", "class/helper/old/add.c", ADD,
                "class/template/lab.c", "int to_do;\n", "class/template/lab (1).c", DOUBLES, NULL);
    struct run run = shell("rookjudge grade suite.yaml --class class --format json");
    cr_expect_str_eq(text_at(candidate_named(run, "unclosed"), "verdict"), "CE");
    cr_expect_str_eq(text_at(candidate_named(run, "misspelt"), "verdict"), "CE");
    cr_expect_str_eq(text_at(candidate_named(run, "helper"), "verdict"), "CE");
    run = shell("rookjudge grade suite.yaml --submission class/template");
    cr_expect_eq(run.status, 0);
    expect_contains(run.out, "lab (1).c was graded and not lab.c: that lacks what is called");
}

Test(submission, a_name_that_the_headers_have_too_is_shared_between_files)
{
    write_files("suite.yaml", DOUBLING DOUBLING_CASES, "own/lab.c",
                "int y1(int);\nint twice(int n) { return y1(n); }\n", "own/more.c",
                "int y1(int n) { return fmax(2 * n, 0); }\n", NULL);
    expect_all_accepted("--submission own", 1);
}
