/* Filling in Moodle's and Canvas's sheets. */
#include "judge/class/gradebook.h"
#include "judge/class/roll.h"
#include "judge/class/roster.h"
#include "judge/tests/class_record.h"
#include "judge/tests/fixtures.h"

SUITE_IN_FOLDER(gradebook);

#define MOODLE "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\n"
#define CANVAS "Student,ID,SIS User ID,SIS Login ID,Section,"

static struct buffer warnings;

PRINTF_LIKE(1) static void note_warning(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    buffer_vprintf(&warnings, pattern, arguments);
    va_end(arguments);
    buffer_add_char(&warnings, '\n');
}

/* Fills sheet.csv into out.csv. Returns that, or else the error. */
static const char *fill_file(const struct suite_result *suite, const char *column)
{
    SCOPED_ERROR(error);
    SCOPED_BUFFER(out);
    SCOPED(gradebook_free) struct gradebook book;
    buffer_truncate(&warnings, 0);
    if (!gradebook_open(&book, "sheet.csv", suite->name, column, &error) ||
        !gradebook_join(&book, suite->candidates, suite->candidate_count, &error))
        return format("error: %s", error_text(&error));
    SCOPED_ARENA(arena);
    struct roll roll = {.all = *suite};
    roll_select(&roll, &arena, &(struct words){0}, &error);
    gradebook_fill(&book, &(struct gradebook_filling){suite, roll.positions, .warn = note_warning},
                   &out);
    write_bytes("out.csv", buffer_bytes(&out));
    return read_file("out.csv");
}

static const char *fill(const struct suite_result *suite, const char *sheet, const char *column)
{
    write_file("sheet.csv", sheet);
    return fill_file(suite, column);
}

/* In the sheet, {before|after} stands for a cell that changes. */
static void expect_filled(const struct suite_result *suite, const char *sheet)
{
    write_file("both", sheet);
    shell("export LC_ALL=C; sed 's/{\\([^|]*\\)|[^}]*}/\\1/g' both >sheet.csv\n"
          "sed 's/{[^|]*|\\([^}]*\\)}/\\1/g' both >expected.csv");
    const char *got = fill_file(suite, NULL);
    cr_expect_str_eq(got, read_file("expected.csv"), "%s\nbecame\n%s", sheet, got);
}

static struct suite_result *ada(void)
{
    struct suite_result *suite = class_record();
    class_add(suite, "Ada Byron", "47", "AAAW");
    return suite;
}

Test(gradebook, only_the_grade_changes_however_the_sheet_was_saved)
{
    static const char *const sheets[] = {
        "\xef\xbb\xbf" MOODLE "\"Participant 47\",Ada,x,{|7.50},10.00,\"a,\r\n\"\"b\"\"\"\r\n\r\n",
        MOODLE "Participant 47,Ada,x,{\"\"|\"7,50\"},\"10,00\",",
        MOODLE "Participant 47,Ada,x,{|\"7,50\"},\"10,00\",\r",
        MOODLE "Participant 47,Ada,x,{3|750.00},\"1,000.00\",=1+1\n",
        MOODLE "Participant 47,Ada,x,7.5,10,\n",
        MOODLE "Participant 47,Ada,x,{|15.00},2.000E+01,\n",
        CANVAS "A (4),Lab 3（5）\nPoints Possible,,,,,1,２０\nAda,47,,,s,,{|15.00}\n",
        "Marks, term 1, 2026\n\n" MOODLE "Participant 47,Ada,x,{|7.50},10,\nTotal,,,0\n",
        "sep=;\r\nID;Name;Status;Bewertung;Bestwertung\r\nTeilnehmer/in47;Ada;x;{|7,50};10\r\n",
        "Tunniste;Nimi;Tila;Arvosana;Enint\xe4\xe4n;Aika\nOsallistuja 47;Ada;x;{|7,50};10,00;a, b, "
        "c\n",
        "識別子\t氏名\t状態\t評点\t最大評点\n参加者47\tAda\tx\t{|75.00}\t100.00\n",
        CANVAS "Lab (5)\n,,,,,Manual Posting\n  Points Possible,,,,,20\nAda,47,,,s{|,15.00}\n",
        "Étudiant;ID;Section;TP (5);Total\nPoints possibles;;;20,00;\nAda;47;s;{|15,00};1\n",
        CANVAS "Lab (5)\nPoints Possible,,,,,4\nAda,47.0,,,s,{|3.00}\n",
        "LastName,FirstName,ID,Section,Lab\nByron,Ada,47,s,{|3.00}\n",
    };
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        expect_filled(ada(), sheets[i]);
}

