/* What students' projects bring along, and must neither gain nor lose by. */
#include "judge/tests/host.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(project_habits);

#define MADE "build: make\nrun: ./p\n"
#define SAYS(word) "#include <stdio.h>\nint main(void) { int unused; puts(\"" word "\"); }\n"

static struct run grade_own(const char *suite)
{
    write_file("suite.yaml", suite);
    return shell("rookjudge grade suite.yaml --submission own --format json");
}

Test(project_habits, an_output_that_was_handed_in_does_not_count)
{
    write_files("own/out.txt", "3\n", NULL);
    struct run run =
        grade_own("cases:\n  - {run: 'true', output_files: {out.txt: 3}}\n"
                  "  - {run: echo 3 >out.txt, output_files: {out.txt: 3}}\n"
                  "  - {run: 'true', files: {out.txt: 4}, output_files: {out.txt: 4}}\n");
    cr_expect_str_eq(verdicts_of(run, NULL), "WA AC AC");
}

Test(project_habits, stale_assembly_is_made_again_and_warnings_are_kept)
{
    write_files("own/Makefile",
                "p: main.s\n\tcc -o p main.s\nmain.s: main.c\n\tcc -Wall -S main.c\n", "own/main.c",
                SAYS("old"), NULL);
    cr_assert_eq(shell("cd own && cc -S main.c").status, 0);
    write_file("own/main.c", SAYS("new"));
    struct run run = grade_own(MADE "cases: [{expected: new}]\n");
    expect_verdict(run, "AC", "");
    expect_contains(text_at(candidate_named(run, NULL), "warnings"), "main.c:2:");
}

Test(project_habits, a_given_makefile_outranks_one_of_any_name)
{
    write_files("Makefile", "p:\n\tcc -Wall -Werror -o p main.c\n", "own/GNUmakefile",
                "p:\n\tcc -o p main.c\n", "own/main.c", SAYS("a"), NULL);
    expect_verdict(grade_own(MADE "sources: [Makefile]\ncases: [{expected: a}]\n"), "CE", "unused");
}

Test(project_habits, a_sanitized_build_runs)
{
    write_files("own/Makefile", "p:\n\tgcc -fsanitize=address,undefined -o p main.c\n",
                "own/main.c", SAYS("a"), NULL);
    expect_verdict(grade_own(MADE "cases: [{expected: a}]\n"), "AC", "");
}

Test(project_habits, it_knows_its_user_and_its_terminal)
{
    write_files("own/note", "", NULL);
    expect_verdict(grade_own("cases:\n  - {run: 'whoami >/dev/null && read line </dev/tty && echo "
                             "$line$line', steps: [{type: a}, {expect: aa}]}\n"),
                   "AC", "");
}

Test(project_habits, a_prompt_may_be_a_line_of_its_own)
{
    write_files("own/note", "", NULL);
    struct run run = grade_own("run: while echo Number? && read n; do echo $((2 * n)); done\n"
                               "cases: [{steps: [{type: 1}, {expect: 2}, {waits: true}]}, {steps: "
                               "[{type: 1}, {expect: 3}, {waits: true}]}]\n");
    cr_expect_str_eq(verdicts_of(run, NULL), "AC WA");
}
