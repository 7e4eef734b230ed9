/* What a case may ask beyond standard output, and the ways of comparing it. */
#include "judge/grading/load.h"
#include "judge/suite/fingerprint.h"
#include "judge/tests/verdicts.h"

SUITE_IN_FOLDER(demands);

static const char echo[] =
    "int main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); return 0; }\n";

Test(demands, standard_error_is_judged_only_where_it_is_stated)
{
    static const struct case_row rows[] = {
        {"run: echo a >&2, stderr: a", "AC", NULL},
        {"run: echo a >&2, expected: \"\"", "AC", NULL},
        {"run: echo b; echo a >&2, stderr: a", "AC", NULL},
        {"run: echo a >&2, stderr: \"\"", "WA", "stderr: line 1: expected no output, got \"a\""},
        {"run: echo a, stderr: a", "WA", "stderr: "},
        {"run: echo a >&2, stderr: a, check: exact", "WA", NULL},
        {"run: \"(echo a; yes '' | head -c 300000; echo b) >&2\", stderr: a", "WA",
         "longer than the 256 KiB"},
    };
    write_file("work/main.c", "int main(void) { return 0; }\n");
    write_rows("", rows, COUNT_OF(rows));
    expect_rows("work", rows, COUNT_OF(rows));
}

Test(demands, output_files_are_text_or_bytes_and_never_links)
{
    static const struct case_row rows[] = {
        {"run: mkdir d; echo 1 > d/f, output_files: {d/f: 1}", "AC", NULL},
        {"run: echo 2 > f, output_files: {f: 1}", "WA", "f: line 1: expected \"1\", got \"2\""},
        {"run: \"true\", output_files: {f: \"\"}", "WA", "f: it left no such file"},
        {"run: echo 1 > g; ln -s g f, output_files: {f: 1}", "WA", "not a plain file"},
        {"run: mkdir e; echo 1 > e/f; ln -s e d, output_files: {d/f: 1}", "WA", NULL},
        {"run: head -c 2000 /dev/zero > f, output_files: {f: 1}", "WA",
         "larger than the output limit of 1 KiB"},
        {"run: printf abc > f, output_files: {f: {file: want}}", "AC", NULL},
        {"run: printf aXc > f, output_files: {f: {file: want}}", "WA",
         "f: offset 1 (0x1): expected 62 63, got 58 63; it differs in 1 of its 3 bytes"},
        {"run: echo abc > f, output_files: {f: {file: want}}", "WA",
         "expected the end of the file, got 0a; it has 4 bytes, not 3"},
    };
    write_file("work/main.c", "int main(void) { return 0; }\n");
    write_file("want", "abc");
    write_rows("limits: {output: 1KiB}", rows, COUNT_OF(rows));
    expect_rows("work", rows, COUNT_OF(rows));
    expect_contains(shell("rookjudge autograder suite.yaml -o a.zip && unzip -l a.zip").out,
                    "suite/want");
}

Test(demands, a_crash_or_a_missing_program_is_not_the_failure_that_is_due)
{
    static const struct case_row rows[] = {
        {"run: exit 3, exit: nonzero", "AC", NULL},
        {"run: exit 255, exit: nonzero", "AC", NULL},
        {"run: exit 0, exit: nonzero", "RE", "status 0, where it should have failed"},
        {"run: exit 0, exit: any", "AC", NULL},
        {"run: exit 9, exit: any", "AC", NULL},
        {"run: exit 127, exit: nonzero", "AC", NULL},
        {"run: ./absent, exit: nonzero", "RE", "a command that is not there"},
        {"run: ./main.c, exit: 0", "RE", NULL},
        {"run: \"sh -c 'kill -SEGV $$'; exit $?\", exit: nonzero", "RE", "segmentation fault"},
        {"run: kill -SEGV $$, exit: any", "RE", "segmentation fault"},
    };
    write_file("work/main.c", "int main(void) { return 0; }\n");
    write_rows("", rows, COUNT_OF(rows));
    expect_rows("work", rows, COUNT_OF(rows));
    expect_lacks(shell("rookjudge grade suite.yaml work --format json").out, "--sanitize");
    expect_refusal(shell("rookjudge grade suite.yaml work --sanitize"),
                   "put the flags in \"build\"");
}

