/* compare on real solutions. Nothing here depends on how fast the machine is: where an order is
 * asserted, one solution does a thousand times the other's work. */
#include "judge/tests/fixtures.h"

SUITE_IN_FOLDER(compare);

#define REVERSING                                                  \
    "function: int* reverse(int* a, int aSize, int* returnSize)\n" \
    "cases: [{a: [1, 2, 3], expected: [3, 2, 1]}, {a: [4, 5], expected: [5, 4]}]\n"
#define REVERSE "int* reverse(int* a, int n, int* size) { *size = n; "
#define INTO_R "for (int i = 0; i < n; i++) r[i] = a[n - 1 - i]; "
#define IN_PLACE                                                                                \
    "for (int i = 0; i < n / 2; i++) { int t = a[i]; a[i] = a[n - 1 - i]; a[n - 1 - i] = t; } " \
    "return a; }"

static json_t *timing_of(struct run run, const char *name)
{
    return json_object_get(candidate_named(run, name), "timing");
}

Test(compare, each_habit_is_timed_in_a_way_that_keeps_it_right)
{
    static const struct {
        const char *name, *source, *method;
    } solutions[] = {
        {"changes_its_argument.c", REVERSE IN_PLACE, "\"batches\""},
        {"frees_its_argument.c",
         REVERSE "int *r = malloc(n * sizeof *r); " INTO_R "free(a); return r; }", "\"batches\""},
        {"returns_a_static_buffer.c", REVERSE "static int r[9]; " INTO_R "return r; }",
         "\"batches\""},
        {"leaks.c",
         REVERSE
         "static char *volatile lost; lost = memset(malloc(1 << 20), 1, 1 << 20); " IN_PLACE,
         "\"batches\""},
        {"keeps_state.c", REVERSE "static int calls; if (calls++) return a; " IN_PLACE,
         "\"fresh_process\""},
        {"wrong.c", REVERSE "return a; }", NULL},
    };
    write_file("suite.yaml", "limits: {memory: 32MiB}\n" REVERSING);
    for (size_t i = 0; i < COUNT_OF(solutions); i++)
        write_file(format("all/%s", solutions[i].name), solutions[i].source);
    struct run run = shell(
        "rookjudge compare suite.yaml all --budget 0.5 --format json -o run.jsonl -o live.txt");
    cr_expect_eq(run.status, 1);
    for (size_t i = 0; i < COUNT_OF(solutions); i++) {
        json_t *timing = timing_of(run, solutions[i].name);
        cr_assert_eq(timing != NULL, solutions[i].method != NULL, "%s: %s", solutions[i].name,
                     reason_of(candidate_named(run, solutions[i].name)));
        if (!timing)
            continue;
        cr_expect_str_eq(format("\"%s\"", text_at(timing, "method")), solutions[i].method, "%s",
                         solutions[i].name);
        cr_expect(number_at(timing, "low_ns") <= number_at(timing, "ns") &&
                  number_at(timing, "ns") <= number_at(timing, "high_ns"));
        cr_expect(number_at(timing, "ratio") >= 1 && number_at(timing, "rounds") >= 6);
    }
    expect_contains(read_file("live.txt"), "* keeps_state.c is only right in a fresh process");
    cr_expect_str_eq(shell("rookjudge report run.jsonl").out, read_file("live.txt"));
    cr_expect_str_eq(shell("rookjudge report run.jsonl --format json").out, run.out);
}

Test(compare, much_more_work_ranks_lower_and_is_a_regression)
{
    write_file("suite.yaml", DOUBLING DOUBLING_CASES);
    write_file("quick.c", DOUBLES);
    write_file("slow.c",
               "int twice(int n) { for (volatile int i = 0; i < 20000; i++); return 2 * n; }");
    write_file("sleeps.c", "#include <unistd.h>\nint twice(int n) { usleep(5000); return 2 * n; }");
    struct run run = shell("rookjudge compare suite.yaml slow.c quick.c sleeps.c --budget 0.5 "
                           "--format json -o old.jsonl");
    cr_expect_eq(number_at(timing_of(run, "quick.c"), "rank"), 1);
    cr_expect_eq(number_at(timing_of(run, "slow.c"), "rank"), 2);
    cr_expect(json_is_true(json_object_get(timing_of(run, "sleeps.c"), "clocks_disagree")));
    run = shell("cp slow.c quick.c; rookjudge compare suite.yaml quick.c --budget 0.2 --baseline "
                "old.jsonl");
    cr_expect_eq(run.status, 1);
    expect_contains(run.out, "  slower (1)\n    quick.c: was ");
}

Test(compare, answers_are_checked_while_timing)
{
    /* Right when it is graded, which it tells by its standard input; wrong whenever it is timed. */
    write_file("suite.yaml", DOUBLING DOUBLING_CASES);
    write_file("two_faced.c", "#include <unistd.h>\nint twice(int n) { char tag; pread(0, &tag, 1, "
                              "0); return tag == 'T' ? 0 : 2 * n; }");
    struct run run = shell("rookjudge compare suite.yaml two_faced.c --budget 0.2 --format json");
    expect_verdict(run, "WA", "not when it was timed");
    cr_expect_null(timing_of(run, NULL));
}

Test(compare, programs_and_design_problems_are_timed)
{
    struct run run = shell("rookjudge compare $PROJECT/cases/mean.yaml "
                           "$PROJECT/solutions/mean/accepted --budget 0.3 --format json");
    cr_expect_str_eq(json_at(run, "timing", "method"), "\"program\"");
    cr_expect_gt(number_at(json_object_get(run.json, "comparison"), "floor_ns"), 0);
    run = shell("rookjudge compare $PROJECT/cases/window.yaml $PROJECT/solutions/window/accepted "
                "--budget 0.3 --format json");
    cr_expect_str_eq(json_at(run, "timing", "method"), "\"batches\"");
}

Test(compare, a_solution_drops_out_at_the_size_where_it_fails)
{
    struct run run = shell("cd $PROJECT/solutions/rook/accepted; rookjudge compare "
                           "$PROJECT/cases/rook.yaml bitboard.c direction_table.c "
                           "--case '!random*' --sizes 8,16,...,64 --budget 0.5 --format json");
    cr_expect_eq(run.status, 0);
    cr_expect_str_eq(json_at(run, "growth", "dropped_at"), "16");
    json_t *growth = json_object_get(candidate_named(run, "direction_table.c"), "growth");
    cr_expect_eq(json_array_size(json_object_get(growth, "points")), 4);
    cr_expect_leq(number_at(growth, "low_exponent"), number_at(growth, "high_exponent"));

    write_file("suite.yaml", DOUBLING DOUBLING_CASES);
    write_file("a.c", DOUBLES);
    expect_refusal(shell("rookjudge compare suite.yaml a.c --sizes 1,2"), "has no \"reference\"");
    expect_refusal(shell("rookjudge compare suite.yaml a.c --sanitize"),
                   "would time the sanitizer");
    expect_refusal(shell("rookjudge compare $PROJECT/cases/rook.yaml --sizes 8,100000"),
                   "20 million");
}
