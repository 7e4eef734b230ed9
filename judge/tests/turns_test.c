/* What makes runtimes quick: the forked interpreter, processes that stay, and sleepers. */
#include "judge/tests/host.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(turns);

#define THREE_CASES "cases: [{expected: 1}, {expected: 1}, {expected: 1}]\n"
#define THREE_CALLS "function: int f(void)\n" THREE_CASES

static struct run grade_as(const char *suite, const char *file, const char *text,
                           const char *options)
{
    samples_need_language(strrchr(file, '.'));
    write_file("suite.yaml", suite);
    write_file(file, text);
    return shell("rookjudge grade suite.yaml %s -j 1 %s --format json", file, options);
}

Test(turns, each_forked_interpreter_is_fresh)
{
    const char *marks =
        "import atexit, builtins, collections, os, signal, sys\n"
        "def f():\n"
        "    seen = [hasattr(builtins, 'mark'), hasattr(collections, 'mark'),\n"
        "            'MARK' in os.environ, 'colorsys' in sys.modules, os.listdir(),\n"
        "            atexit._ncallbacks() > 9, signal.getsignal(signal.SIGUSR1)]\n"
        "    builtins.mark = collections.mark = os.environ['MARK'] = '1'\n"
        "    import colorsys\n"
        "    open('file', 'w'), [atexit.register(int) for _ in range(10)]\n"
        "    signal.signal(signal.SIGUSR1, print)\n"
        "    return 1 + sum(map(bool, seen))\n";
    expect_verdict(grade_as(THREE_CALLS, "a.py", marks, ""), "AC", "");
    expect_verdict(grade_as(THREE_CASES, "a.py", format("%sprint(f())\n", marks), ""), "AC", "");
    json_t *draws = candidate_named(
        grade_as(THREE_CASES, "a.py", "import random\nprint(random.random())\n", ""), NULL);
    cr_expect_str_neq(text_at(case_at(draws, 0), "message"), text_at(case_at(draws, 1), "message"));
    expect_contains(
        shell("CXX=absent JAVAC=absent NODE=absent RUSTC=absent GO=absent rookjudge doctor").out,
        "forked from a started interpreter");
}

Test(turns, a_forked_interpreter_holds_nothing_of_another_case)
{
    if (!host_offers("namespaces"))
        cr_skip_test("a case has /proc only with namespaces");
    struct run run =
        grade_as("cases: [{input: CANARY-ONE, expected: 1}, {input: none, expected: 0}, {input: x, "
                 "expected: CANARY-TWO}]\n",
                 "a.py",
                 "import ctypes, re\nown, found = input(), 0\n"
                 "for line in open('/proc/self/maps').readlines():\n"
                 "    start, end = (int(each, 16) for each in line.split()[0].split('-'))\n"
                 "    if ' rw' in line:\n"
                 "        view = (ctypes.c_char * (end - start)).from_address(start)\n"
                 "        found |= bool(re.search(b'CANARY.(ONE|TWO)', view))\n"
                 "print(found)\n",
                 "");
    cr_expect_str_eq(text_at(case_at(candidate_named(run, NULL), 0), "verdict"), "AC", "%s",
                     run.out);
    cr_expect_str_eq(text_at(case_at(candidate_named(run, NULL), 1), "verdict"), "AC", "%s",
                     run.out);
}

Test(turns, a_forked_program_ends_as_a_plain_one_does)
{
    expect_verdict(
        grade_as("cases: [{expected: a b c, exit: 3, output_files: {out: d}}]\n", "a.py",
                 "import atexit, sys, threading, time\n"
                 "atexit.register(print, 'c')\n"
                 "threading.Thread(target=lambda: (time.sleep(0.02), print('b'))).start()\n"
                 "unclosed = open('out', 'w')\nunclosed.write('d')\nprint('a')\nsys.exit(3)\n",
                 ""),
        "AC", "");
}

Test(turns, a_forked_program_flushes_the_streams_of_c)
{
    expect_verdict(
        grade_as(THREE_CASES, "a.py", "import ctypes\nctypes.CDLL(None).printf(b'1')\n", ""), "AC",
        "");
}

Test(turns, an_interpreter_that_cannot_host_is_started_plainly)
{
    samples_need_language(".py");
    cr_assert_eq(shell("printf '#include <string.h>\\n#include <unistd.h>\\n"
                       "int main(int n, char **w) { for (int i = 0; i < n; i++) if (!strcmp(w[i], "
                       "\"host\")) return 1; w[0] = \"/usr/bin/python3\"; "
                       "return execv(w[0], w); }' | cc -x c -o python -")
                     .status,
                 0);
    if (access("/usr/bin/python3", X_OK) != 0)
        cr_skip_test("the system's python3 is not installed");
    /* A tree may execute the real one. */
    expect_verdict(grade_as("limits: {processes: 2}\n" THREE_CALLS, "a.py", "def f(): return 1\n",
                            "--compiler python=./python"),
                   "AC", "");
    expect_contains(shell(ONLY_C "PYTHON='/usr/bin/python3 -q' rookjudge doctor").out,
                    "starts the interpreter afresh");
}

