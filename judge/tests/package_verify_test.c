/* ICPC problem packages: verify never passes having checked nothing, and what students see. */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(package_verify);

#define NEW "problem_format_version: 2025-09\n"
#define QUICK "limits: {time_limit: 1}\n"
#define EXITS(status) "int main(void) { return " #status "; }\n"

static void write_package(const char *folder, const char *config)
{
    write_files(format("%s/problem.yaml", folder), config, format("%s/data/secret/1.in", folder),
                "1 2\n", format("%s/data/secret/1.ans", folder), "3\n",
                format("%s/submissions/accepted/sum.c", folder), SUM, NULL);
}

static struct run expect_status(const char *line, int status, const char *words)
{
    struct run run = shell("%s", line);
    cr_expect_eq(run.status, status, "%s: %s%s", line, run.out, run.err);
    expect_contains(format("%s%s", run.out, run.err), words);
    return run;
}

Test(package_verify, only_some_grader_flags_forgive_a_failure)
{
    static const char *const flags[] = {"no_errors", "worst_error", "first_error",
                                        "always_accept no_errors", "always_accept"};
    write_package("p", QUICK);
    write_file("p/submissions/accepted/wrong.c", PRINTS("0"));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        write_file("p/data/testdata.yaml", format("grader_flags: %s\n", flags[i]));
        expect_status("rookjudge verify p", i + 1 < COUNT_OF(flags), "");
    }
}

Test(package_verify, a_broken_input_validator_is_a_fault_of_the_package)
{
    write_package("p", NEW QUICK);
    write_files("p/input_validators/fine.c", EXITS(42), "p/input_validators/v.c", "int main(",
                NULL);
    expect_status("rookjudge verify p", 2, "v.c does not compile");
    write_files("shared.h", "", "p/input_validators/a/v.c", EXITS(42), "p/input_validators/v.c",
                EXITS(43), NULL);
    struct run run =
        expect_status("ln -s ../../../shared.h p/input_validators/a; rookjudge verify p", 2,
                      "shared.h is a link that leads outside");
    expect_contains(run.err, "v.c rejects it");
    expect_status("rm p/input_validators/v.c; rookjudge verify p", 2, "cannot be read");
    expect_status("rookjudge grade p", 0, "cannot be read");
}

Test(package_verify, something_has_to_run)
{
    write_package("p", NEW QUICK);
    write_file("p/input_validators/V.java", "");
    expect_status(ONLY_C "rookjudge verify p", 2, "its inputs are not validated");
    write_file("p/input_validators/v.c", EXITS(42));
    expect_status(ONLY_C "rookjudge verify p", 0, "V.java is not run");
    expect_status(
        "rm p/input_validators/V.java; cd p/submissions/accepted; mv sum.c sum.kt; cd - && "
        "rookjudge verify p",
        2, "none of its solutions can be graded here");
}

Test(package_verify, one_package_does_not_stop_a_contest)
{
    write_package("c/a", NEW "type: multi-pass\n");
    write_package("c/b", NEW QUICK);
    write_file("c/b/output_validator/v.c", "int main(");
    write_package("c/c", NEW QUICK "name: Sound\n");
    write_package("c/d", "");
    write_file("c/d/domjudge-problem.ini", "");
    static const char *const lines[] = {
        "rm c/d/problem.yaml; rookjudge verify c --resume run.jsonl --format json",
        "rookjudge verify c --resume run.jsonl --format json",
        "rookjudge report run.jsonl --format json"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct run run = expect_status(lines[i], 2, "so c/a is not verified");
        expect_contains(run.err, "needs a program in output_validator/");
        expect_contains(run.err, "so c/b is not verified");
        cr_expect_eq(json_array_size(json_object_get(run.json, "candidates")), 2);
        cr_expect_str_eq(text_at(candidate_named(run, NULL), "suite"), "Sound");
    }
}

Test(package_verify, an_invalid_input_has_the_arguments_of_its_folder)
{
    write_package("p", NEW QUICK);
    write_files("p/input_validators/v.c",
                "int main(int n, char **v) { int a; scanf(\"%d\", &a); return n > 1 && a > "
                "atoi(v[1]) ? 43 : 42; }",
                "p/data/invalid_input/small/test_group.yaml", "input_validator_args: ['10']\n",
                "p/data/invalid_input/small/deep/1.in", "50 1\n", NULL);
    expect_status("rookjudge verify p", 0, "");
    write_file("p/data/invalid_input/z.in", "50 1\n");
    expect_status("rookjudge verify p", 2, "z.in: no input validator rejects it");
}

Test(package_verify, a_pattern_may_have_spaces_in_its_braces)
{
    write_package("p", NEW QUICK);
    write_file("p/submissions/submissions.yaml",
               "'accepted/{ x, sum }.c': {'secret/{ 1, 2 }': {required: [WA]}}");
    expect_status("rookjudge verify p", 1, "requires WA");
}

