/* The bundled suites and solutions. */
#include "judge/tests/support.h"

SUITE_IN_FOLDER(examples);

Test(examples, every_solution_gets_the_verdict_of_its_folder)
{
    struct run run = shell("rookjudge verify $PROJECT/cases --fail-fast --case '!random [3-9]?' "
                           "--case '!random 1[0-9]?'");
    cr_expect(run.status == 0, "%s%s", run.out, run.err);
    expect_contains(run.out, "each got the expected verdict");
}

Test(examples, the_written_rook_cases_catch_every_wrong_solution_by_themselves)
{
    struct run run =
        shell(ONLY_C "rookjudge verify $PROJECT/cases/rook.yaml --fail-fast --case '!random*'");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    expect_contains(run.err, "left out 4 of the suite's solutions");
    expect_contains(run.err, "default-jdk-headless");
    run = shell(ONLY_C
                "rookjudge verify $PROJECT/cases/rook.yaml --fail-fast --case 'three open lines' "
                "--case 'walled in' --case 'one line blocked'");
    expect_contains(run.out, "HOLE wrong_answer/skips_row_and_column_zero.c");
}

Test(examples, the_rook_game_tells_its_projects_apart)
{
    struct run run = shell("rookjudge verify $PROJECT/cases/rook_game.yaml");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    expect_contains(run.out, "wrong_answer/moves_anywhere");
}

Test(examples, the_criterion_file_tells_right_rooks_from_wrong_ones)
{
    struct run run =
        shell("rookjudge grade $PROJECT/cases/test_rook.c "
              "$PROJECT/solutions/rook/accepted/*.c $PROJECT/solutions/rook/wrong_answer");
    expect_contains(run.out, "10 candidates: 5 AC, 5 WA");
}
