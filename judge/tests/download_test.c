#include "judge/class/download.h"

#include "harness/base/encoding.h"
#include "judge/tests/packing.h"

SUITE_IN_FOLDER(download);

static struct candidates students;
static struct words warnings;

/* A line for each student: "name #id late: file=content ..." or "name: ! refusal". */
static const char *read_class(const char *path)
{
    SCOPED_ERROR(error);
    SCOPED_BUFFER(text);
    if (!download_read(&test_arena, NULL, path, &students, &warnings, &error))
        return format("error %d: %s", error.kind, error_text(&error));
    for (size_t i = 0; i < students.count; i++) {
        const struct candidate *work = &students.items[i];
        const struct named_files files = work->submission.files;
        buffer_printf(&text, "%s%s%s%s:", work->submission.name, work->id ? " #" : "",
                      work->id ? work->id : "", work->is_late ? " late" : "");
        if (work->submission.refusal)
            buffer_printf(&text, " ! %s", work->submission.refusal);
        for (const struct named_file *file = files.items; file < files.items + files.count; file++)
            buffer_printf(&text, " %s%s%s", file->name, file->content.size == 1 ? "=" : "",
                          file->content.size == 1 ? file->content.data : "");
        buffer_add_char(&text, '\n');
    }
    return format("%s", buffer_text(&text));
}

static const char *read_packed(struct bytes archive)
{
    write_bytes("download", archive);
    return read_class("download");
}

#define ZIP(...) read_packed(PACK(".zip", __VA_ARGS__))

static void expect_same(const char *got, const char *wanted)
{
    cr_expect_str_eq(got, wanted, "got:\n%s\nwanted:\n%s", got, wanted);
}

static struct bytes filler(size_t size)
{
    return (struct bytes){memset(arena_allocate(&test_arena, size, 1), ' ', size), size};
}