Test(gradebook, utf_16_stays_utf_16)
{
    expect_filled(ada(), "\xef\xbb\xbf" MOODLE "Participant 47,Ada 😀,x,{|7.50},10,\n");
    shell("for f in sheet expected; do iconv -f UTF-8 -t UTF-16LE $f.csv >t; mv t $f.csv; done");
    fill_file(ada(), NULL);
    cr_expect_eq(shell("cmp out.csv expected.csv").status, 0);
}

Test(gradebook, names_match_in_either_order_and_any_case)
{
    struct suite_result *suite = class_record();
    class_add(suite, "ada_BYRON.c", NULL, "AAAA");
    class_add(suite, "Zoe\xcc\x88 Šimek", NULL, "AAAW");
    class_add(suite, "иванов иван", NULL, "AAWW");
    class_add(suite, "kt9", NULL, "C");
    expect_filled(suite, CANVAS "Lab (5)\nPoints Possible,,,,,4\n\"Byron, Ada\",1,,,s,{|4.00}\n"
                                "\"Šimek, Zoë\",2,,,s,{|3.00}\nИван Иванов,3,,,s,{|2.00}\n"
                                "Ken,4,,kt9,s,{|0.00}\n");
    cr_expect_str_empty(buffer_text(&warnings));
}

Test(gradebook, a_row_without_a_sure_score_is_left_as_it_was)
{
    struct suite_result *suite = class_record();
    class_add(suite, "Fault", "1", "AAJA");
    class_add(suite, "Cut", "2", "AA--");
    class_add(suite, "Stranger", "99", "AAAA");
    class_add(suite, "Ill", "6", "AAAA");
    class_add(suite, "Jo", "7", "AAAA");
    expect_filled(suite, CANVAS "Lab (5)\nPoints Possible,,,,,4\nFault,1,,,s,2\nCut,2,,,s,\n"
                                "Li Wei,3,,,s,\nWei Li,4,,,s,\nAway,5,,,s,1\nIll,6,,,s,EX\n"
                                "Jo,7,,,s,N/A\n");
    static const char *const due[] = {"sheet.csv:3: Fault has no score, because the grader failed",
                                      "Cut has no score, because grading did not finish",

                                      "no row for Stranger",
                                      "Away handed in nothing",
                                      "Ill is excused",
                                      "Jo was not given this assignment"};
    for (size_t i = 0; i < COUNT_OF(due); i++)
        expect_contains(buffer_text(&warnings), due[i]);
}

Test(gradebook, a_team_is_not_the_participant_with_its_number)
{
    struct suite_result *suite = class_record();
    class_add(suite, "Team A", "3", "AAAA");
    expect_filled(suite, "Identifier,Full name,Group,Grade,Maximum Grade\n"
                         "Participant 1,A,Team A,{|9.00},9\nParticipant 2,B,Team A,{|9.00},9\n"
                         "Participant 3,C,Team B,,9\n");
}

