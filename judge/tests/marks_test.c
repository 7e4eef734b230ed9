/* Lateness, the teacher's sheet, feedback that goes back, and regrades. */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(marks);

#define LAB                                                                        \
    "name: Lab\nfunction: int f(int n)\nlate: {per_day: 10%, most: 50%}\ncases:\n" \
    "  - {n: 1, expected: 2, points: 6}\n  - {n: 2, expected: 4, points: 4, hidden: true}\n"
#define RIGHT "int f(int n) { return 2 * n; }\n"
#define HALF_RIGHT "int f(int n) { return n + 1; }\n"
#define GRADE "rookjudge grade lab.yaml --class class "
#define HEADER "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n"

static void write_canvas_class(void)
{
    write_files("lab.yaml", LAB, "class/byronada_1_91_a.c", RIGHT,
                "class/hoppergrace_LATE_2_92_a.c", RIGHT, "class/liwei_3_93_a.c", HALF_RIGHT,
                "class/liwei_LATE_4_94_a.c", HALF_RIGHT, "class/team_7_LATE_5_95_a.c", RIGHT, NULL);
}

static void write_moodle_class(void)
{
    write_files("lab.yaml", LAB, "class/Ada Byron_1_assignsubmission_file/a.c", RIGHT,
                "class/Björn Ek_2_assignsubmission_file/a.c", HALF_RIGHT,
                "class/Cy Young_3_assignsubmission_file/a.c", HALF_RIGHT, NULL);
}

static struct run adjusted(const char *sheet)
{
    write_file("adjust.csv", sheet);
    return shell(GRADE "--adjust adjust.csv --format json --feedback out");
}

Test(marks, lateness_comes_first_and_scores_stay_in_range_unless_they_are_set)
{
    write_canvas_class();
    struct run run = shell(GRADE "--format json");
    cr_expect_eq(score_of(run, "hoppergrace"), 9);
    cr_expect_eq(number_at(candidate_named(run, "hoppergrace"), "raw_score"), 10);
    cr_expect_null(json_object_get(candidate_named(run, "byronada"), "raw_score"));
    run = adjusted(
        "Student,ID,Late Days,ADJUSTMENT,score,comment\nAda Byron,,,+3,,\n"
        "\"Hopper, Grace\",,9,-1,,O(n²) is slow\nLi Wei,3,,-7,,\nliwei,4,0,,,\nteam_7,,,,12,\n");
    const struct {
        const char *name;
        double score;
    } due[] = {
        {"byronada", 10}, {"hoppergrace", 4}, {"liwei (3)", 0}, {"liwei (4)", 6}, {"team_7", 12}};
    for (size_t i = 0; i < COUNT_OF(due); i++)
        cr_expect_eq(score_of(run, due[i].name), due[i].score, "%s", due[i].name);
    expect_contains(
        read_file("out/hoppergrace.txt"),
        "Score: 4 of 10\n    Raw score: 10 of 10\n    Late by 9 days: -5 (50% of the raw score, "
        "which is "
        "the most that lateness costs)\n    Adjustment: -1\n    Comment: O(n²) is slow\n");
    expect_contains(read_file("out/liwei (3).txt"), "between 0 and the maximum: +1\n");
    expect_contains(read_file("out/liwei (4).txt"), "Extension");
    expect_contains(read_file("out/team_7.txt"), "Set by the teacher: 12\n");
}

Test(marks, the_sheet_may_be_as_any_spreadsheet_saves_it)
{
    static const char *const sheets[] = {
        "student;adjustment\r\nEk, Björn;-1,5\r\n",
        "\xef\xbb\xbfsep=;\nStudent;Adjustment;Notes\nbjorn ek;\"−1,5\";x\n;;\n",
        "student\tadjustment\nBj\xf6rn Ek\t-1.5\n",
        "Marks for lab 3,,\nid,student,adjustment\nParticipant 2,,-1.50\n"};
    write_moodle_class();
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        cr_expect_eq(score_of(adjusted(sheets[i]), "Björn Ek"), 4.5, "%s", sheets[i]);
}

