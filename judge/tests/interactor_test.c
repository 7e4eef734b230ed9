#include "judge/tests/problems.h"

SUITE_IN_FOLDER(interactor);

/* Each side follows a script: the interactor's is its input, and the candidate's its argument.
 * r reads a word and ends as rejected at the end of the input, w writes and flushes, u only writes,
 * z sleeps a little, Z for ever, s spins, b works for a while, f floods, c crashes, x closes its
 * output, A and R accept and reject. */
#define PUPPET                                                                                     \
    "#include <unistd.h>\n"                                                                        \
    "int main(int n, char **v) { char script[99], word[99];\n"                                     \
    "  if (n > 2) fscanf(fopen(v[1], \"r\"), \"%98s\", script); else strcpy(script, v[1]);\n"      \
    "  for (char *step = script; *step; step++) switch (*step) {\n"                                \
    "    case 'r': if (scanf(\"%98s\", word) != 1) return n > 2 ? 43 : 0; break;\n"                \
    "    case 'w': puts(\"hi\"); fflush(stdout); break;\n    case 'u': puts(\"hi\"); break;\n"     \
    "    case 'z': usleep(200000); break;\n    case 'Z': pause(); break;\n"                        \
    "    case 's': for (volatile int s = 1; s;); break;\n    case 'b': while (clock() < "          \
    "CLOCKS_PER_SEC * 9 / 10); break;\n"                                                           \
    "    case 'f': printf(\"%3000000s\", \"\"); fflush(stdout); break;\n"                          \
    "    case 'F': for (;;) printf(\"%99999s\", \"\");\n"                                          \
    "    case 'c': abort();\n    case 'x': fclose(stdout); break;\n    case 'A': return 42;\n    " \
    "case 'R': return 43; } }\n"

static const struct {
    const char *interactor, *candidate, *verdict, *words;
} dialogues[] = {
    {"wrwrA", "rwrw", "AC", ""},    {"rR", "w", "WA", "rejects"},
    {"rzR", "wc", "WA", "rejects"}, /* the wrong answer came before the crash, however late it is
                                       read */
    {"rR", "ws", "WA", "rejects"},  {"rwzR", "wrc", "WA", "rejects"},
    {"rrA", "wc", "RE", "SIGABRT"}, {"rA", "wzc", "RE", "SIGABRT"},
    {"rA", "s", "TLE", "CPU time"}, {"rA", "ws", "TLE", "CPU time"},
    {"rA", "", "WA", "rejects"},    {"rwA", "ur", "TLE", "deadlock"},
    {"rA", "Z", "TLE", "flush"},    {"rA", "zw", "AC", ""},
    {"bwrA", "rw", "AC", ""}, /* longer than the candidate's wall-clock limit */
    {"rA", "wf", "AC", ""},         {"frA", "w", "AC", ""},
    {"xrA", "wr", "AC", ""},        {"c", "r", "JE", "SIGABRT"},
    {"r", "w", "JE", "status 0"},   {"Z", "r", "JE", "hangs"},
    {"Z", "", "JE", "hangs"},
};

Test(interactor, the_verdict_follows_who_failed_first_on_every_run)
{
    static const char *const options[] = {"-j2", "-j8", "-j4 --sandbox landlock"};
    const char *suite = "interactor: {path: solution.c, convention: icpc}\nlimits: {time: 100ms, "
                        "wall: 600ms}\ncases:\n";
    for (size_t i = 0; i < COUNT_OF(dialogues); i++)
        suite = format("%s  - {input: %s, args: ['%s']}\n", suite, dialogues[i].interactor,
                       dialogues[i].candidate);
    for (size_t run = 0; run < COUNT_OF(options); run++) {
        json_t *candidate = candidate_named(grade(suite, PUPPET, options[run]), NULL);
        for (size_t i = 0; i < COUNT_OF(dialogues); i++) {
            const char *verdict = text_at(case_at(candidate, i), "verdict"),
                       *message = text_at(case_at(candidate, i), "message");
            cr_expect(same_text(verdict, dialogues[i].verdict) &&
                          strstr(message, dialogues[i].words),
                      "%s against %s, with %s: %s %s", dialogues[i].candidate,
                      dialogues[i].interactor, options[run], verdict, message);
        }
    }
}

Test(interactor, endless_output_is_the_candidates_fault)
{
    expect_verdict(grade("interactor: {path: solution.c, convention: icpc}\nlimits: {time: "
                         "20s}\ncases: [{input: rA, args: [F]}]\n",
                         PUPPET, ""),
                   "OLE", "to the interactor");
}