Test(gradebook, the_assignment_is_chosen_by_rule_or_by_option)
{
    expect_filled(ada(),
                  CANVAS "Lab 2 (4),lab 3 (5)\nPoints Possible,,,,,1,8\nAda,47,,,s,,{1|6.00}");
    expect_contains(buffer_text(&warnings), "replace 1 earlier one");
    expect_filled(ada(), CANVAS "A (4),B (5)\nPoints Possible,,,,,1,8\nAda,47,,,s,1,{|6.00}");
    expect_contains(buffer_text(&warnings), "\"B (5)\", the only assignment that has none");
    const char *open = CANVAS "A (4),B (5)\nPoints Possible,,,,,4,8\nAda,47,,,s,,\n";
    expect_contains(fill(ada(), open, NULL), "--grade-column:\n  A (4)\n  B (5)");
    expect_contains(fill(ada(), open, "a"), "s,3.00,\n");
    expect_contains(fill(ada(), open, "B (5)"), "s,,6.00\n");
    expect_contains(fill(ada(), open, "C"), "fits no column");
    expect_contains(fill(ada(), open, "ID"), "should be a number above zero");
}

Test(gradebook, a_sheet_that_cannot_be_filled_is_refused_with_its_cause)
{
    static const char *const sheets[][2] = {
        {"", "sheet.csv is empty"},
        {"a,b\n", "is neither a Moodle"},
        {"PK\3\4", "save the sheet as CSV"},
        {MOODLE, "lists no students"},
        {MOODLE "Participant 47,\"Ada,x,,10,\n", "sheet.csv:2: a quote opens"},
        {MOODLE "Participant 47,Byron, Ada,x,,10,fine\n", "has 7 cells, but the header has 6"},
        {MOODLE "Participant 47,Ada,x,,\"1,000\",\n", "thousands or three decimals"},
        {CANVAS "A (4)\nPoints Possible,,,,,100.000\nAda,47,,,s,\n", "thousands or three decimals"},
        {MOODLE "Participant 47,Ada,x,,ten,\n", "above zero, not \"ten\""},
        {"Identifier,Full name,Grade,Scale\nParticipant 47,Ada,,\"no\nyes\"\n", "not Scale"},
        {CANVAS "Final Score\nAda,47,,,s,\n", "no column for an assignment"},
    };
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        expect_contains(fill(ada(), sheets[i][0], NULL), sheets[i][1]);
}

#define TEAMS "Identifier,Full name,Group,Grade,Maximum Grade\n"
#define ONE_LAB "Student,ID,Section,Lab (5)\nPoints Possible,,,4\n"

/* A class whose work has these names in a download. The first scores 4 of 4, the next 3, and so on.
 */
static struct suite_result *class_of(const char *const *paths)
{
    static const char *const verdicts[] = {"AAAA", "AAAW", "AAWW", "AWWW"};
    struct suite_result *suite = class_record();
    struct entries entries = {0};
    for (; *paths; paths++)
        entries_add(&test_arena, &entries, (struct entry){.path = *paths});
    struct roster roster = roster_make(&test_arena, &entries, false);
    for (size_t i = 0; i < roster.count; i++)
        class_add(suite, roster.students[i].name, roster.students[i].id, verdicts[i])->path =
            roster.students[i].path;
    return suite;
}

#define CLASS(...) class_of((const char *const[]){__VA_ARGS__, NULL})
#define IN_MOODLE(name) name "_assignsubmission_file/a.c"

static void expect_doubt(const struct suite_result *suite, const char *sheet, const char *words)
{
    const char *got = fill(suite, sheet, NULL);
    expect_contains(got, "error: ");
    expect_contains(got, words);
}