Test(marks, a_doubt_in_the_sheet_stops_with_its_line)
{
    static const char *const rows[][2] = {
        {"student,score\nbyronada,1\nNobody,2\n", "adjust.csv:3: \"Nobody\" matches nobody"},
        {"student,score\n\nLi Wei,2\n",
         "adjust.csv:3: \"Li Wei\" fits both liwei (3) and liwei (4)"},
        {"student,score\nbyronada,1\nAda Byron,2\n",
         "adjust.csv:3: byronada has a row already, on line 2"},
        {"student,id,score\nbyronada,2,1\n",
         "adjust.csv:2: the name is byronada's, but the id is hoppergrace's"},
        {"student,adjustment\nbyronada,10%\n",
         "adjust.csv:2: \"adjustment\" should be a number of points"},
        {"student,adjustment\nbyronada,1,5\n", "adjust.csv:2: this row has 3 cells"},
        {"student,late_days\nbyronada,-1\n", "adjust.csv:2: \"late_days\" should be"},
        {"student,adjustmnt\nbyronada,1\n",
         "adjust.csv:1: unknown column \"adjustmnt\"; did you mean"},
        {"who,score\nbyronada,1\n", "adjust.csv:1: the sheet needs a header"}};
    write_canvas_class();
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_refusal(adjusted(rows[i][0]), rows[i][1]);
    write_file("lab.yaml", "function: int f(int n)\nlate: {per_day: 10}\ncases: [{n: 1}]\n");
    expect_refusal(shell(GRADE), "lab.yaml:2:17: \"per_day\" should be a share");
}

Test(marks, stored_results_take_a_sheet_once_and_keep_it)
{
    write_canvas_class();
    write_files("one.csv", "student,adjustment\nhoppergrace,-2\n", "two.csv",
                "student,late_days\nhoppergrace,2\n", NULL);
    shell(GRADE "--adjust one.csv -o run.jsonl");
    shell(GRADE "--student hoppergrace -o again.jsonl; rm -r class lab.yaml");
    const struct {
        const char *arguments;
        double score;
    } due[] = {{"", 7}, {"--adjust one.csv", 7}, {"--adjust two.csv", 8}, {"again.jsonl", 7}};
    for (size_t i = 0; i < COUNT_OF(due); i++)
        cr_expect_eq(
            score_of(shell("rookjudge report run.jsonl %s --format json", due[i].arguments),
                     "hoppergrace"),
            due[i].score, "%s", due[i].arguments);
}

static const char *names_in(const char *zip)
{
    return shell("python3 -c \"import zipfile; print(*zipfile.ZipFile('%s').namelist(), sep='|', "
                 "end='')\"",
                 zip)
        .out;
}

Test(marks, feedback_goes_back_under_the_names_that_each_site_wants)
{
    write_canvas_class();
    shell(GRADE "-o run.jsonl; rookjudge report run.jsonl --feedback canvas.zip; rm -r class");
    cr_expect_str_eq(
        names_in("canvas.zip"),
        "byronada_1_91_feedback.txt|hoppergrace_2_92_feedback.txt|liwei_3_93_feedback.txt|"
        "liwei_4_94_feedback.txt|team7_5_95_feedback.txt");
    write_moodle_class();
    shell(GRADE "--feedback moodle.zip --student '[AB]*'");
    cr_expect_str_eq(names_in("moodle.zip"), "Ada Byron_1_assignsubmission_file_feedback.txt|Björn "
                                             "Ek_2_assignsubmission_file_feedback.txt");
    pack_folder("class", "class.zip");
    expect_refusal(shell("rookjudge grade lab.yaml --class class.zip --feedback class.zip"),
                   "this run reads class.zip");
    expect_refusal(shell("rookjudge grade lab.yaml --submission class.zip --feedback class.zip"),
                   "this run reads class.zip");
}

Test(marks, the_sheet_can_say_whose_row_a_folder_has)
{
    write_files("lab.yaml", LAB, "class/octocat/a.c", RIGHT, "class/other/a.c", RIGHT, "adjust.csv",
                "student,id\noctocat,7\n", "sheet.csv", HEADER "Participant 7,Ada Byron,,100,\n",
                NULL);
    struct run run =
        shell(GRADE "--adjust adjust.csv --gradebook sheet.csv -o out.csv --feedback out.zip");
    expect_contains(read_file("out.csv"), "Ada Byron,100.00,100,\"Score: 10 of 10, scaled to a "
                                          "grade out of 100. 2 of 2 cases passed.");
    cr_expect_str_eq(names_in("out.zip"),
                     "Ada Byron_7_assignsubmission_file_feedback.txt|other.txt");
    expect_contains(run.err, "will know whose 1 of the files are");
}