Test(package_verify, a_language_with_a_library_is_still_that_language)
{
    write_package("p", NEW QUICK "languages: [python3numpy, cgmp]\n");
    write_files("p/submissions/accepted/big.c", "#include <gmp.h>\n" SUM,
                "p/submissions/submissions.yaml", "accepted/*: {language: cgmp}\n",
                "p/include/cgmp/three.h", "#define THREE \"3\"\n", "mine.c",
                "#include \"three.h\"\nint main(void) { puts(THREE); }", NULL);
    expect_status("rookjudge verify p", 0, "1 got the expected verdict, 1 not graded");
    expect_verdict(shell("rookjudge grade p mine.c --format json"), "AC", "");
}

Test(package_verify, scores_and_grades_of_subtasks_are_checked)
{
    write_files("p/problem.yaml", "type: scoring\n" QUICK, "p/data/testdata.yaml",
                "range: 0 100\naccept_score: 50\non_reject: continue\n",
                "p/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\n",
                "p/data/secret/a/testdata.yaml", "grader_flags: min\n",
                "p/data/secret/b/testdata.yaml", "grader_flags: min\n", "p/data/secret/a/1.in",
                "aa", "p/data/secret/a/1.ans", "ok", "p/data/secret/b/1.in", "aw",
                "p/data/secret/b/1.ans", "ok", "p/submissions/accepted/full.c", OBEYS(0),
                "p/submissions/accepted/half.c", OBEYS(1), NULL);
    struct run run = expect_status("rookjudge verify p", 0,
                                   "p: accepted/half.c scores 50, and not the full score of 100");
    expect_lacks(run.err, "full.c");
    expect_contains(run.out, " 1/2  ok, AC overall\n");
    expect_contains(run.out, " 2/2  ok\n");
    static const struct {
        const char *grades;
        int status;
        const char *words;
    } rows[] = {
        {"AC WA */", 0, ""},
        {"WA WA */", 1, "@EXPECTED_GRADES@ requires WA on some case of secret/a"},
        {"AC TLE */", 1, "requires TLE"},
        {"AC AC */", 1, "it gets WA on \"secret/b/1\""},
        {"AC WA WA */", 0, "is not checked, as it needs a verdict for each of the 2 groups"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file("p/submissions/partially_accepted/marked.c",
                   format("/* @EXPECTED_GRADES@ %s\n%s", rows[i].grades, OBEYS(1)));
        expect_status("COLUMNS=200 rookjudge verify p", rows[i].status, rows[i].words);
    }
    write_file("p/data/testdata.yaml", "on_reject: continue\n");
    expect_status("rookjudge verify p", 0, "p: accepted/half.c fails 1 case");
}

Test(package_verify, an_accepted_solution_that_a_validator_marks_down_gets_a_warning)
{
    write_package("p", NEW QUICK "type: scoring\n");
    write_file(
        "p/output_validator/v.c",
        "int main(int n, char **v) { char path[999];\n"
        "  sprintf(path, \"%sscore.txt\", v[3]); fputs(\"99\", fopen(path, \"w\")); return 42; }");
    expect_status("rookjudge verify p", 0, "sum.c scores 99, and not the full score of 100");
    write_file("p/submissions/submissions.yaml", "accepted/sum.c: {score: 99}");
    cr_expect_str_empty(shell("rookjudge verify p").err);
}

/* In feedback and for Gradescope, at once and from stored results. */
static void expect_students_see(const char *const *shown)
{
    static const char *const lines[] = {
        "rookjudge grade p mine.c -o run.jsonl --feedback out >staff; cat out/*",
        "rookjudge report run.jsonl --feedback again >staff; cat again/*",
        "rookjudge grade p mine.c --format gradescope"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *text = shell("%s", lines[i]).out;
        expect_lacks(text, "PRIVATE");
        for (const char *const *words = shown; *words; words++)
            expect_contains(text, *words);
    }
    expect_contains(read_file("staff"), "PRIVATE");
}

Test(package_verify, students_see_only_what_is_meant_for_them)
{
    static const char validator[] =
        "void say(char *in, char *name, char *text) { char path[999];\n"
        "  sprintf(path, \"%%s%%smessage.txt\", in, name); fputs(text, fopen(path, \"w\")); }\n"
        "int main(int n, char **v) { %s; return 43; }\n";
    write_package("p", NEW QUICK);
    write_files("mine.c", PRINTS("0"), "p/data/sample/1.in", "PRIVATE\n", "p/data/sample/1.ans",
                "PRIVATE\n", "p/data/sample/1.in.statement", "the question\n",
                "p/data/sample/1.ans.statement", "the reply\n", "p/data/sample/1.yaml",
                "hint: Think again\n", "p/data/secret/1.hint", "Mind the carry\n", NULL);
    expect_students_see(
        (const char *[]){"the question", "the reply", "Think again", "Mind the carry", NULL});
    write_file(
        "p/output_validator/v.c",
        format(validator,
               "say(v[3], \"judge\", \"PRIVATE\\nPRIVATE\"); say(v[3], \"team\", \"Too small\")"));
    expect_students_see((const char *[]){"Too small", "the question", "the reply", NULL});
    shell("rm p/data/sample/*.statement; echo 1 >p/data/sample/1.in");
    write_file("p/output_validator/v.c", format(validator, "fputs(\"PRIVATE\", stderr)"));
    expect_students_see((const char *[]){"the output validator rejects it", NULL});
}

Test(package_verify, another_judges_settings_beside_pairs_get_a_warning)
{
    write_files("t/1.in", "1 2", "t/1.out", "3", "t/init.yml", "", "t/more/problem.conf", "",
                "t/chk.cpp", "", "sum.c", SUM, NULL);
    struct run run = expect_status("rookjudge grade t sum.c", 0, "t/init.yml is not read");
    expect_contains(run.err, "t/more/problem.conf is not read");
    expect_contains(run.err, "t/chk.cpp is not used");
}

#define SCORES(text, status)                                 \
    "int main(int n, char **v) { chdir(v[3]); fputs(\"" text \
    "\", fopen(\"score.txt\", \"w\")); return " #status "; }"

Test(package_verify, each_version_has_its_own_rules_for_a_score_file)
{
    static const struct {
        const char *config, *validator, *verdict, *words;
    } rows[] = {
        {"validation: custom score\n", SCORES("0", 43), "WA", ""},
        {"validation: custom score\n", SCORES("-5", 42), "AC", ""},
        {"validation: custom\n", SCORES("1", 42), "JE", "lacks \"validation: custom score\""},
        {NEW, SCORES("0", 43), "JE", "it rejected"},
        {NEW, SCORES("-5", 42), "JE", "below zero"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *folder = format("p%zu", i);
        write_package(folder, format(QUICK "type: scoring\n%s", rows[i].config));
        write_file(format("%s/output_validators/v.c", folder), rows[i].validator);
        if (same_text(rows[i].config, NEW))
            write_file(format("%s/data/secret/test_group.yaml", folder), "max_score: unbounded");
        expect_verdict(shell("rookjudge grade %s --format json", folder), rows[i].verdict,
                       rows[i].words);
    }
}

Test(package_verify, only_an_accepted_solution_that_runs_sets_the_time_limit)
{
    write_package("p", NEW);
    write_files("p/.timelimit", "5", "p/submissions/accepted/sum.c", EXITS(1),
                "p/submissions/wrong_answer/a.c", PRINTS("0"), NULL);
    const char *line = "rookjudge grade p p/submissions/wrong_answer";
    expect_status(line, 1, "with 5 s");
    shell("mv p/submissions/accepted/sum.c p/submissions/accepted/sum.kt");
    expect_status(line, 1, "with 5 s");
    write_file("p/submissions/accepted/sum.c", SUM);
    expect_status(line, 1, "with 1 s");
}

Test(package_verify, a_contest_may_hold_zipped_packages)
{
    write_package("contest/a", QUICK);
    write_package("b", QUICK);
    write_files("b/submissions/accepted/readme_wrong.c", PRINTS("0"), "b/submissions/accepted/x.hh",
                "", "notes/a.txt", "", NULL);
    pack_folder("b", "contest/b.zip");
    pack_folder("b", "contest/a.zip");
    pack_folder("notes", "contest/notes.zip");
    struct run run = expect_status("rookjudge verify contest", 1,
                                   "3 candidates: 1 did not get the expected verdict\n");
    expect_contains(run.out, "b.zip");
    expect_lacks(run.out, "a.zip");
}

Test(package_verify, a_cases_own_files_arrive_as_they_are)
{
    write_package("p", NEW QUICK);
    write_files(
        "p/data/secret/1.files/DATA.C", "a\r\n", "p/submissions/accepted/sum.c",
        "int main(void) { char s[9]; printf(\"%zu\", fread(s, 1, 9, fopen(\"DATA.C\", \"r\"))); }",
        NULL);
    expect_status("rookjudge verify p", 0, "");
}

Test(package_verify, endless_printing_is_as_good_as_too_slow)
{
    write_package("p", NEW "limits: {time_limit: 5, output: 1}");
    write_file("p/submissions/time_limit_exceeded/a.c",
               "int main(void) { for (int i = 0; i < 9999999; i++) puts(\"3\"); }");
    expect_status("rookjudge verify p", 0, "OLE");
}

Test(package_verify, the_range_in_problem_yaml_outlasts_other_settings)
{
    write_package("p", QUICK "type: scoring\ngrading: {range: 0 5, accept_score: 11}");
    write_file("p/data/testdata.yaml", "on_reject: continue");
    expect_status("rookjudge verify p", 2, "scores 11, where the most is 5");
}