Test(gradebook, every_member_gets_the_teams_grade_in_any_language)
{
    expect_filled(
        CLASS(IN_MOODLE("Alfa_12"), IN_MOODLE("Beta_13")),
        "Identifierare,Namn,Status,Grupp,Betyg,Högsta betyg\nDeltagare 11,Anna "
        "Ek,x,Alfa,{|4.00},4\n"
        "Deltagare 12,Jan Berg,x,Beta,{|3.00},4\nDeltagare 13,Eva Lind,x,Alfa,{|4.00},4\n");
    expect_filled(
        CLASS(IN_MOODLE("Ann amp; Eve_2"), IN_MOODLE("Joes AB lt;3_1"), IN_MOODLE("Default group")),
        TEAMS
        "Participant 1,Ann,Ann & Eve,{|4.00},4\nParticipant 2,Bob,Beta,,4\nParticipant 3,Eve,Ann "
        "&amp; Eve,{|4.00},4\n"
        "Participant 4,Joe,Joe's_A/B <3,{|3.00},4\nParticipant 5,Kim,Default group,{|2.00},4\n");
    expect_filled(CLASS(IN_MOODLE("C++_2"), IN_MOODLE("Team 1.1_1")),
                  TEAMS "Participant 1,Ann,C,,4\nParticipant 2,Bob,Team 11,,4\nParticipant "
                        "3,Cy,C++,{|4.00},4\nParticipant 4,Di,Team 1.1,{|3.00},4\n");
    expect_filled(CLASS(IN_MOODLE("Alfa-Ann Ek_1")),
                  TEAMS "Participant 1,Ann Ek,Alfa,{|4.00},4\nParticipant "
                        "2,Bob,Beta,,4\nParticipant 3,Cy,Alfa,{|4.00},4\n");
    expect_filled(CLASS("teamred_1_900_a.c"),
                  "Student,ID,Section,Group,Lab\nPoints Possible,,,,4\n"
                  "Ann,1,s,Team Red,{|4.00}\nBob,2,s,Team Red,{|4.00}\nCy,3,s,Team Blue,\n");
}

Test(gradebook, a_doubt_stops_and_names_the_rows)
{
    const char *plain = MOODLE "Participant 1,Ann Lee,x,,4,\nParticipant 2,Bob Roy,x,,4,\n";
    const char *teams = TEAMS "Participant 1,Ann Lee,Alfa,,4\nParticipant 2,Bob Roy,Beta,,4\n";
    expect_doubt(CLASS(IN_MOODLE("Ann amp; Eve_1")), plain, "groups:\n  sheet.csv:2: Ann Lee");
    expect_doubt(CLASS(IN_MOODLE("Alfa_7"), IN_MOODLE("Roy_2")), teams, "sheet.csv:3: Bob Roy");
    expect_doubt(CLASS(IN_MOODLE("Alfa_7"), IN_MOODLE("Alfa_8")), teams, "both Alfa_7_");
    expect_doubt(CLASS(IN_MOODLE("Ann Lee_8")), plain, "own sheet?\n  sheet.csv:2: Ann Lee");
    expect_doubt(CLASS(IN_MOODLE("Cy Fox_1")), ONE_LAB "Ann Lee,1,s,\n", "sheet.csv:3: Ann Lee");
    expect_doubt(CLASS("leeann_9_900_a.c"), ONE_LAB "\"Lee, Ann\",1,s,\n", "a row with another id");
    expect_doubt(CLASS(IN_MOODLE("AB_7")),
                 TEAMS "Participant 1,Ann,A/B,,4\nParticipant 2,Bob,AB,,4\n",
                 "more than one group");
    expect_doubt(CLASS("Li Wei.c"), ONE_LAB "Li Wei,3,s,\nWei Li,4,s,\n",
                 "\n  sheet.csv:3: Li Wei\n  sheet.csv:4: Wei Li");
    expect_doubt(CLASS("jo.c", "Jo/a.c"), ONE_LAB "Jo,3,s,\n",
                 "both jo.c and Jo would get this row");
    expect_doubt(CLASS(IN_MOODLE("Ann Lee_1"), "Ann Lee/a.c"), plain, "would get this row");
    expect_doubt(CLASS(IN_MOODLE("Li Wei_1"), "Li Wei/a.c"),
                 MOODLE "Participant 1,Li Wei,x,,4,\nParticipant 2,Li Wei,x,,4,\n",
                 "2 rows could be");
    expect_doubt(CLASS("ann_3_900_a.c"), ONE_LAB "Ann,3,s,\nBob,3,s,\n", "different students");
}