Test(marks, comments_fill_the_worksheet_but_never_replace_a_teachers_own)
{
    write_moodle_class();
    write_files("sheet.csv",
                HEADER "Participant 1,Ada Byron,,10,\nParticipant 2,Bj\xf6rn Ek,,10\nParticipant "
                       "3,Cy Young,,10,See me\n",
                "adjust.csv",
                "student,adjustment,comment\nBjörn Ek,1,\"Use \"\"<stdio.h>\"\", 好\"\n", NULL);
    shell(GRADE "--gradebook sheet.csv -o plain.csv");
    expect_lacks(read_file("plain.csv"), "Score");
    struct run run =
        shell(GRADE "--gradebook sheet.csv --adjust adjust.csv --feedback out.zip -o out.csv");
    cr_expect_str_eq(shell("LC_ALL=C sed 's/ #[0-9a-f]*\"/\"/' out.csv").out, HEADER
                     "Participant 1,Ada Byron,10.00,10,\"Score: 10 of 10. 2 of 2 cases passed.\"\n"
                     "Participant 2,Bj\xf6rn Ek,7.00,10,\"Score: 7 of 10. Raw score: 6 of 10. "
                     "Adjustment: +1. Comment: Use "
                     "\"\"&lt;stdio.h>\"\", &#22909;. 1 of 2 cases passed.\"\nParticipant 3,Cy "
                     "Young,6.00,10,See me\n");
    expect_contains(run.err, "sheet.csv:4: the comment on Cy Young was written by hand");
    shell("LC_ALL=C sed -i 's/10 of 10\\./& Well done./' out.csv");
    shell(GRADE "--gradebook out.csv --feedback out.zip -o again.csv");
    expect_contains(read_file("again.csv"), "Well done.");
    expect_contains(read_file("again.csv"), "6.00,10,\"Score: 6 of 10. 1 of 2");
}

Test(marks, a_regrade_touches_only_what_it_is_asked_to)
{
    write_moodle_class();
    write_file(
        "sheet.csv", HEADER
        "Participant 1,Ada Byron,3,10,\nParticipant 2,Björn Ek,1,10,\nParticipant 3,Cy Young,,10,\n"
        "Participant 4,Di Absent,,10,\n");
    shell(GRADE "-o run.jsonl --feedback out; echo mine >'out/Ada Byron.txt'");
    write_file("class/Björn Ek_2_assignsubmission_file/a.c", RIGHT);
    struct run run = shell(GRADE "--student 'bjorn ek' --baseline run.jsonl --gradebook sheet.csv "
                                 "-o one.csv --feedback out");
    expect_contains(run.out, "scores (1)\n    Björn Ek: was 6, now 10 of 10 (+4)\n");
    expect_lacks(run.out, "gone");
    expect_lacks(run.err, "handed in nothing");
    cr_expect_str_eq(read_file("one.csv"), shell("sed 's/Ek,1,/Ek,10.00,/' sheet.csv").out);
    cr_expect_str_eq(read_file("out/Ada Byron.txt"), "mine\n");
    run = shell(GRADE "--keep-grades --gradebook sheet.csv -o kept.csv --feedback kept.zip");
    cr_expect_str_eq(names_in("kept.zip"), "Cy Young_3_assignsubmission_file_feedback.txt");
    cr_expect_str_eq(shell("cut -d, -f3 kept.csv | xargs").out, "Grade 3 1 6.00\n");
    expect_contains(run.err, "keeps 2 grades");
    expect_refusal(shell(GRADE "--student 2 -o run.jsonl"), "which --student would lose");
    expect_refusal(shell(GRADE "--student Eve"),
                   "no student has a name or an id that matches \"Eve\"");
}

Test(marks, they_stay_with_their_student_through_a_regrade_and_a_late_namesake)
{
    write_files("lab.yaml", LAB, "class/Li Wei_13_assignsubmission_file/a.c", RIGHT, "adjust.csv",
                "student,score\nLi Wei,7\n", NULL);
    shell(GRADE "--adjust adjust.csv -o first.jsonl; cp first.jsonl resumed.jsonl");
    cr_expect_eq(score_of(shell(GRADE "--resume resumed.jsonl --format json"), "Li Wei"), 7);
    write_file("class/Li Wei_12_assignsubmission_file/a.c", HALF_RIGHT);
    struct run run = shell(GRADE "--baseline first.jsonl --format json");
    cr_expect_eq(score_of(run, "Li Wei (13)"), 7);
    cr_expect_null(json_object_get(json_object_get(run.json, "baseline"), "scores"));
    run = shell(
        "rm -r class/*13*; " GRADE
        "-o second.jsonl >/dev/null; rookjudge report first.jsonl second.jsonl --format json");
    cr_expect_eq(score_of(run, "Li Wei (13)"), 7);
    cr_expect_eq(score_of(run, "Li Wei (12)"), 6);
}