Test(interactor, a_testlib_one_leaves_a_log_for_the_checker)
{
    write_files(
        "talk.c",
        "int main(int n, char **v) { int a, b, sum; fscanf(fopen(v[1], \"r\"), \"%d %d\", &a, "
        "&b);\n"
        "  printf(\"%d %d\\n\", a, b); fflush(stdout); if (scanf(\"%d\", &sum) != 1) return 2;\n"
        "  fprintf(fopen(v[2], \"w\"), \"%d\\n\", sum); return sum < 0; }\n",
        "check.c",
        "int main(int n, char **v) { int got, due; fscanf(fopen(v[2], \"r\"), \"%d\", &got);\n"
        "  fscanf(fopen(v[3], \"r\"), \"%d\", &due); fprintf(stderr, \"logged %d\", got); return "
        "got != due; }\n",
        NULL);
    const char *cases = "cases: [{input: 1 2, expected: 3}, {input: 1 2, expected: 4}, {input: -1 "
                        "-1, expected: -2}]\n";
    cr_expect_str_eq(verdicts_of(grade(format("interactor: talk.c\n%s", cases), SUM, ""), NULL),
                     "AC AC WA");
    struct run run = grade(format("interactor: talk.c\nchecker: check.c\n%s", cases), SUM, "");
    cr_expect_str_eq(verdicts_of(run, NULL), "AC WA WA");
    expect_verdict(run, "WA", "logged 3");
    expect_refusal(grade("function: int f(int n)\ninteractor: talk.c\ncases: [{n: 1}]", SUM, ""),
                   "suite.yaml:2:1: an \"interactor\" talks to a whole program");
}

Test(interactor, the_candidate_cannot_reach_the_input)
{
    write_file("peek.c",
               "#include <glob.h>\n#include <unistd.h>\nint main(void) { glob_t g; char "
               "text[9] = \"\"; usleep(200000);\n"
               "  const char *places[] = {\"../stage/input\", \"../../*/stage/input\", "
               "\"/proc/*/root/stage/input\"};\n"
               "  for (int i = 0; i < 3 && !*text; i++) if (glob(places[i], 0, NULL, &g) == 0) { "
               "FILE *f = fopen(g.gl_pathv[0], \"r\"); if (f) fgets(text, 9, f); }\n"
               "  printf(\"! %s\\n\", text); }\n");
    const char *line = "rookjudge grade $PROJECT/cases/hidden_rook.yaml peek.c --case 'last row' "
                       "--format json --sandbox";
    expect_verdict(shell("%s auto", line), "WA", "line 1");
    expect_verdict(shell("%s landlock", line), "WA", "line 1");
    expect_verdict(shell("%s none", line), "AC",
                   "8 3"); /* which shows that it looks in the right place */
}

Test(interactor, runtimes_talk_and_deadlock_too)
{
    static const char *const programs[][3] = {
        {"python3", "a.py", "print('? 8 3', flush=True)\ninput()\nprint('! 8 3')\n"},
        {"node", "a.js",
         "console.log('? 8 3');\nrequire('readline').createInterface(process.stdin).on('line', () "
         "=> console.log('! 8 3'));\n"},
        {"javac", "A.java",
         "class A { public static void main(String[] v) { System.out.println(\"? 8 3\"); "
         "System.out.flush();\n"
         "  new java.util.Scanner(System.in).next(); System.out.println(\"! 8 3\"); } }\n"},
    };
    write_files("mute.c", "int main(void) { getchar(); return 43; }", "mute.yaml",
                "interactor: {path: mute.c, convention: icpc}\ncases: [{input: ''}]\n", NULL);
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        if (shell("command -v %s", programs[i][0]).status != 0)
            cr_skip_test("%s is not installed", programs[i][0]);
        write_file(programs[i][1], programs[i][2]);
        expect_verdict(shell("rookjudge grade $PROJECT/cases/hidden_rook.yaml %s --case 'last row' "
                             "--format json",
                             programs[i][1]),
                       "AC", "after 1 questions");
    }
    write_files("late.c", "int main(void) { fclose(stdout); usleep(100000); return 43; }",
                "late.yaml", "interactor: {path: late.c, convention: icpc}\ncases: [{input: ''}]\n",
                NULL);
    write_files(
        "b.py", "input()\n", "b.js", "process.stdin.on('data', () => {});\n", "B.java",
        "class B { public static void main(String[] v) throws Exception { System.in.read(); } }\n",
        NULL);
    expect_verdict(shell("rookjudge grade late.yaml b.py --format json"), "WA",
                   ""); /* and not its EOFError */
    struct run run =
        shell("rookjudge grade mute.yaml b.py b.js B.java --limit wall=60 --format json");
    for (size_t i = 0; i < 3; i++)
        expect_contains(reason_of(json_array_get(json_object_get(run.json, "candidates"), i)),
                        "deadlock");
}
