/* grade --watch. */
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(watch);

/* `round N` waits until that many have ended. */
#define WATCHING(arguments)                                                                       \
    "round() { for i in $(seq 600); do [ $(grep -c watching err) -ge $1 ] && return; sleep 0.1; " \
    "done; kill $pid; exit 9; }\n"                                                                \
    ": >err; \"$ROOKJUDGE\" grade suite.yaml --watch " arguments " >>out 2>err & pid=$!\n"
#define STOPPING "kill $pid; wait $pid; echo $?; ls \"$TMPDIR\""

Test(watch, grades_each_save_however_it_is_made_with_the_last_failure_first)
{
    write_files("suite.yaml",
                "function: int f(int n)\nheaders: [given.h]\ncases: [{name: one, n: 1, expected: "
                "1}, {name: two, n: 2, expected: 2}]\n",
                "given.h", "#define K 0\n", "a.c", "int f(int n) { return 1; }\n", NULL);
    struct run run = shell(
        "%s",
        WATCHING("a.c --format tap") "round 1; echo 'int f(int n) {' >new; mv new a.c\n"
                                     "round 2; mv a.c a.c~; echo 'int f(int n) { return 0; }' "
                                     ">a.c; rm a.c~\n"
                                     "round 3; : >out; printf '#include \"given.h\"\\nint f(int n) "
                                     "{ return n + K; }\\n' >a.c\n"
                                     "round 4; echo '#define K 1' >given.h\nround 5\n" STOPPING);
    cr_expect_str_eq(run.out, "143\n");
    cr_expect_str_eq(
        shell("grep -E '^(not )?ok' out | sed 's/ [0-9] - .*a.c//' | tr -d ':\\n'").out,
        "ok twook onenot ok onenot ok two");
}

Test(watch, a_save_cuts_a_slow_round_short_and_our_own_files_are_no_save)
{
    write_files("suite.yaml", "limits: {wall: 500s}\ncases: [{expected: ok}]\n", "work/main.c",
                "int main(void) { sleep(400); }\n", "right", PRINTS("ok"), NULL);
    struct run run = shell(
        "%s", WATCHING("--submission work -o work/report.html") "sleep 1; mv right work/main.c; "
                                                                "round 1; touch work/.main.c.swp; "
                                                                "sleep 1.2\n" STOPPING);
    cr_expect_str_eq(run.out, "143\n");
    cr_expect_str_eq(shell("grep -c watching err; grep -c '1 AC' out").out, "1\n1\n");
    expect_refusal(shell("rookjudge grade suite.yaml absent.c --watch"), "cannot watch absent.c");
}
