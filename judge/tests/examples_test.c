/* The bundled suites and solutions. */
#include "harness/tests/support.h"

SUITE_IN_FOLDER(examples);

Test(examples, rook_solutions_get_the_verdicts_of_their_folders)
{
    static const struct {
        const char *name, *verdict;
    } solutions[] = {
        {"accepted/bitboard.c", "AC"},
        {"compile_error/full_width_semicolon.c", "CE"},
        {"memory_limit_exceeded/huge_memo.c", "MLE"},
        {"output_limit_exceeded/traces_forever.c", "OLE"},
        {"restricted_function/pauses_with_system.c", "RF"},
        {"run_time_error/pointer_as_bound.c", "RE"},
        {"time_limit_exceeded/never_advances.c", "TLE"},
        {"wrong_answer/skips_row_and_column_zero.c", "WA"},
    };
    struct run run = shell("rookjudge grade $PROJECT/cases/rook.yaml --fail-fast --format json");
    cr_expect_eq(run.status, 1);
    for (size_t i = 0; i < COUNT_OF(solutions); i++)
        cr_expect_str_eq(text_at(candidate_named(run, solutions[i].name), "verdict"),
                         solutions[i].verdict, "%s", solutions[i].name);
}
