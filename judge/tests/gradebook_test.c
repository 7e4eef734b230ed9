/* Filling in Moodle's and Canvas's sheets. */
#include "judge/class/gradebook.h"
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
    if (!gradebook_open(&book, "sheet.csv", suite->name, column, note_warning, &error))
        return format("error: %s", error_text(&error));
    gradebook_fill(&book, suite, note_warning, &out);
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
        CANVAS "A (4),Lab 3（5）\nPoints Possible,,,,,1,２０\nB,47,,,s,,{|15.00}\n",
        "Marks, term 1, 2026\n\n" MOODLE "Participant 47,Ada,x,{|7.50},10,\nTotal,,,0\n",
        "sep=;\r\nID;Name;Status;Bewertung;Bestwertung\r\nTeilnehmer/in47;Ada;x;{|7,50};10\r\n",
        "Tunniste;Nimi;Tila;Arvosana;Enint\xe4\xe4n;Aika\nOsallistuja 47;A;x;{|7,50};10,00;a, b, "
        "c\n",
        "識別子\t氏名\t状態\t評点\t最大評点\n参加者47\tAda\tx\t{|75.00}\t100.00\n",
        CANVAS "Lab (5)\n,,,,,Manual Posting\n  Points Possible,,,,,20\nB,47,,,s{|,15.00}\n",
        "Étudiant;ID;Section;TP (5);Total\nPoints possibles;;;20,00;\nB;47;s;{|15,00};1\n",
        "LastName,FirstName,ID,Section,Lab\nByron,Ada,47,s,{|3.00}\n",
    };
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        expect_filled(ada(), sheets[i]);
}

Test(gradebook, utf_16_stays_utf_16)
{
    expect_filled(ada(), "\xef\xbb\xbf" MOODLE "Participant 47,😀,x,{|7.50},10,\n");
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
                                "\"\x8aimek, Zo\xeb\",2,,,s,{|3.00}\nИван Иванов,3,,,s,{|2.00}\n"
                                "Ken,4,,kt9,s,{|0.00}\n");
    cr_expect_str_empty(buffer_text(&warnings));
}

Test(gradebook, a_grade_in_any_doubt_is_left_as_it_was)
{
    struct suite_result *suite = class_record();
    class_add(suite, "Fault", "1", "AAJA");
    class_add(suite, "Cut", "2", "AA--");
    class_add(suite, "Li Wei", NULL, "AAAA");
    class_add(suite, "Stranger", "99", "AAAA");
    class_add(suite, "Ill", "6", "AAAA");
    class_add(suite, "jo.c", NULL, "AAAA");
    class_add(suite, "Jo", NULL, "AAAW");
    expect_filled(suite, CANVAS "Lab (5)\nPoints Possible,,,,,4\nFault,1,,,s,2\nCut,2,,,s,\n"
                                "Li Wei,3,,,s,\nWei Li,4,,,s,\nAway,5,,,s,1\nIll,6,,,s,EX\n"
                                "Jo,7,,,s,\n");
    static const char *const due[] = {"sheet.csv:3: Fault has no score, because the grader failed",
                                      "Cut has no score, because grading did not finish",
                                      "2 rows that could be Li Wei",
                                      "no row for Stranger",
                                      "Away handed in nothing",
                                      "Ill is excused",
                                      "Jo could be jo.c or Jo"};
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
    expect_filled(ada(), CANVAS "Lab 2 (4),lab 3 (5)\nPoints Possible,,,,,1,8\nB,47,,,s,,{1|6.00}");
    expect_contains(buffer_text(&warnings), "replace 1 earlier one");
    expect_filled(ada(), CANVAS "A (4),B (5)\nPoints Possible,,,,,1,8\nB,47,,,s,1,{|6.00}");
    expect_contains(buffer_text(&warnings), "\"B (5)\", the only assignment that has none");
    const char *open = CANVAS "A (4),B (5)\nPoints Possible,,,,,4,8\nB,47,,,s,,\n";
    expect_contains(fill(ada(), open, NULL), "--grade-column:\n  A (4)\n  B (5)");
    expect_contains(fill(ada(), open, "a"), "s,3.00,\n");
    expect_contains(fill(ada(), open, "B (5)"), "s,,6.00\n");
    expect_contains(fill(ada(), open, "C"), "fits no column");
    expect_contains(fill(ada(), open, "ID"), "should be a number above zero");
}

Test(gradebook, a_sheet_that_cannot_be_filled_is_refused_with_its_cause)
{
    static const char *const sheets[][2] = {
        {"", "is neither a Moodle"},
        {"PK\3\4", "save the sheet as CSV"},
        {MOODLE, "lists no students"},
        {MOODLE "Participant 47,\"Ada,x,,10,\n", "sheet.csv:2: a quote opens"},
        {MOODLE "Participant 47,Byron, Ada,x,,10,fine\n", "has 7 cells, but the header has 6"},
        {MOODLE "Participant 47,Ada,x,,\"1,000\",\n", "thousands or three decimals"},
        {MOODLE "Participant 47,Ada,x,,ten,\n", "above zero, not \"ten\""},
        {"Identifier,Full name,Grade,Scale\nParticipant 47,Ada,,\"no\nyes\"\n", "not Scale"},
        {CANVAS "Final Score\nB,47,,,s,\n", "no column for an assignment"},
    };
    for (size_t i = 0; i < COUNT_OF(sheets); i++)
        expect_contains(fill(ada(), sheets[i][0], NULL), sheets[i][1]);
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