Test(demands, searches_and_letter_case)
{
    static const struct case_row rows[] = {
        {"input: a big cat, expected: big, check: contains", "AC", NULL},
        {"input: a BIG cat, expected: big, check: contains", "WA",
         "expected text that contains \"big\", got \"a BIG cat\""},
        {"input: a BIG cat, expected: big, check: contains, ignore_case: true", "AC", NULL},
        {"input: \"Usage: x\", expected: \"^usage: \", check: regex, ignore_case: true", "AC",
         NULL},
        {"input: \"a usage: x\", expected: \"^usage: \", check: regex", "WA",
         "expected a match for"},
        {"input: !!binary /yA0Mg==, expected: \"4[0-9]$\", check: regex", "AC", NULL},
        {"input: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!, expected: \"^(a+)+$\", check: regex",
         "WA", "given up"},
        {"input: YES, expected: yes, ignore_case: true", "AC", NULL},
        {"input: aBc, expected: AbC, check: exact, ignore_case: true", "AC", NULL},
        {"input: aBd, expected: AbC, check: exact, ignore_case: true", "WA", "column 3"},
    };
    write_file("echo.c", echo);
    write_rows("limits: {time: 5s}", rows, COUNT_OF(rows));
    expect_rows("echo.c", rows, COUNT_OF(rows));
}

Test(demands, a_case_outranks_its_group_the_command_line_and_the_suite)
{
    static const struct case_row rows[] = {
        {"input: \"1 \", expected: 1", "WA", NULL},
        {"input: \"1.05 \", expected: 1.0, group: g", "AC", NULL},
        {"input: 1.05, expected: 1.0, group: g, tolerance: 0.01", "WA", NULL},
        {"input: \"1 \", expected: 1, group: g, check: exact", "WA", NULL},
        {"input: \"1.005 \", expected: 1.0", "WA", NULL},
    };
    write_file("echo.c", echo);
    write_rows("check: exact\n"
               "groups: {g: {check: tokens, tolerance: 0.1}}",
               rows, COUNT_OF(rows));
    expect_rows("echo.c", rows, COUNT_OF(rows));
    static const struct case_row overridden[] = {
        {"", "AC", NULL}, {"", "AC", NULL}, {"", "WA", NULL}, {"", "WA", NULL}, {"", "AC", NULL},
    };
    expect_rows("echo.c --check lines --tolerance 0.01", overridden, COUNT_OF(overridden));
    expect_refusal(shell("rookjudge grade suite.yaml echo.c --check unordered"),
                   "one of tokens, lines");
    expect_refusal(shell("rookjudge grade suite.yaml echo.c --tolerance 0.1"),
                   "add --check tokens");
    expect_refusal(shell("rookjudge grade suite.yaml echo.c --tolerance x"), "should be a number");
}

Test(demands, a_parameter_outranks_a_key_of_its_name)
{
    static const struct case_row rows[] = {
        {"hint: 1.5, check: 1, expected: 2.5", "AC", NULL},
        {"hint: 1.5, check: 1, expected: 2.6", "WA", NULL},
        {"hint: 1.5, check: 1, expected: 2.6, tolerance: 0.1", "AC", NULL},
    };
    write_file("f.c", "double f(double a, int b) { return a + b; }\n");
    write_rows("function: double f(double hint, int Check)", rows, COUNT_OF(rows));
    expect_rows("f.c", rows, COUNT_OF(rows));
}

Test(demands, stdio_takes_the_place_of_the_streams)
{
    static const struct case_row rows[] = {
        {"input: 1 2, expected: 3", "AC", NULL},
        {"input: 2 2", "AC", NULL},
    };
    write_file("add.c", "int main(void) { int a, b; if (getchar() != EOF) return 1;\n"
                        "fscanf(fopen(\"add.in\", \"r\"), \"%d%d\", &a, &b); puts(\"noise\");\n"
                        "fprintf(fopen(\"add.out\", \"w\"), \"%d\", a + b); return 0; }\n");
    write_rows("stdio: {input: add.in, output: add.out}\n"
               "reference: add.c",
               rows, COUNT_OF(rows));
    expect_rows("add.c", rows, COUNT_OF(rows));
    write_file("prints.c", "int main(void) { puts(\"3\"); return 0; }\n");
    write_file("three.c",
               "int main(void) { fputs(\"3\", fopen(\"add.out\", \"w\")); return 0; }\n");
    expect_verdict(shell("rookjudge grade suite.yaml prints.c --format json"), "WA",
                   "add.out: it left no such file");
    expect_verdict(shell("rookjudge grade suite.yaml three.c --format json"), "WA",
                   "add.out: line 1: expected \"4\", got \"3\"");
}