Test(marks, an_id_alone_is_not_taken_for_a_groups_number)
{
    write_files("lab.yaml", LAB, "class/Team A_5_assignsubmission_file/a.c", RIGHT,
                "class/Team B_6_assignsubmission_file/a.c", RIGHT, "sheet.csv",
                "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 6,Bob,Team "
                "A,,10\nParticipant 9,Ann,Team B,,10\n",
                "adjust.csv", "student,id,adjustment\n,6,-1\n", NULL);
    expect_refusal(shell(GRADE "--adjust adjust.csv --gradebook sheet.csv -o out.csv"),
                   "would get this row");
}

#define CY "class/Cy Young_3_assignsubmission_file"

Test(marks, a_regrade_never_replaces_the_results_of_somebody_else)
{
    write_moodle_class();
    shell(GRADE "-o run.jsonl; " GRADE "--student 1 -o regrade.jsonl");
    expect_refusal(shell(GRADE "--student 2 -o regrade.jsonl"), "has the results of Ada Byron");
    cr_expect_eq(shell(GRADE "--student 1 -o regrade.jsonl").status, 0);
    expect_refusal(
        shell("rm -r class/[BC]*; " GRADE "--student 1 --baseline run.jsonl -o run.jsonl"),
        "has the results of Björn Ek");
}

Test(marks, they_follow_an_id_but_not_into_another_assignment)
{
    write_moodle_class();
    write_file("adjust.csv", "student,score\nCy Young,7\n");
    shell(GRADE "--adjust adjust.csv -o run.jsonl; mv '" CY
                "' 'class/Cy Old_3_assignsubmission_file'");
    struct run run = shell(GRADE "--baseline run.jsonl --format json");
    cr_expect_eq(score_of(run, "Cy Old"), 7);
    expect_contains(run.err, "Cy Old keeps the marks of Cy Young");
    run = shell("sed -i 's/name: Lab/name: Next/' lab.yaml; " GRADE
                "--baseline run.jsonl --format json");
    cr_expect_eq(score_of(run, "Cy Old"), 6);
    expect_contains(run.err, "are for \"Lab\", so they are not applied");
}

Test(marks, a_regrades_copy_of_them_neither_goes_stale_nor_stands_for_the_class)
{
    write_moodle_class();
    write_files("old.csv", "student,adjustment\nCy Young,-3\nAda Byron,-1\n", "new.csv",
                "student,adjustment\nCy Young,-1\n", NULL);
    shell(GRADE "--adjust old.csv -o run.jsonl");
    write_file(CY "/a.c", RIGHT);
    cr_expect_eq(
        score_of(shell(GRADE "--student 3 --baseline run.jsonl -o regrade.jsonl --format json"),
                 NULL),
        7);
    expect_refusal(shell(GRADE "--baseline regrade.jsonl"), "a regrade without Ada Byron");
    cr_expect_eq(
        score_of(shell(GRADE "--baseline run.jsonl --baseline regrade.jsonl --format json"),
                 "Ada Byron"),
        9);
    shell("rookjudge report run.jsonl --adjust new.csv -o run.jsonl");
    const char *merge = "rookjudge report run.jsonl regrade.jsonl --format json";
    cr_expect_eq(score_of(shell("%s", merge), "Cy Young"), 9);
    shell(GRADE "--student 3 --adjust old.csv -o regrade.jsonl");
    cr_expect_eq(score_of(shell("%s", merge), "Cy Young"), 7);
}

Test(marks, points_of_the_whole_suite_are_not_scaled_by_part_of_it)
{
    write_moodle_class();
    write_files("adjust.csv", "student,score\nCy Young,8\n", "sheet.csv",
                HEADER "Participant 1,Ada Byron,,10,\nParticipant 3,Cy Young,,10,\n", NULL);
    struct run run = shell(GRADE "--case 2 --adjust adjust.csv --gradebook sheet.csv -o out.csv");
    cr_expect_str_eq(shell("cut -d, -f3 out.csv | xargs").out, "Grade 10.00\n");
    expect_contains(run.err, "Cy Young has marks in points of the whole suite");
    expect_refusal(shell(GRADE "--gradebook sheet.csv --grade-column 'Full name' -o out.csv"),
                   "cannot take the grades");
}

Test(marks, a_kept_grade_withholds_feedback_from_that_member_alone)
{
    write_files("lab.yaml", LAB, "class/Alfa_5_assignsubmission_file/a.c", RIGHT, "sheet.csv",
                "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant "
                "1,Ann,Alfa,3,10\nParticipant 2,Bob,Alfa,,10\n",
                NULL);
    shell(GRADE "--keep-grades --gradebook sheet.csv -o out.csv --feedback out.zip");
    cr_expect_str_eq(names_in("out.zip"), "Bob_2_assignsubmission_file_feedback.txt");
}
