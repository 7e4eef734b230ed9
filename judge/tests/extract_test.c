/* Suites that come as archives. */
#include "harness/archive/extract.h"

#include "judge/tests/packing.h"

SUITE_IN_FOLDER(extract);

/* Into out/in, so that there is a place outside it which is still the test's. Returns any error. */
static const char *extract(const char *archive)
{
    SCOPED_ERROR(error);
    shell("rm -rf out; mkdir -p out/in");
    extract_archive(archive, format("%s/out/in", test_folder()), &error);
    return format("%s", error_text(&error));
}

Test(extract, nothing_is_written_outside_the_folder)
{
    const char *const paths[] = {"../stray", "a/../../stray", "..\\stray",
                                 format("%s/out/stray", test_folder())};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_bytes("s.zip", PACK(".zip", TEXT("a/1.in", "1"), TEXT(paths[i], "x")));
        expect_contains(extract("s.zip"), "would lie outside the archive");
        cr_expect_neq(access("out/stray", F_OK), 0, "%s", paths[i]);
    }
    write_bytes("s.tar", PACK(".tar", LINK("a", ".."), TEXT("a/stray", "x")));
    expect_contains(extract("s.tar"), "cannot unpack a");
    cr_expect_neq(access("out/stray", F_OK), 0);
}

Test(extract, a_hard_link_cannot_reach_outside)
{
    shell("echo secret >a; ln a b; tar cPf s.tar --transform='s,^a$,../../a,RSh' a b");
    expect_contains(extract("s.tar"), "b is a link that leads outside");
}

/* The limit on files' sizes is what would stop it otherwise. */
Test(extract, a_size_past_the_cap_is_refused_before_it_is_written)
{
    shell("mkdir t; echo 1 >t/1.ans; truncate -s 9G t/1.in; tar cSf s.tar t; rm t/1.in; echo >a.c");
    expect_refusal(shell("ulimit -f 4096; rookjudge grade s.tar a.c"),
                   "t/1.in takes it past the limit of 8 GiB");
}

Test(extract, a_tar_gives_what_tar_x_does)
{
    cr_assert_eq(
        shell(
            "mkdir p; cd p; echo 1 >twice; echo old >changed; ln twice twin; ln -s twice link\n"
            "ln -s twice was-link; echo x >was-file; printf x >tail; truncate -s 99999 tail hole\n"
            "ln -P link link-twin; tar cSf ../s.tar * twice link\n"
            "rm changed was-link was-file twice; echo new >changed; echo 2 >twice; echo y "
            ">was-link; ln -s changed was-file\n"
            "tar rf ../s.tar changed twice was-link was-file; cd ..; mkdir due; tar xf s.tar -C "
            "due")
            .status,
        0);
    cr_expect_str_empty(extract("s.tar"));
    struct run run = shell("diff -r --no-dereference due out/in");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
}

Test(extract, its_names_follow_the_encoding_option)
{
    write_bytes("s.zip", PACK(".zip", TEXT("\x95\\.in", "1\n"), TEXT("\x95\\.out", "1\n")));
    write_file("a.c", "int main(void) { puts(\"1\"); }");
    struct run run = shell("rookjudge grade s.zip a.c --encoding CP932 --format json");
    cr_expect_str_eq(text_at(case_at(candidate_named(run, NULL), 0), "name"), "表");
}

Test(extract, an_autograder_is_compressed_repeatable_and_never_its_own_suite)
{
    shell("mkdir t; yes 1 | head -c 5000000 >t/é.in; echo 1 >t/é.out; rookjudge autograder t -o "
          "a.zip; TZ=Asia/Tokyo rookjudge autograder t -o b.zip");
    cr_expect_eq(shell("cmp a.zip b.zip && test $(wc -c <a.zip) -lt 2000000").status, 0);
    cr_expect_str_empty(extract("a.zip"));
    cr_expect_eq(shell("cmp t/é.in out/in/suite/t/é.in").status, 0);
    write_bytes("s.zip", PACK(".zip", TEXT("1.in", "1\n"), TEXT("1.out", "1\n")));
    expect_refusal(shell("rookjudge autograder s.zip -o ./s.zip"), "is the suite");
}