Test(download, a_folder_and_every_format_read_alike)
{
    const struct packed files[] = {
        TEXT("lab/ada.c", "a"),
        TEXT("lab/ada.h", "h"),
        TEXT("lab/bob/work/src/main.c", "b"),
        TEXT("lab/bob/work/list.h", "l"),
        TEXT("lab/bob/work/._main.c", "x"),
        TEXT("lab/bob/work/.git/hook.c", "x"),
        TEXT("lab/bob/CMakeFiles/id.c", "x"),
        DATA("lab/bob/program.c", ((struct bytes){"\177ELF\2\1\1\0\0\0\0\0\0\0\0\0", 16})),
        TEXT("lab/cy.pdf", "x"),
        TEXT("lab/di/.DS_Store", "x"),
        TEXT("lab/Thumbs.db", "x"),
        TEXT("__MACOSX/lab/._ada.c", "x"),
        {0},
    };
    const char *wanted = "ada: ada.c=a ada.h=h\nbob: list.h=l src/main.c=b\n"
                         "cy: ! no source file was handed in; found cy.pdf\n"
                         "di: ! no source file was handed in\n";
    const char *endings[] = {".zip", ".7z", ".tar", ".tar.gz", ".tar.bz2", ".tar.xz"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        expect_same(read_packed(pack(endings[i], files)), wanted);
    for (const struct packed *file = files; file->path; file++)
        write_bytes(format("class/%s", file->path), file->content);
    expect_same(read_class("class"), wanted);
}

Test(download, a_class_of_one_is_not_taken_for_a_wrapper)
{
    expect_same(ZIP(TEXT("ada/main.c", "a"), TEXT("ada/list.c", "b")), "ada: list.c=b main.c=a\n");
    expect_same(ZIP(TEXT("lab/main.c", "m"), TEXT("lab/ada/a.c", "a")),
                "ada: a.c=a\nmain: main.c=m\n");
    expect_same(ZIP(TEXT("lab/ada.c", "a"), TEXT("lab/ada.h", "h"), TEXT("lab/bob.c", "b")),
                "ada: ada.c=a ada.h=h\nbob: bob.c=b\n");
    expect_same(ZIP(TEXT(". Devi_7_assignsubmission_file/a.c", "a")), ". Devi #7: a.c=a\n");
    expect_same(ZIP(TEXT("lab/ada/sum.c", "a")), "ada: sum.c=a\n");
    expect_same(ZIP(TEXT("lab/ada.c", "a"), TEXT("lab/bob.c", "b")),
                "ada: ada.c=a\nbob: bob.c=b\n");
}

Test(download, the_teachers_sheet_is_no_student)
{
    expect_same(ZIP(TEXT("marks.CSV", "x"), TEXT("lab/index.html", "x"), TEXT("lab/ada.c", "a"),
                    TEXT("lab/bob/data.csv", "x"),
                    TEXT("lab/Cy_3_assignsubmission_file_a.csv", "x")),
                "Cy #3: ! no source file was handed in; found a.csv\nada: ada.c=a\n"
                "bob: ! no source file was handed in; found data.csv\n");
    cr_assert_eq(warnings.count, 2);
    expect_contains(warnings.items[0], "marks.CSV is not taken for a student's work");
}

Test(download, a_sites_archive_is_found_in_a_folder_or_another_archive)
{
    struct bytes site = PACK(".zip", TEXT("ada_1_7_a.c", "a"), TEXT("bob_2_8_a.c", "b"));
    const char *wanted = "ada #1: a.c=a\nbob #2: a.c=b\n";
    expect_same(ZIP(DATA("week 3/submissions.zip", site)), wanted);
    write_bytes("class/submissions.zip", site);
    write_file("class/sheet.csv", "x");
    expect_same(read_class("class"), wanted);
    cr_expect_eq(warnings.count, 0);
    expect_same(ZIP(DATA("ada.zip", PACK(".zip", TEXT("a.c", "a"), TEXT("b.c", "b")))),
                "ada: a.c=a b.c=b\n");
    cr_assert_eq(warnings.count, 1);
    expect_contains(warnings.items[0], "ada.zip is graded as one student");
}

Test(download, moodle_layouts)
{
    expect_same(ZIP(TEXT("Ada Byron_1_assignsubmission_file_my_main.c", "a"),
                    TEXT("Ada Byron_1_assignsubmission_onlinetext_onlinetext.html", "x"),
                    TEXT("Li Wei_2_assignsubmission_file_/main.c", "b"),
                    TEXT("Li Wei_3_assignsubmission_file/main.c", "c"),
                    TEXT("Default group_assignsubmission_file/main.c", "d"),
                    TEXT("Yan_4_assignsubmission_file_main.c~", "x"),
                    TEXT("Zoe_5_assignsubmission_onlinetext/onlinetext.html", "x")),
                "Ada Byron #1: my_main.c=a\nDefault group: main.c=d\nLi Wei (2) #2: main.c=b\n"
                "Li Wei (3) #3: main.c=c\nYan #4: ! no source file was handed in\n"
                "Zoe #5: ! no source file was handed in; text or a link typed into the course site "
                "is not graded\n");
    expect_same(students.items[3].submission.path, "Li Wei_3_assignsubmission_file");
    expect_same(ZIP(TEXT("A B_1/a.c", "a"), TEXT("C D_2/a.c", "b")),
                "A B #1: a.c=a\nC D #2: a.c=b\n");
    expect_same(ZIP(TEXT("s_1/a.c", "a"), TEXT("s_2/a.c", "b")), "s_1: a.c=a\ns_2: a.c=b\n");
}

Test(download, canvas_names_are_restored)
{
    expect_same(
        ZIP(TEXT("ada_LATE_1_30_list-2.h", "n"), TEXT("ada_1_4_list.h", "o"),
            TEXT("ada_1_5_main-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f.c", "m"),
            TEXT("bob_2_6_part-1.c", "static int h(void) {} int f(void) { if (1) {} }"),
            TEXT("bob_2_7_part-2.c", "static int h(void) {}\n#include \"t-1.h\"\nint g(void) {}"),
            TEXT("bob_2_8_t-1.h", "t"), TEXT("cy_3_9_sum-1.c", "int f(void) { return 1; }"),
            TEXT("cy_3_10_sum-2.c", "int f(void) { return 2; }"), TEXT("di_4_11_src.zip", "torn"),
            DATA("di_4_12_src-1.zip", PACK(".zip", TEXT("p/a-1.c", "d"))),
            TEXT("LATE_anon_x7K_13_main.c", "e"), TEXT("ed_5_link.html", "x")),
        "ada #1 late: list.h=n main.c=m\nanon_x7K #x7K late: main.c=e\n"
        "bob #2: part-1.c part-2.c t-1.h=t\ncy #3: sum.c\ndi #4: a-1.c=d\n"
        "ed #5: ! no source file was handed in; text or a link typed into the course site is not "
        "graded\n");
    expect_contains(students.items[3].submission.files.items[0].content.data, "return 2");
    expect_contains(students.items[3].note, "the newest was used");
}

Test(download, names_in_any_script_and_spelling)
{
    const struct packed files[] = {TEXT("Zoe\xcc\x88/a.c", "a"), TEXT("李伟/a.c", "b"), {0}};
    const char *endings[] = {".zip", ".utf8.zip", ".tar"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        expect_same(read_packed(pack(endings[i], files)), "Zo\xc3\xab: a.c=a\n李伟: a.c=b\n");
    expect_same(ZIP(TEXT("M\x81ller\\p\\MAIN.C", "#include \"list.h\"\n#include \"A.H\""),
                    TEXT("M\x81ller\\p\\LIST.H", "l"), TEXT("M\x81ller\\p\\A.H", "a"),
                    TEXT("ada/a.c", "a"), TEXT("ada.c", "b")),
                "Müller: A.H=a MAIN.c list.h=l\nada: a.c=a\nada.c: ada.c=b\n");
}

Test(download, canvas_ids_are_told_from_other_numbers)
{
    expect_same(
        ZIP(TEXT("ada_1815_90210_1_a.c", "a"), TEXT("bob_1816_90212_20231234_a.c", "b"),
            TEXT("cy_5_90213_a.c", "c"), TEXT("cs_2024_1817_90214_a.c", "d"),
            TEXT("team_7_1818_text.html", "x")),
        "ada #1815: 1_a.c=a\nbob #1816: 20231234_a.c=b\ncs_2024 #1817: a.c=d\ncy #5: a.c=c\n"
        "team_7 #1818: ! no source file was handed in; text or a link typed into the course site "
        "is not graded\n");
    expect_same(ZIP(TEXT("ada_1_20_300_a.c", "a"), TEXT("ada_1_21_301_b.c", "b"),
                    TEXT("cs_2024_18_22_a.c", "c"), TEXT("cs_2024_18_23_b.c", "d")),
                "ada #1: 300_a.c=a 301_b.c=b\ncs_2024 #18: a.c=c b.c=d\n");
    expect_same(ZIP(TEXT("alpha_ann101_question_55_9001_main.c", "a"),
                    TEXT("_102_question_55_9002_main-1.c", "b"),
                    TEXT("cy_103_9003_lab1_question_2_3_a.c", "c")),
                "102 #102: main.c=b\nalpha_ann #101: main.c=a\ncy #103: lab1_question_2_3_a.c=c\n");
}

Test(download, a_legacy_name_never_merges_students_and_its_note_names_the_option)
{
    /* In Big5, the second byte of 許 and of 功 is a backslash's. */
    const struct packed folders[] = {TEXT("\xb3\\\xa7\xd3/a.c", "a"),
                                     TEXT("\xb3\\\xac\xfc/a.c", "b"),
                                     TEXT("\xa6\xa8\xa5\\/a.c", "c"),
                                     {0}};
    const struct packed files[] = {TEXT("\xb3\\\xa7\xd3.c", "a"),
                                   TEXT("\xb3\\\xac\xfc.c", "b"),
                                   TEXT("\xa6\xa8\xa5\\\\a.c", "c"),
                                   {0}};
    for (int flat = 0; flat < 2; flat++) {
        expect_lacks(read_packed(pack(".zip", flat ? files : folders)), "!");
        cr_assert_eq(students.count, 3);
        expect_contains(students.items[0].note, "--encoding");
    }
    expect_same(ZIP(TEXT("Jos\x82\\a.c", "a"), TEXT("Jos\x82\\main.c", "b")),
                "José: a.c=a main.c=b\n");
    cr_assert(encoding_choose("BIG5"));
    expect_same(read_packed(pack(".tar", folders)), "成功: a.c=c\n許志: a.c=a\n許美: a.c=b\n");
    cr_expect_null(students.items[0].note);
    expect_same(read_packed(pack(".zip", files)), "成功: a.c=c\n許志: 許志.c=a\n許美: 許美.c=b\n");
    expect_same(ZIP(TEXT("Zoë/a.c", "a"), TEXT("\xff/a.c", "b")), "Zoë: a.c=a\n\u00a0: a.c=b\n");
    expect_contains(students.items[1].note, "is not BIG5");
    cr_assert(encoding_choose("SHIFT_JIS"));
    expect_same(ZIP(TEXT("\x95\\\\a.c", "a"), TEXT("b.c", "b")), "b: b.c=b\n表: a.c=a\n");
}

Test(download, a_header_with_a_legacy_name_is_found_with_the_option)
{
    write_file("suite.yaml", "function: int twice(int n)\ncases: [{n: 2, expected: 4}]\n");
    write_file("class/bob.c", "int twice(int n) { return 2 * n; }");
    write_bytes(
        "class/ken.zip",
        PACK(".zip", TEXT("\x8a\xd6\x90\x94.h", "#define F 2\n"),
             TEXT("main.c",
                  "#include \"\x8a\xd6\x90\x94.h\"\nint twice(int n) { return F * n; }\n")));
    write_bytes(
        "class/rin.zip",
        PACK(
            ".zip", TEXT("\x90\x94.txt", "2"),
            TEXT("main.c",
                 "int twice(int n) { return (getc(fopen(\"\x90\x94.txt\", \"r\")) - '0') * n; }")));
    write_bytes("class/mei.zip",
                PACK(".zip", TEXT("\x8a\xd6\x90\x94.h", "#define F 2\n"),
                     TEXT("main.c", "#include \"関数.h\"\nint twice(int n) { return F * n; }\n")));
    expect_failure_with_hint("--class class", "--encoding");
    expect_all_accepted("--class class --encoding CP932", 4);
    expect_all_accepted("--submission class/ken.zip --encoding CP932", 1);
    expect_refusal(shell("rookjudge grade suite.yaml --encoding klingon"), "not \"klingon\"");
    expect_refusal(shell("rookjudge grade suite.yaml --encoding UTF-16"), "extends ASCII");
}

Test(download, a_name_wrongly_marked_as_utf_8_is_still_its_students)
{
    struct bytes zip =
        PACK(".utf8.zip", TEXT("ann/a.c", "a"), TEXT("bob/é.c", "b"), TEXT("cy/a.c", "c"));
    for (char *at; (at = memmem(zip.data, zip.size, "/é", 3));)
        at[1] = 'x';
    const char *due = "ann: a.c=a\nbob: x⌐.c=b\ncy: a.c=c\n";
    expect_same(read_packed(zip), due);
    expect_contains(ZIP(DATA("di.zip", zip), TEXT("ed.c", "e")), " bob/x⌐.c=b ");
}

Test(download, a_tars_hard_links_and_holes_read_as_after_tar_x)
{
    cr_assert_eq(
        shell("mkdir ann bob cy; printf a >ann/a.c; printf o >bob/b.c; tar cf c.tar ann bob\n"
              "ln -f ann/a.c bob/b.c; ln ann/a.c cy/c.c; printf x >cy/data; truncate -s 99999 "
              "cy/data\n"
              "tar rSf c.tar ann bob cy ann/a.c; mkdir -p d/di; cp c.tar d/di; printf e >d/ed.c")
            .status,
        0);
    expect_same(read_class("c.tar"), "ann: a.c=a\nbob: b.c=a\ncy: c.c=a data\n");
    cr_expect_eq(students.items[2].submission.files.items[1].content.size, 99999);
    expect_same(read_class("d"), "di: ann/a.c=a bob/b.c=a cy/c.c=a cy/data\ned: ed.c=e\n");
}

Test(download, students_are_in_the_order_of_their_numbers)
{
    expect_same(
        ZIP(TEXT("010/a.c", "a"), TEXT("02/a.c", "b"), TEXT("1/a.c", "c"), TEXT("9/a.c", "d")),
        "1: a.c=c\n02: a.c=b\n9: a.c=d\n010: a.c=a\n");
}

Test(download, archives_nest_to_a_limit)
{
    struct bytes three = PACK(
        ".zip", DATA("b.tar.gz", PACK(".tar.gz", DATA("c.7z", PACK(".7z", TEXT("a.c", "a"))))));
    expect_same(ZIP(DATA("ada/a.ZIP", three), DATA("bob.zip", PACK(".zip", DATA("a.zip", three))),
                    TEXT("cy/a.c", "n"), DATA("cy/a.zip", three)),
                "ada: a.c=a\nbob: ! with c.7z, archives are nested deeper than the limit of 3\n"
                "cy: a.c=n\n");
}

Test(download, paths_and_links_that_lead_outside_cost_only_their_owner)
{
    expect_same(ZIP(TEXT("ada/a.c", "a"), LINK("ada/b.c", "a.c"), LINK("bob/a.c", "../ada/a.c"),
                    TEXT("cy/../ada/a.c", "x"), DATA("di/a.tar", PACK(".tar", TEXT("/a.c", "x"))),
                    TEXT("ed/a.c", "x"), TEXT("ed/a.c/b.c", "x"), TEXT("../a.c", "x")),
                "../a.c: ! the path ../a.c leads outside the submission\nada: a.c=a\n"
                "bob: ! a.c is a link that leads outside the submission\n"
                "cy: ! the path ../ada/a.c leads outside the submission\n"
                "di: ! the path /a.c leads outside the submission\n"
                "ed: ! a folder in the path a.c/b.c is also a file\n");
    write_file("class/ada/a.c", "a");
    shell("cd class && mkdir bob di && ln -s ../ada bob/src && ln -s ada cy && mkfifo di/a.c");
    expect_same(read_class("class"),
                "ada: a.c=a\nbob: ! src is a link that leads outside the submission\n"
                "cy: ! cy is a link that leads outside the submission\n"
                "di: ! no source file was handed in; found a.c\n");
}

Test(download, data_files_are_kept_where_the_sources_find_them)
{
    expect_same(
        ZIP(TEXT("ada/p/src/a.c", "a"), TEXT("ada/p/src/t.tbl", "t"), TEXT("ada/p/in/w", "w"),
            TEXT("ada/p/report.PDF", "x"), TEXT("ada/p/a.o", "x"), TEXT("ada/p/a", "\177ELF"),
            TEXT("ada/in", "x"), TEXT("bob/words.txt", "x")),
        "ada: a.c=a in/w=w t.tbl=t\nbob: ! no source file was handed in; found words.txt\n");
    expect_same(ZIP(TEXT("ada_1_4_a.c", "open(\"w.txt\")"), TEXT("ada_1_5_w.txt", "o"),
                    TEXT("ada_1_6_w-1.txt", "n"), TEXT("ada_1_7_in-1.txt", "i")),
                "ada #1: a.c in-1.txt=i w.txt=n\n");
}

Test(download, data_that_is_too_much_or_damaged_is_left_out)
{
    struct packed many[153] = {[150] = TEXT("a.c", "a"), TEXT("words", "w")};
    for (size_t i = 0; i < 150; i++)
        many[i] = (struct packed)TEXT(format("html/%zu.html", i), "x");
    expect_contains(ZIP(DATA("ada.tar", pack(".tar", many)), TEXT("bob.c", "b")), " words=w\n");
    cr_expect_eq(students.items[0].submission.files.count, 101);
    expect_contains(students.items[0].note, "have room for 2 MiB in 100 files");
    struct bytes zip =
        PACK(".stored.zip", TEXT("ada/w.txt", "marked"), TEXT("ada/a.c", "a"), TEXT("bob.c", "b"));
    *(char *)memmem(zip.data, zip.size, "marked", 6) = 'M';
    expect_same(read_packed(zip), "ada: a.c=a\nbob: bob.c=b\n");
}

Test(download, a_virtual_environment_is_litter_with_its_links)
{
    struct bytes own =
        PACK(".tar", LINK("e/bin/python3", "/usr/bin/python3"), TEXT("e/bin/use.py", "x"),
             TEXT("e/pyvenv.cfg", "x"), TEXT("a.py", "a"));
    expect_same(ZIP(DATA("ada.tar", own), LINK("bob/bin/python3", "/usr/bin/python3"),
                    TEXT("bob/pyvenv.cfg", "x"), TEXT("bob/b.py", "b"), TEXT("cy/c.py", "c"),
                    LINK("cy/venv/bin/python3", "/usr/bin/python3"),
                    TEXT("cy/site-packages/x.py", "x")),
                "ada: a.py=a\nbob: b.py=b\ncy: c.py=c\n");
}

Test(download, limits_cost_only_their_owner)
{
    struct packed many[502] = {0};
    for (size_t i = 0; i + 1 < COUNT_OF(many); i++)
        many[i] = (struct packed)TEXT(format("%zu.c", i), "x");
    struct bytes large = filler(5 * MIB);
    /* Its header declares a gibibyte, so it is refused without a look at the content. */
    char *bomb = (char *)PACK(".tar", TEXT("data", "x")).data;
    bomb[124] = '1';
    bomb[134]--;
    const char *got =
        ZIP(TEXT("ada/a.c", "a"), DATA("ada/data", large), DATA("bob/a.c", large),
            DATA("cy.zip", pack(".zip", many)), DATA("di.tar", ((struct bytes){bomb, 2048})),
            TEXT(format("ed/%0300d.c", 0), "x"));
    expect_contains(got, "ada: a.c=a\nbob: ! too large: with a.c, the sources and headers come to");
    expect_contains(got, "cy: ! too many files");
    expect_contains(got, "di: ! too large: with di.tar, the unpacked archives come to");
    expect_contains(got, "longer than the limit of 255 bytes");
}

Test(download, damage_is_a_refusal_within_and_an_error_without)
{
    struct bytes zip = PACK(".stored.zip", TEXT("ada.c", "a"), TEXT("bob.c", "marked"));
    struct bytes tar = PACK(".tar", TEXT("ada.c", "a"), TEXT("bob.c", "b"));
    struct bytes flipped = arena_bytes(&test_arena, zip);
    *(char *)memmem(flipped.data, flipped.size, "marked", 6) = 'M';
    const struct bytes damaged[] = {
        {zip.data, zip.size / 2}, flipped, {tar.data, 1024}, {tar.data, 1100}, bytes_of("<html>"),
    };
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        expect_contains(read_packed(damaged[i]), "error 1: download is damaged or unreadable");
        expect_contains(ZIP(TEXT("ada.c", "a"), DATA("bob.zip", damaged[i])),
                        "ada: ada.c=a\nbob: ! the archive bob.zip is damaged");
    }
    expect_contains(ZIP(TEXT(".DS_Store", "x")), "holds no student's work");
}

Test(download, the_command_line_is_checked)
{
    write_file("suite.yaml", "cases: [{input: '', expected: ''}]\n");
    expect_refusal(shell("rookjudge grade suite.yaml --class lab a.c"), "leave out a.c");
    expect_refusal(shell("rookjudge grade suite.yaml lab.zip"), "grade --class");
    expect_refusal(shell("rookjudge grade suite.yaml --class lab"), "cannot read the download lab");
    expect_refusal(shell("rookjudge grade suite.yaml --class /usr/include/arpa"),
                   "the download /usr/include/arpa is inside");
}

Test(download, a_canvas_download_is_graded_from_end_to_end)
{
    write_file("suite.yaml", "function: int twice(int n)\ncases: [{n: 2, expected: 4}]\n");
    write_bytes("lab.zip", PACK(".zip", TEXT("ada_LATE_1_7_two-1.h", "#define TWO 2\n"),
                                TEXT("ada_LATE_1_8_twice-1.C",
                                     "#include \"two.h\"\nint twice(int n) { return TWO * n; }\n"),
                                TEXT("李_2_9_twice.c", "int twice(int n) { return n; }\n"),
                                TEXT("cy_3_10_work.zip", "torn")));
    struct run run = shell("LC_ALL=C rookjudge grade suite.yaml --class lab.zip --format json");
    cr_expect_eq(run.status, 1, "%s", run.err);
    cr_expect_str_eq(text_at(candidate_named(run, "ada"), "verdict"), "AC");
    cr_expect_str_eq(text_at(candidate_named(run, "李"), "verdict"), "WA");
    cr_expect_str_eq(text_at(candidate_named(run, "cy"), "verdict"), "CE");
    expect_contains(reason_of(candidate_named(run, "cy")), "work.zip is damaged");
}

Test(download, a_newer_version_wins_however_canvas_numbered_it)
{
    expect_same(ZIP(TEXT("ada_1_4_lab-1.c", "o"), TEXT("ada_1_9_lab-1-1.c", "n"),
                    TEXT("bob_2_5_s.cpp", "int a() {} class Solution {};"),
                    TEXT("bob_2_8_s-1.cpp", "int b() {} class Solution {};"),
                    TEXT("cy_3_6_a.c", "open(\"m.txt\", \"m-2.txt\")"), TEXT("cy_3_7_m.txt", "1"),
                    TEXT("cy_3_10_m-2.txt", "2")),
                "ada #1: lab.c=n\nbob #2: s.cpp\ncy #3: a.c m-2.txt=2 m.txt=1\n");
    expect_contains(students.items[1].submission.files.items[0].content.data, "int b");
}