Test(demands, files_may_have_folders)
{
    static const struct case_row rows[] = {
        {"run: cat d/e/a; ls -d n, files: {d/e/a: \"x\\n\", n/: \"\"}, expected: x n", "AC", NULL},
        {"run: cat data/in/b, files: [data/], expected: b", "AC", NULL},
        {"run: cat in/b, files: data/., expected: b", "AC", NULL},
        {"run: cat given/t, expected: t", "AC", NULL},
    };
    write_file("work/main.c", "int main(void) { return 0; }\n");
    write_file("data/in/b", "b");
    write_file("given/t", "t");
    write_rows("sources: [given]", rows, COUNT_OF(rows));
    expect_rows("work", rows, COUNT_OF(rows));
    expect_contains(shell("rookjudge autograder suite.yaml -o a.zip && unzip -l a.zip").out,
                    "suite/data/in/b");
}

Test(demands, given_code_may_be_a_folder)
{
    write_file("lib/two.h", "int two(void);\n");
    write_file("lib/two.c", "#include \"two.h\"\nint two(void) { return 2; }\n");
    expect_verdict(grade("sources: [lib]\ncases: [{expected: 2}]",
                         "#include \"lib/two.h\"\nint main(void) { printf(\"%d\", two()); }\n", ""),
                   "AC", "");
}

Test(demands, a_hint_is_all_that_feedback_says_of_a_hidden_case)
{
    expect_verdict(grade("cases: [{input: a, expected: SECRET, hidden: true, hint: Think "
                         "again.},\n {input: a, expected: a, hint: Needless.}]",
                         echo, "--feedback back"),
                   "WA", "");
    const char *feedback = shell("cat back/*").out;
    expect_contains(feedback, "Think again.");
    expect_lacks(feedback, "SECRET");
    expect_lacks(feedback, "Needless.");
    expect_contains(shell("rookjudge grade suite.yaml solution.c").out, "Think again.");
}

Test(demands, a_failure_names_the_limit_on_processes)
{
    const char *forks =
                   "#include <unistd.h>\nint main(void) { for (int i = 0; i < 5; i++) { int p = "
                   "fork();\nif (p < 0) return 1; if (!p) { sleep(2); _exit(0); } } return 0; }\n",
               *suite = "cases: [{exit: 0}]";
    expect_verdict(grade(suite, forks, ""), "RF", "limits: {processes: N}");
    expect_contains(reason_of(candidate_named(grade(suite, forks, "--limit processes=3"), NULL)),
                    "the limit of 3 processes");
    expect_verdict(grade(suite, forks, "--limit processes=8"), "AC", "");
}

Test(demands, each_setting_keeps_old_results_from_being_resumed)
{
    static const char *const suites[] = {
        "cases: [{exit: 0}]",
        "cases: [{exit: any}]",
        "cases: [{exit: 0, stderr: \"\"}]",
        "cases: [{exit: 0, stderr: a}]",
        "cases: [{exit: 0, hint: a}]",
        "cases: [{exit: 0, check: lines}]",
        "cases: [{exit: 0, tolerance: 0.1}]",
        "cases: [{exit: 0, output_files: {a: b}}]",
        "cases: [{exit: 0, output_files: {a: c}}]",
        "cases: [{exit: 0, steps: [{type: a}]}]",
        "cases: [{exit: 0, steps: [{expect: a}]}]",
        "{ignore_case: true, cases: [{exit: 0}]}",
        "{stdio: {input: a}, cases: [{exit: 0}]}",
        "{stdio: {output: a}, cases: [{exit: 0}]}",
        "{limits: {processes: 2}, cases: [{exit: 0}]}",
        "{run: a, cases: [{exit: 0}]}",
        "{run: a, build: b, cases: [{exit: 0}]}",
        "{run: a, cases: [{exit: 0, run: b}]}",
        "{groups: {g: {}}, cases: [{exit: 0, group: g}]}",
        "{groups: {g: {check: lines}}, cases: [{exit: 0, group: g}]}",
    };
    struct digest digests[COUNT_OF(suites)];
    for (size_t i = 0; i < COUNT_OF(suites); i++) {
        SCOPED(suite_free) struct suite suite = {0};
        SCOPED_ERROR(error);
        cr_assert(suite_load_text(&suite, "s.yaml", bytes_of(suites[i]), &error), "%s",
                  error_text(&error));
        digests[i] = suite_fingerprint(&suite, &suite.limits, suite.cases, suite.case_count);
        for (size_t j = 0; j < i; j++)
            cr_expect_str_neq(digests[i].hex, digests[j].hex, "%s and %s", suites[i], suites[j]);
    }
}