Test(gradebook, an_id_counts_with_evidence_that_it_is_this_sheets)
{
    const char *both =
        MOODLE "Participant 1,Ann Lee,x,{|4.00},4,\nParticipant 2,Bob Roy,x,{|3.00},4,\n";
    expect_filled(CLASS(IN_MOODLE("al7 Lee Ann_1"), IN_MOODLE("Robert King_2")), both);
    expect_contains(buffer_text(&warnings),
                    "sheet.csv:3: Bob Roy gets the grade of Robert King, by the id alone");
    expect_filled(CLASS(IN_MOODLE("Participant_1"), IN_MOODLE("Participant_2")), both);
    expect_filled(CLASS(IN_MOODLE("Ann Lee_1")),
                  "Identifier,Status,Grade,Maximum Grade\nParticipant 1,Submitted,{|4.00},4\n");
    expect_filled(CLASS(IN_MOODLE("Li Wei_2"), IN_MOODLE("Li Wei_1")),
                  MOODLE "Participant 1,Li Wei,x,{|3.00},4,\nParticipant 2,Li Wei,x,{|4.00},4,\n");
    expect_filled(CLASS("Ann Lee_20231/a.c", "Bob Roy_20232/a.c"), both);
    expect_contains(buffer_text(&warnings), "matched by name");
}

Test(gradebook, a_number_in_a_canvas_name_is_not_taken_for_the_id)
{
    const char *sheet = ONE_LAB "\"Hopper, Grace\",1817,s,{|4.00}\n\"Turing, Alan\",7,s,\n";
    expect_filled(CLASS("team_7_1817_90211_t.c", "other_5_90210_t.c"), sheet);
    expect_contains(buffer_text(&warnings), "a Group column");
    expect_filled(CLASS("team_7_1817_90211_t.c"), sheet);
    expect_filled(CLASS("team_7_LATE_1817_90211_t.c"), sheet);
    expect_filled(CLASS("hoppergrace_1817_90211_7_t.c"), sheet);
    expect_filled(CLASS("hopper_grace1817_question_7_90211_t.c"), sheet);
    expect_filled(CLASS("turingalan_7_1817_90211_t.c"),
                  ONE_LAB "\"Hopper, Grace\",1817,s,\n\"Turing, Alan\",7,s,{|4.00}\n");
    expect_filled(CLASS("student17_question_5_900_t.c"),
                  ONE_LAB "Ann,17,s,\nStudent1,7,s,{|4.00}\n");
    expect_doubt(CLASS("cs_2024_1817_90211_t.c"), ONE_LAB "Ann,1817,s,\nBob,2024,s,\n",
                 "either number");
}

Test(gradebook, a_column_is_not_chosen_because_another_looks_graded)
{
    static const char *const cells[] = {"N/A", "EX", "ex", "-", "#N/A", "7"};
    struct suite_result *suite = ada();
    suite->name = "sum";
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        expect_doubt(suite,
                     format("Student,ID,Section,Lab 3 (7),Final exam (8)\nPoints "
                            "Possible,,,4,200\nAda,47,s,,\nBo,2,s,%s,\nCy,3,s,,\n",
                            cells[i]),
                     "--grade-column:\n  Lab 3 (7)\n  Final exam (8)");
    expect_doubt(
        ada(),
        "Student,ID,Section,Lab 3: Lists (7),Exam (8)\nPoints Possible,,,4,200\nAda,47,s,2,\n",
        "cannot tell which");
}

Test(gradebook, moodles_locks_and_three_decimals_are_understood)
{
    expect_filled(ada(), "Identifier,Full name,Grade,Maximum Grade,Grade can be "
                         "changed\nParticipant 47,Ada,{|75.000},100.000,No\n");
    expect_contains(buffer_text(&warnings), "sheet.csv:2: the grade of Ada cannot be changed");
    expect_filled(ada(), "Identifierare,Namn,Betyg,Högsta,Kan ändras\nDeltagare "
                         "47,Ada,{|\"1,500\"},\"2,000\",Nej\n");
    expect_contains(buffer_text(&warnings), "Moodle will skip");
    expect_filled(ada(), "Identifier,Full name,Grade,Maximum Grade,Grade can be "
                         "changed\nParticipant 47,Ada,{|0.750},1.000,Yes\n");
    cr_expect_str_empty(buffer_text(&warnings));
}

