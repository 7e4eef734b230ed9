/* Cases that are files. */

#include "harness/base/content.h"
#include "harness/base/random.h"
#include "judge/check/judgement.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(pairs);

static const char *names_in(struct run run)
{
    const char *names = "";
    json_t *candidate = candidate_named(run, NULL);
    for (size_t i = 0; i < json_array_size(json_object_get(candidate, "cases")); i++)
        names = format("%s%s%s", names, i ? " " : "", text_at(case_at(candidate, i), "name"));
    return names;
}

Test(pairs, every_layout_is_found_in_natural_order)
{
    write_files("sum.c", SUM, "t/10.in", "5 5", "t/10.out", "10", "t/2.in", "1 1", "t/2.ans", "2",
                "t/2.out", "stale", "t/009.IN", "4 5", "t/009.OUT", "9", "t/big/input1.txt", "0 1",
                "t/big/output1.txt", "1", "t/input/input00.txt", "0 0", "t/output/output00.txt",
                "0", "t/__MACOSX/._2.in", "", "t/notes.txt", "", "t/x.in.1a", "1 3", "t/x.out.1a",
                "4", NULL);
    struct run run = shell("rookjudge grade t sum.c --format json");
    expect_verdict(run, "AC", "");
    cr_expect_str_eq(names_in(run), "2 009 10 big/input1 input/input00 x.1a");
    cr_expect_str_eq(run.err, "rookjudge: warning: no case uses this file in t: 2.out\n");
    cr_expect_str_eq(text_at(candidate_named(run, NULL), "suite"), "t");
}

Test(pairs, folders_are_read_as_competitors_keep_them)
{
    static const char *const layouts[][2] = {{"01", "01.a"},
                                             {"in1.txt", "ans1.txt"},
                                             {"in1.txt", "out1.txt"},
                                             {"in/000.txt", "out/000.txt"},
                                             {"in/1", "out/1"},
                                             {"input.1", "output.1"},
                                             {"1.inp", "1.out"},
                                             {"1.dat", "1.ans"},
                                             {"1.in", "1.sol"},
                                             {"I.1", "O.1"},
                                             {"1_input.txt", "1_expected_output.txt"},
                                             {"sample-1.in.txt", "sample-1.out.txt"},
                                             {"1/input.txt", "1/output.txt"},
                                             {"test1.input", "test1.expected"},
                                             {"in1", "out1"},
                                             {"in/big/1.in", "out/big/1.out"},
                                             {"in/small/1.txt", "out/small/1.txt"},
                                             {"input/no_answer.txt", "output/no_answer.txt"},
                                             {"input/empty_input.txt", "output/empty_input.txt"},
                                             {"out_of_range_in.txt", "out_of_range_out.txt"},
                                             {"subtask2_in.txt", "subtask2_out.txt"},
                                             {"input_big.in.txt", "input_big.out.txt"},
                                             {"Input1.TXT", "Output1.TXT"}};
    write_files("sum.c", SUM, "four.c", PRINTS("4"), NULL);
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        write_files(format("t%zu/%s", i, layouts[i][0]), "1 2\n",
                    format("t%zu/%s", i, layouts[i][1]), "3\n", NULL);
        struct run run = shell("rookjudge grade t%zu sum.c four.c --format json", i);
        cr_assert(run.json && !*run.err, "%s: %s", layouts[i][0], run.err);
        cr_expect_str_eq(format("%s %s", verdicts_of(run, "sum.c"), verdicts_of(run, "four.c")),
                         "AC WA", "%s", layouts[i][0]);
    }
}

Test(pairs, an_input_gets_its_own_answer_among_rivals)
{
    write_files("sum.c", SUM, "t/input1.txt", "1 1", "t/output1.txt", "2", "t/input_1.txt", "2 2",
                "t/output_1.txt", "4", "t/a/input.txt", "3 3", "t/a/expected.txt", "6",
                "t/a/output.txt", "stale", "t/01", "4 4", "t/01.a", "8", "t/01.out", "stale",
                "t/input/1.txt", "5 5", "t/output/1.txt", "10", "t/inputs/1.txt", "6 6",
                "t/outputs/1.txt", "12", NULL);
    cr_expect_str_eq(verdicts_of(shell("rookjudge grade t sum.c --format json"), NULL),
                     "AC AC AC AC AC AC");
}