Test(turns, a_case_that_fails_in_a_shared_process_is_decided_in_a_fresh_one)
{
    static const char *const rows[][3] = {
        {"a.js", "let n = 0; function f() { return ++n; }\n",
         "let n = 0; console.log(globalThis.n = ++n + (globalThis.n || 0));\n"},
        {"a.java", "class Solution { static int n; int f() { return ++n; } }\n",
         "class Main { public static void main(String[] w) { "
         "System.out.println(System.setProperty(\"n\", \"\") == null ? 1 : 2); } }\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (size_t is_program = 0; is_program < 2; is_program++) {
            const char *head = is_program ? "" : "function: int f(void)\n", *file = rows[i][0],
                       *text = rows[i][1 + is_program],
                       *counting = format("%scases: [{expected: 1}, {expected: 2}]\n", head);
            expect_verdict(grade_as(format("%s" THREE_CASES, head), file, text, "--reuse-process"),
                           "AC", "");
            expect_verdict(grade_as(counting, file, text, "--reuse-process"), "AC", "");
            expect_verdict(grade_as(counting, file, text, ""), "WA", "");
        }
    }
}

Test(turns, two_candidates_never_share_a_process)
{
    samples_need_language(".js");
    write_file("suite.yaml", "function: int f(int n)\nlimits: {time: 50ms}\ncases: [{n: 1, "
                             "expected: 1}, {n: 2, expected: 1}, {n: 3, expected: 1}]\n");
    write_file("all/a.js", "function f() { return globalThis.mark = 1; }\n");
    write_file("all/b.js", "function f() { return globalThis.mark || 0; }\n");
    write_file("all/c.js", "function f(n) { while (n === 2); return 1; }\n");
    struct run run = shell("rookjudge grade suite.yaml all -j 1 --reuse-process --format json");
    expect_candidate(run, "a.js", "AC", "");
    expect_candidate(run, "b.js", "WA", "");
    expect_candidate(run, "c.js", "TLE", "");
    cr_expect_eq(number_at(candidate_named(run, "c.js"), "score"), 2);
}

Test(turns, a_forged_signal_only_ends_the_case)
{
    expect_verdict(
        grade_as(THREE_CASES, "a.js",
                 "require('fs').writeSync(61, '\\0\\0');\n"
                 "require('fs').readSync(62, Buffer.of(0), 0, 1, null); console.log(1);\n",
                 ""),
        "WA", "");
}

Test(turns, the_java_compiler_keeps_nothing_of_a_candidate)
{
    samples_need_language(".java");
    write_file("suite.yaml", "function: int f(void)\ncases: [{expected: 1}]\n");
    write_file("class/a/Solution.java", "class Solution { int f() { return Helper.N; } }\n");
    write_file("class/a/Helper.java", "class Helper { static final int N = 1; }\n");
    write_file("class/b/Solution.java",
               "class Solution { int f() { return Helper.N; } } // alone\n");
    write_file("class/c/Solution.java", read_file("class/a/Solution.java"));
    write_file("class/c/Helper.java", "class Helper { static final int N = 2; }\n");
    struct run run = shell("rookjudge grade suite.yaml --class class -j 1 --format json");
    expect_candidate(run, "a", "AC", "");
    expect_candidate(run, "b", "CE", "Helper");
    expect_candidate(run, "c", "WA", "got 2");
}

/* Each says when it woke. */
Test(turns, cases_that_only_wait_overlap)
{
    struct run run = grade("cases: [{expected: a}, {expected: a}]\n",
                           "#include <unistd.h>\nint main(void) { struct timespec t; sleep(2); "
                           "clock_gettime(CLOCK_MONOTONIC, &t); "
                           "printf(\"%ld\", t.tv_sec * 1000 + t.tv_nsec / 1000000); }\n",
                           "-j 1");
    long ended[2];
    for (size_t i = 0; i < 2; i++)
        ended[i] =
            strtol(strstr(text_at(case_at(candidate_named(run, NULL), i), "message"), "got \"") + 5,
                   NULL, 10);
    cr_expect_lt(labs(ended[1] - ended[0]), 2000, "one after the other, they would end 2 s apart");
}