Test(demands, the_other_commands_take_a_project_or_say_why_not)
{
    write_file("right/answer", "cat");
    write_file("wrong/answer", "echo 0");
    write_file("seed.c", "int main(void) { puts(\"7\"); return 0; }\n");
    write_file("suite.yaml", "run: sh answer\nreference: right\ngenerator: seed.c\ncases: [{input: "
                             "5}, {input: 5, stderr: \"\"}]\n");
    expect_verdict(shell("rookjudge grade suite.yaml wrong --format json"), "WA", "expected \"5\"");
    cr_expect_eq(shell("rookjudge grade suite.yaml wrong --case 2").status, 0);
    cr_expect_eq(shell("rookjudge compare suite.yaml right --budget 0.3").status, 0);
    expect_contains(shell("rookjudge stress suite.yaml wrong --budget 1").out, "expected \"7\"");
    write_file("suite.yaml",
               "reference: right\ngenerator: seed.c\ncases: [{run: cat, expected: \"\"}]\n");
    expect_refusal(shell("rookjudge stress suite.yaml wrong"), "random inputs need a \"run\"");
    write_file("suite.yaml", "run: cat\nreference: right\ncheck: regex\ncases: [{input: a}]\n");
    expect_refusal(shell("rookjudge grade suite.yaml wrong"), "needs its own \"expected\"");
}

Test(demands, mistakes_have_a_place_and_a_cause)
{
    static const char *const rows[][2] = {
        {"build: make\ncases:\n- {exit: 0}", "s.yaml:3:3: nothing says what the case \"1\" starts"},
        {"function: int f(int a)\nrun: a\ncases: [{a: 1}]",
         "s.yaml:2:1: \"run\" is for a whole program"},
        {"function: int f(int a)\nignore_case: true\ncases: [{a: 1}]",
         "s.yaml:2:1: \"ignore_case\" is about"},
        {"run: a\nsanitize: true\ncases: [{exit: 0}]", "s.yaml:2:1: a project is built by its own"},
        {"run: [a]\ncases: [{exit: 0}]", "should be a shell command"},
        {"limits: {processes: 257}\ncases: [{exit: 0}]", "from 1 to 256"},
        {"limits: {processes: 0}\ncases: [{exit: 0}]", "from 1 to 256"},
        {"cases: [{exit: some}]", "nonzero or any"},
        {"check: regex\ncases:\n- {stderr: \"(a\"}",
         "s.yaml:3:3: \"stderr\" of the case \"1\" is not a regular expression: missing closing"},
        {"cases: [{check: regex, steps: [{expect: \"*\"}]}]", "step 1 of the case"},
        {"cases: [{check: contains, tolerance: 0.1}]", "can have no tolerance"},
        {"cases: [{output_files: {../a: b}}]", "a plain name"},
        {"cases: [{files: {/a: b}}]", "a plain name"},
        {"cases: [{files: {a: b, a/c: d}}]", "both a file and a folder"},
        {"cases: [{output_files: {a: {file: absent}}}]", "cannot read absent"},
        {"cases: [{input: a, steps: [{type: a}]}]", "can have no \"input\""},
        {"cases: [{steps: [{type: \"a\\nb\"}]}]", "is one line"},
        {"cases: [{steps: [{type: a, expect: b}]}]", "a step is one of"},
        {"cases: [{steps: [{waits: false}]}]", "should be true"},
        {"cases: [{exit: 0, steps: [{waits: true}]}]", "no \"exit\" to judge"},
        {"stdio: {input: a}\ncases: [{steps: [{type: a}]}]", "do not go with"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(suite_free) struct suite suite = {0};
        SCOPED_ERROR(error);
        cr_assert_not(suite_load_text(&suite, "s.yaml", bytes_of(rows[i][0]), &error), "%s",
                      rows[i][0]);
        expect_contains(error_text(&error), rows[i][1]);
    }
}

Test(demands, empty_standard_error_is_no_search)
{
    expect_verdict(grade("check: contains\ncases: [{expected: a, stderr: ''}]",
                         "int main(void) { puts(\"a\"); fputs(\"b\", stderr); }", ""),
                   "WA", "stderr: ");
}