Test(pairs, a_file_without_its_partner_is_named)
{
    write_files("sum.c", SUM, "t/1.in", "1 2", "t/1.out", "3", "t/lonely.in", "1 1", "t/stray.ans",
                "2", "empty/x.txt", "", NULL);
    struct run run = shell("rookjudge grade t sum.c --format json");
    expect_contains(run.err, "t/lonely.in has no answer file");
    expect_contains(run.err, "t/stray.ans has no input file");
    cr_expect_str_eq(verdicts_of(run, NULL), "AC SKIP");
    expect_refusal(shell("rookjudge grade empty sum.c"), "holds no case");
    expect_refusal(shell("ln -s gone t/2.in; rookjudge grade t sum.c"), "cannot read t/2.in");
}

Test(pairs, a_yaml_suite_names_folders_and_files)
{
    write_files("t/1.in", "1 2", "t/1.out", "3", "more/1.in", "2 2", "more/1.out", "5", NULL);
    cr_expect_str_eq(names_in(grade("cases: t\n", SUM, "")), "1");
    struct run run = grade("groups: {hard: {points: 7}}\n"
                           "cases:\n  - t\n  - {folder: more, group: hard}\n"
                           "  - {name: named, input_file: more/1.in, expected: 4}\n"
                           "  - {name: both, input_file: t/1.in, expected_file: t\\1.out}\n",
                           SUM, "");
    cr_expect_str_eq(names_in(run), "t/1 more/1 named both");
    cr_expect_str_eq(verdicts_of(run, NULL), "AC WA AC AC");
    cr_expect_eq(number_at(candidate_named(run, NULL), "max_score"), 10);
    expect_refusal(grade("cases:\n  - {input_file: no.in}\n", SUM, ""),
                   "suite.yaml:2:18: cannot read no.in");
    expect_refusal(grade("cases: [{input: a, input_file: t/1.in}]\n", SUM, ""), "not both");
    expect_refusal(grade("cases: nowhere\n", SUM, ""), "suite.yaml:1:8: cannot read the folder");
}

Test(pairs, every_command_takes_a_folder_or_its_zip)
{
    write_files("t/1.in", "1 2", "t/1.out", "3", "t/solutions/accepted/sum.c", SUM,
                "t/solutions/wrong_answer/zero.c", PRINTS("0"), "generate.c", PRINTS("4 5"), NULL);
    pack_folder("t", "t.zip");
    expect_contains(shell("rookjudge verify t").out, "each got the expected verdict");
    expect_contains(shell("rookjudge verify t.zip").out, "each got the expected verdict");
    cr_expect(json_object_get(
        candidate_named(shell("rookjudge compare t --budget 0.2 --format json"), "accepted/sum.c"),
        "timing"));
    expect_contains(
        shell("rookjudge stress t t/solutions/wrong_answer/zero.c --generator generate.c "
              "--reference t/solutions/accepted/sum.c --budget 0.3 -o found.jsonl")
            .out,
        "4 5");
    expect_contains(shell("rookjudge report found.jsonl").out,
                    "add an input file and an answer file");
    expect_contains(shell("rookjudge autograder t/ && unzip -l autograder.zip").out,
                    "suite/t/1.out");
    cr_expect_str_eq(shell("ls -A .tmp").out, "");
}