Test(gradebook, accents_of_any_alphabet_are_passed_over_unless_they_tell_names_apart)
{
    expect_filled(CLASS("Stefan Tutu.c", "Ana Strauss.c", "Dang Thi Huong.c", "ΝΙΚΟΣ ΠΑΠΠΑΣ.c"),
                  ONE_LAB "Ștefan Țuțu,1,s,{|4.00}\nAna Strauß,2,s,{|3.00}\nĐặng Thị "
                          "Hương,3,s,{|2.00}\nΝίκος Παππάς,4,s,{|1.00}\n");
    expect_filled(CLASS("Le Ha.c", "Lê Hạ.c", "कमला.c"),
                  ONE_LAB "Lê Hạ,1,s,{|3.00}\nLê Hà,2,s,{|4.00}\nकमल,3,s,\n");
    expect_doubt(CLASS("Le Ha.c"), ONE_LAB "Lê Hạ,1,s,\nLê Hà,2,s,\n", "2 rows could be");
}

Test(gradebook, a_legacy_sheet_is_converted_whole_and_keeps_its_bytes)
{
    /* In UTF-8, the É and the no-break space would be one letter. 0x81 is no character at all. */
    expect_filled(CLASS("Jose D.c", "Zoe Simek.c"),
                  ONE_LAB "JOS\xc9\xa0"
                          "D,1,\x81,{|4.00}\nZo\xeb \x8aimek,2,s,{\xe9|3.00}\n");
    /* 0x87 0x90 is one of two spellings of a sign in CP932. */
    const char *japanese = ONE_LAB "\x8e\x52\x93\x63,1,\x87\x90,{|4.00}\n";
    expect_contains(fill(CLASS("山田.c"), ONE_LAB "\x8e\x52\x93\x63,1,s,\n", NULL), ",s,\n");
    expect_contains(buffer_text(&warnings), "--encoding");
    cr_assert(encoding_choose("CP932"));
    expect_filled(CLASS("山田.c"), japanese);
    expect_doubt(ada(), ONE_LAB "Zo\xeb,1,s,\n", "sheet.csv:3: this line cannot be read as CP932");
    cr_assert(encoding_choose("CP1258"));
    expect_filled(CLASS("Lê Hà.c"), ONE_LAB "L\xea Ha\xcc,1,s,{old|4.00}\nAn,2,s,x");
}

Test(gradebook, a_doubt_costs_no_grading_and_writes_nothing)
{
    write_file("suite.yaml", DOUBLING DOUBLING_CASES);
    write_file("class/" IN_MOODLE("Alfa_1"), DOUBLES);
    write_file("sheet.csv", MOODLE "Participant 1,Ann Lee,x,,10,\n");
    expect_refusal(shell("rookjudge grade suite.yaml --class class --gradebook sheet.csv -o "
                         "out.csv -o run.jsonl"),
                   "sheet.csv:2: Ann Lee");
    cr_expect_str_eq(shell("ls out.csv run.jsonl").out, "");
}

Test(gradebook, less_than_full_is_never_entered_as_full)
{
    struct suite_result *suite = ada();
    suite->cases[0].points = 247;
    expect_filled(suite, MOODLE "Participant 47,Ada,x,{1.00|0.99},1.00,\n");
    expect_filled(suite, CANVAS "Lab (5)\nPoints Possible,,,,,0.5\nAda,47,,,s,{|0.49}\n");
    suite->cases[3].points = 1e-9;
    expect_filled(suite, CANVAS "Lab (5)\nAda,47,,,s,{|248.99}\n");
    suite->candidates->cases[3].verdict = VERDICT_AC;
    expect_filled(suite, MOODLE "Participant 47,Ada,x,{|0.70},0.70,\n");
}

