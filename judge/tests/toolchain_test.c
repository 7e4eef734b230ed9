/* The ways to name a compiler. */
#include <sys/stat.h>

#include "harness/base/path.h"
#include "judge/tests/support.h"

SUITE_IN_FOLDER(toolchain);

static struct run grade_with(const char *compiler, const char *expected)
{
    static const char source[] = "#ifndef WORD\n#define WORD \"plain\"\n#endif\n"
                                 "int main(void) {\n"
                                 "#ifdef __clang__\n"
                                 "    puts(\"clang \" WORD);\n"
                                 "#else\n"
                                 "    puts(\"gcc \" WORD);\n"
                                 "#endif\n"
                                 "}\n";
    setenv("CC", compiler, 1);
    return grade(format("cases: [{expected: %s}]", expected), source, "--no-cache");
}

static void write_script(const char *path, const char *line)
{
    write_file(path, format("#!/bin/sh\n%s\n", line));
    cr_assert_eq(chmod(path, 0755), 0);
}

Test(toolchain, cc_may_carry_flags)
{
    expect_verdict(grade_with("gcc", "gcc plain"), "AC", "");
    expect_verdict(grade_with(" gcc '-DWORD=\"two words\"'", "gcc two words"), "AC", "");
}

Test(toolchain, cc_may_be_a_script_a_link_or_a_launcher)
{
    write_script("my tools/wrap", "exec gcc '-DWORD=\"wrapped\"' \"$@\"");
    expect_verdict(grade_with("'my tools/wrap'", "gcc wrapped"), "AC", "");
    cr_assert_eq(symlink(path_find_program(&test_arena, "gcc"), "link"), 0);
    expect_verdict(grade_with("./link", "gcc plain"), "AC", "");
    expect_verdict(grade_with("env gcc", "gcc plain"), "AC", "");
}

Test(toolchain, a_broken_compiler_is_never_a_grade)
{
    write_script("fails", "echo no licence >&2; exit 1");
    write_script("idle", "exit 0");
    expect_verdict(grade_with("./fails", "x"), "JE", "no licence");
    expect_verdict(grade_with("./idle", "x"), "JE", "cannot build a trivial file");
    expect_verdict(grade_with("gcc --no-such-flag", "x"), "JE", "no-such-flag");
}

Test(toolchain, flags_that_compile_nothing_are_the_mistake_of_the_suite)
{
    expect_refusal(grade("cflags: --no-such-flag\ncases: [{expected: ''}]", "int main() {}", ""),
                   "no-such-flag");
}

Test(toolchain, clang_gives_the_same_verdicts)
{
    if (!path_find_program(&test_arena, "clang"))
        cr_skip_test("clang is not installed");
    expect_verdict(grade_with("clang", "clang plain"), "AC", "");
    struct run run =
        shell("cd $PROJECT/solutions/rook && rookjudge grade ../../cases/rook.yaml "
              "accepted/*.c compile_error wrong_answer/ignores_bishops.c --format json");
    cr_expect_str_eq(text_at(candidate_named(run, "bitboard.c"), "verdict"), "AC");
    cr_expect_str_eq(text_at(candidate_named(run, "ignores_bishops.c"), "verdict"), "WA");
    expect_contains(reason_of(candidate_named(run, "full_width_semicolon.c")),
                    "compile_error/full_width_semicolon.c:19:");
}