Test(pairs, files_saved_on_windows_read_like_clean_ones_unless_the_check_is_exact)
{
    const char *counts =
        "int main(void) { int n = 0; while (getchar() != EOF) n++; printf(\"%d\\n\", n); }";
    write_file("t/1.in", "\xef\xbb\xbf"
                         "a\r\nb\r\n");
    write_bytes("t/1.out", (struct bytes){"\xff\xfe"
                                          "4\0\r\0\n\0",
                                          8});
    write_bytes("t/binary.in", (struct bytes){"\0\r\n", 3});
    write_file("t/binary.out", "3\n");
    expect_verdict(grade("cases: t\n", counts, ""), "AC", "");
    write_file("t/1.out", "9\n");
    expect_verdict(grade("cases: t\ncheck: exact\n", counts, ""), "AC", "");
}

Test(pairs, a_huge_case_is_streamed_and_its_file_is_safe)
{
    write_files(
        "copy.c",
        "int main(void) { static char b[1 << 16]; size_t n; FILE *f = fopen(\"/dev/stdin\", "
        "\"r\");\n"
        "  FILE *w = fopen(\"/proc/self/fd/0\", \"r+\"); if (w) fputs(\"spoilt\", w), fclose(w);\n"
        "  while ((n = fread(b, 1, sizeof b, f))) fwrite(b, 1, n, stdout); }",
        NULL);
    shell("mkdir t; seq 8000000 >t/same.in; cp t/same.in t/same.out; ln t/same.in t/wrong.in;"
          "sed '7654321s/4/x/' t/same.in >t/wrong.out");
    struct run run = shell("rookjudge grade t copy.c --limit time=5s --format json");
    cr_expect_str_eq(verdicts_of(run, NULL), "AC WA");
    expect_verdict(run, "WA", "line 7654321: expected \"765x321\", got \"7654321\"");
    cr_expect_eq(shell("cmp t/same.in t/same.out").status, 0);
    /* With the build cached, the compiler's memory does not hide the grader's. */

    cr_expect_lt(peak_kib_of("rookjudge grade t copy.c --limit time=5s"),
                 peak_kib_of("rookjudge --version") + 50 * KIB);
}

static const char *trimmed_lines(const char *text, bool by_words)
{
    SCOPED_BUFFER(plain);
    struct bytes rest = bytes_of(text), part;
    while ((by_words ? text_next_word : text_next_line)(&rest, &part))
        buffer_printf(&plain, "%.*s\n", (int)text_trim_end(part).size, part.data);
    return arena_text(&test_arena, text_trim_end(buffer_bytes(&plain)));
}

Test(pairs, the_streamed_checks_agree_with_their_definitions)
{
    struct random random = {7};
    size_t passes = 0;
    for (int trial = 0; trial < 30000; trial++) {
        char texts[2][6] = {""};
        for (size_t i = 0; i < 2; i++)
            for (size_t at = random_up_to(&random, 5); at-- > 0;)
                texts[i][at] = "a  \n\n\tb"[random_up_to(&random, 6)];
        for (enum check check = CHECK_EXACT; check <= CHECK_SPACING; check++) {
            SCOPED(judgement_free) struct judgement judgement = {.verdict = VERDICT_AC};
            judge_output(&judgement, &(struct text_rules){.check = check},
                         content_of(bytes_of(texts[0])), content_of(bytes_of(texts[1])));
            bool is_same = check == CHECK_EXACT || check == CHECK_SPACING
                               ? same_text(texts[0], texts[1])
                               : same_text(trimmed_lines(texts[0], check == CHECK_TOKENS),
                                           trimmed_lines(texts[1], check == CHECK_TOKENS));
            if (is_same != (judgement.verdict == VERDICT_AC))
                cr_assert_fail("check %d on \"%s\" and \"%s\"", check, texts[0], texts[1]);
            passes += is_same;
        }
    }
    cr_expect_gt(passes, 5000);
}

Test(pairs, an_input_is_never_another_inputs_answer)
{
    write_files("sum.c", SUM, "t/zoom-in.in", "1 1", "t/zoom-in.out", "2", "t/zoom-out.in", "2 2",
                "t/zoom-out.out", "4", "t/in/1.in", "3 3", "t/out/1.in", "6", NULL);
    cr_expect_str_eq(verdicts_of(shell("rookjudge grade t sum.c --format json"), NULL), "AC AC AC");
}
