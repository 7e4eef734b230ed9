/* What a run is told apart from: the machine's faults, the sandbox's refusals and a sanitizer's
 * words. */
#include <signal.h>
#include <unistd.h>

#include "judge/tests/host.h"
#include "judge/tests/problems.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(running);

#define PRINTS_THREE "cases: [{input: \"\", expected: \"3\\n\"}]\n"

static struct run grade_file(const char *suite, const char *name, const char *source,
                             const char *options)
{
    samples_need_language(strrchr(name, '.'));
    write_files("suite.yaml", suite, name, source, NULL);
    return shell("rookjudge grade suite.yaml %s --format json %s", name, options);
}

/* Root has no such limit, and the user has to be one that runs nothing else. */
static struct run grade_with_few_processes(unsigned user, const char *name, const char *source)
{
    if (geteuid() != 0)
        cr_skip_test("it takes root to become a user who has no other processes");
    samples_need_language(strrchr(name, '.'));
    write_files("suite.yaml", PRINTS_THREE, name, source, NULL);
    return shell(
        "cp \"$ROOKJUDGE\" own && chown -R %u . && setpriv --reuid %u --regid %u --clear-groups "
        "prlimit --nproc=7 ./own grade suite.yaml %s -j 1 --format json",
        user, user, user, name);
}

Test(running, a_process_limit_is_not_a_runtimes_fault)
{
    expect_verdict(grade_with_few_processes(54321, "a.js", "console.log(3);\n"), "JE", "ulimit -u");
}

Test(running, a_process_limit_is_not_a_threaded_programs_fault)
{
    const char *source =
        "#include <pthread.h>\n#include <unistd.h>\nstatic void *rest(void *p) { pause(); }\n"
        "int main(void) {\n  pthread_t thread;\n  int made = 0;\n"
        "  for (int i = 0; i < 12; i++) made += !pthread_create(&thread, 0, rest, 0);\n"
        "  printf(\"%d\\n\", made / 4);\n}\n";
    expect_verdict(grade_with_few_processes(54322, "a.c", source), "JE", "ulimit -u");
    expect_verdict(grade_with_few_processes(54322, "b.c", PRINTS("3")), "AC", "");
}

Test(running, a_runtime_that_hangs_is_not_a_compile_error)
{
    write_file("bin/node", "int main(void) { for (;;); }\n");
    cr_assert_eq(shell("gcc -x c bin/node -o bin/hangs").status, 0);
    expect_verdict(grade_file(PRINTS_THREE, "a.js", "console.log(3);\n",
                              "--compiler javascript=bin/hangs --limit compile_time=200ms"),
                   "JE", "even a trivial file");
}

/* A first TLE is run again anyway, so the first case earns one. The second says when it has
 * started, and writes only when the grader has been stopped. */
Test(running, waiting_for_a_stopped_grader_is_not_wall_time)
{
    write_files("suite.yaml",
                "limits: {time: 200ms, wall: 1500ms}\n"
                "cases: [{input: s, expected: \"\"}, {input: \"\", expected_file: answer}]\n",
                "a.c",
                format("#include <unistd.h>\nint main(void) {\n  for (volatile int spins = "
                       "getchar() == 's'; spins;);\n"
                       "  fclose(fopen(\"%s/started\", \"w\"));\n  usleep(300000);\n"
                       "  for (int i = 1; i <= 99999; i++) printf(\"%%d\\n\", i);\n}\n",
                       test_folder()),
                NULL);
    shell("seq 99999 >answer");
    pid_t grader =
        host_start("exec rookjudge grade suite.yaml a.c --sandbox none -j 1 --format json >out");
    for (int waits = 0; waits < 6000 && access("started", F_OK) != 0; waits++)
        usleep(5000);
    kill(grader, SIGSTOP);
    sleep(2);
    kill(grader, SIGCONT);
    cr_expect_eq(host_wait(grader), 1);
    cr_expect_str_eq(verdicts_of(shell("cat out"), NULL), "TLE AC");
}

Test(running, node_loses_no_output_at_an_exit)
{
    shell("seq 99999 >answer; seq 99999 >>answer");
    expect_verdict(
        grade_file(
            "limits: {time: 9s}\ncases: [{input: \"\", expected_file: answer}]\n", "a.js",
            "const text = Array.from({length: 99999}, (_, i) => i + 1).join('\\n');\n"
            "console.log(text);\nrequire('fs').writeFileSync(1, text + '\\n');\nprocess.exit(0);\n",
            ""),
        "AC", "");
}

Test(running, javas_flags_reach_its_compiler_or_its_runtime)
{
    const char *source = "class Main { public static void main(String[] w) {\n"
                         "  assert Boolean.getBoolean(\"sound\");\n  System.out.println(3);\n} }\n";
    expect_verdict(grade_file(PRINTS_THREE, "Main.java", source, "--flags java=-ea"), "RE",
                   "Main.java:2: java.lang.AssertionError");
    expect_verdict(
        grade_file(PRINTS_THREE, "Main.java", source, "--flags 'java=-ea -Xlint:all -Dsound=true'"),
        "AC", "");
}

Test(running, an_instances_main_fares_as_it_does_with_java)
{
    struct run run = grade_file(
        PRINTS_THREE, "Main.java",
        "public class Main { public void main(String[] w) { System.out.println(3); } }\n", "");
    bool runs = shell("\"${JAVAC:-javac}\" Main.java && \"$(dirname \"$(realpath \"$(command -v "
                      "\"${JAVAC:-javac}\")\")\")/java\" Main")
                    .status == 0;
    expect_verdict(run, runs ? "AC" : "RE", runs ? "" : "main has to be static");
}