Test(gradebook, grade_and_report_write_it_for_csv)
{
    write_file("suite.yaml", DOUBLING DOUBLING_CASES);
    write_file("class/Ada Byron.c", ADDS_ONE);
    write_file("sheet.csv", MOODLE "Participant 1,Ada Byron,x,,10,\nParticipant 2,Bo,x,,10,\n");
    const char *due = MOODLE "Participant 1,Ada Byron,x,5.00,10,\nParticipant 2,Bo,x,,10,\n";
    struct run run =
        shell("rookjudge grade suite.yaml class --gradebook sheet.csv -o out.csv -o run.jsonl");
    cr_expect_eq(run.status, 1);
    expect_contains(run.err, "Bo handed in nothing");
    cr_expect_str_eq(read_file("out.csv"), due);
    cr_expect_str_eq(shell("rookjudge report run.jsonl --gradebook sheet.csv --format csv").out,
                     due);
    expect_refusal(shell("rookjudge report run.jsonl --gradebook sheet.csv"), "-o grades.csv");
    expect_refusal(shell("rookjudge report run.jsonl --grade-column A"), "needs --gradebook");
    expect_refusal(shell("rookjudge grade suite.yaml class --gradebook suite.yaml -o b.csv "
                         "-o b.jsonl"),
                   "is neither");
    cr_expect_neq(access("b.jsonl", F_OK), 0);
}

Test(gradebook, doubts_about_grades_come_last_on_a_terminal)
{
    write_file("suite.yaml", DOUBLING DOUBLING_CASES);
    write_file("class/Ada.c", ADDS_ONE);
    write_file("sheet.csv", MOODLE "Participant 1,Ada,x,,10,\nParticipant 2,Bo,x,,10,\n");
    struct run run = shell("script -qec 'rookjudge grade suite.yaml class --gradebook sheet.csv "
                           "-o out.csv --case one' /dev/null | tail -n 2");
    expect_contains(run.out, "the grades rest on only some of the cases");
    expect_contains(run.out, "Bo handed in nothing");
}

static struct run grade_into(const char *name, const char *folder, const char *sheet)
{
    write_file("suite.yaml", format("name: %s\n" DOUBLING DOUBLING_CASES, name));
    write_file("sheet.csv", sheet);
    shell("rm -rf class");
    write_file(format("class/%s/t.c", folder), DOUBLES);
    write_file("class/Zed Ur_99_assignsubmission_file/t.c", DOUBLES);
    return shell("rookjudge grade suite.yaml --class class --gradebook sheet.csv --format csv");
}

Test(gradebook, punctuation_tells_assignments_apart)
{
    expect_refusal(
        grade_into("Lab 1.1", "ann", CANVAS "Lab 11 (5),Lab 1.1 Pointers (6)\nAnn,1,,ann,A,,\n"),
        "cannot tell");
    expect_refusal(grade_into("C++ lab", "ann", CANVAS "C lab (5),Other (6)\nAnn,1,,ann,A,,\n"),
                   "cannot tell");
    expect_contains(
        grade_into("lab1.1", "ann", CANVAS "Lab 11 (5),Lab 1.1 (6)\nAnn,1,,ann,A,,\n").out, "A,,2");
    expect_contains(grade_into("Lab", "a.b12", CANVAS "Lab (5)\nAnn,1,,ab1.2,A,\n").err,
                    "differs in its punctuation");
}

Test(gradebook, a_group_and_a_student_are_not_taken_for_each_other)
{
    expect_refusal(
        grade_into("Lab", "Alfa_12_assignsubmission_file",
                   "Identifier,Status,Grade,Maximum Grade\nParticipant 12,No submission,,10\n"),
        "a group's work");
    expect_refusal(grade_into("Lab", "Ann Lee_11_assignsubmission_file",
                              "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 11,Ann "
                              "Lee,,,10\nParticipant 12,Eve Fox,Ann Lee,,10\n"),
                   "both a group and a student");
}