Test(running, top_level_code_that_fails_too_soon_is_named)
{
    const char *suite = "function: int twice(int n)\ncases: [{n: 2, expected: 4}]\n";
    expect_verdict(grade_file(suite, "a.py", "n = input()\ndef twice(n): return 2 * n\n", ""), "RE",
                   "a.py:1: EOFError: EOF when reading a line (in top-level code, before the "
                   "function was defined)");
    expect_verdict(grade_file(suite, "a.js", "JSON.parse('');\nconst twice = (n) => 2 * n;\n", ""),
                   "RE", "in top-level code");
}

Test(running, a_package_gets_pythons_own_recursion_limit)
{
    const char *source = "def down(n): return n and down(n - 1)\nprint(3 + down(5000))\n";
    expect_verdict(grade_file(PRINTS_THREE, "a.py", source, ""), "AC", "");
    write_files("p/problem.yaml", "name: P\n", "p/data/secret/1.in", "\n", "p/data/secret/1.ans",
                "3\n", NULL);
    expect_verdict(shell("rookjudge grade p a.py --limit time=2s --format json"), "RE",
                   "RecursionError");
}

Test(running, a_programs_own_words_are_no_sanitizers_report)
{
    const char *suite = "cases: [{input: \"\", expected: \"\", exit: 1}]\n";
    const char *words =
        "int main(int n) {\n  fputs(\"line 1:1: runtime error: by zero\\n\", stderr);\n";
    expect_verdict(grade(suite, format("%s  return 1;\n}\n", words), "--sanitize"), "AC", "");
    expect_verdict(grade(suite, format("%s  return INT_MAX + n;\n}\n", words), "--sanitize"), "RE",
                   "solution.c:3: signed integer overflow");
}

Test(running, null_is_no_string_in_any_language)
{
    const char *suite = "function: char *same(char *s)\n"
                        "cases: [{s: null, expected: ~}, {s: \"null\", expected: 'null'}]\n";
    expect_verdict(grade(suite, "char *same(char *s) { return s; }\n", ""), "AC", "");
    cr_expect_str_eq(
        verdicts_of(grade(suite, "char *same(char *s) { return \"null\"; }\n", ""), NULL), "WA AC");
    cr_expect_str_eq(verdicts_of(grade(suite, "char *same(char *s) { return NULL; }\n", ""), NULL),
                     "AC WA");
    expect_verdict(grade_file(suite, "a.py", "def same(s): return s and s[:]\n", ""), "AC", "");
    expect_verdict(grade_file(suite, "a.js", "const same = (s) => s && s.slice();\n", ""), "AC",
                   "");
    expect_verdict(
        grade_file(suite, "A.java",
                   "class A { String same(String s) { return s == null ? null : s.trim(); } }\n",
                   ""),
        "AC", "");
}

Test(running, a_refused_call_is_named_with_a_failure)
{
    if (!host_has_referee())
        cr_skip_test("this kernel cannot refer calls");
    const char *source = "#include <sys/resource.h>\nint main(void) { printf(\"%d\\n\", 3 + "
                         "setpriority(PRIO_PROCESS, 0, 1)); }\n";
    expect_verdict(grade(PRINTS_THREE, source, ""), "WA",
                   "the sandbox had refused its system call setpriority");
    expect_contains(shell("rookjudge grade suite.yaml solution.c").out, "setpriority");
    const char *const wrong[][2] = {
        {"a.py", "print(4)\n"},
        {"a.js", "console.log(4);\n"},
        {"A.java", "class A { public static void main(String[] w) { System.out.println(4); } }\n"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        expect_lacks(reason_of(candidate_named(
                         grade_file(PRINTS_THREE, wrong[i][0], wrong[i][1], ""), NULL)),
                     "sandbox");
}

Test(running, a_file_written_in_place_of_the_output_is_named_and_a_given_one_is_not)
{
    const char *suite = "cases: [{files: {in.txt: x}, expected: 3}]\n";
    expect_verdict(
        grade(suite, "int main(void) { fputs(\"3\", fopen(\"out.txt\", \"w\")); }\n", ""), "WA",
        "it wrote the file \"out.txt\"");
    expect_lacks(reason_of(candidate_named(grade(suite, "int main(void) {}\n", ""), NULL)),
                 "in.txt");
}

Test(running, a_destructor_in_snake_case_is_called_unless_a_case_calls_it)
{
    const char *functions = "functions: [struct queue *q_new(void), int q_size(struct queue *q), "
                            "void q_free(struct queue *q)]\n";
    const char *source =
        "struct queue { int n; };\nstruct queue *q_new(void) { return calloc(1, 4); }\n"
        "int q_size(struct queue *q) { return q->n; }\nvoid q_free(struct queue *q) { "
        "assert(q->n++ == FREED); }\n";
    const char *implicit =
                   "cases: [{calls: [q_new, q_size], args: [[], []], expected: [null, 0]}]\n",
               *explicit =
                   "cases: [{calls: [q_new, q_free], args: [[], []], expected: [null, null]}]\n";
    expect_verdict(
        grade(format("%s%s", functions, implicit), format("%s%s", "#define FREED 1\n", source), ""),
        "RE", "assertion");
    expect_verdict(
        grade(format("%s%s", functions, explicit), format("%s%s", "#define FREED 0\n", source), ""),
        "AC", "");
}

Test(running, a_denied_file_is_put_down_to_the_sandbox)
{
    if (!host_offers("landlock"))
        cr_skip_test("this machine has no Landlock");
    expect_verdict(grade_file(PRINTS_THREE, "a.py",
                              format("open('%s/suite.yaml')\n", test_folder()),
                              "--sandbox landlock"),
                   "RE", "the sandbox lets it open only");
}
