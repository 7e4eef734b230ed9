/* Cases that are a dialogue on a terminal. */
#include "judge/tests/verdicts.h"

SUITE_IN_FOLDER(steps);

/* Each program asks until it gets a number above zero, and prints its square. It crashes on 0, and
 * exits with 3 at the end of its input. */
static void expect_dialogues(const char *name, const char *source)
{
    static const struct case_row rows[] = {
        {"steps: [{type: -1}, {type: 2}, {expect: 4}]", "AC", NULL},
        {"steps: [{type: -1}, {waits: true}]", "AC", NULL},
        {"steps: [{type: -1}, {expect: \"no\"}, {type: 3}, {expect: 9}]", "AC", NULL},
        {"steps: [{type: -1}, {type: 2}, {expect: 5}]", "WA",
         "step 3: line 1: expected \"5\", got \"4\""},
        {"steps: [{type: 2}, {waits: true}]", "WA",
         "step 2: it ended, with status 0, where it should have waited"},
        {"steps: [{type: 2}, {type: 3}]", "WA", "before \"3\" could be typed"},
        {"steps: [{expect: Num}, {type: 2}], check: contains", "AC", NULL},
        {"steps: [{type: -1}, {expect: \"no\"}], exit: 3", "AC", NULL},
        {"steps: [{type: -1}]", "RE", "status 3, not 0"},
        {"steps: [{type: 0}, {waits: true}]", "RE", NULL},
    };
    write_file(name, source);
    write_rows("limits: {time: 5s}", rows, COUNT_OF(rows));
    expect_rows(name, rows, COUNT_OF(rows));
    expect_contains(shell("rookjudge grade suite.yaml %s --case 4 --format json", name).out,
                    "\"Number: -1\\nno\\nNumber: 2\\n4\"");
}

Test(steps, in_c)
{
    expect_dialogues("a.c", "int main(void) { for (int n;;) { printf(\"Number: \");\n"
                            "if (scanf(\"%d\", &n) != 1) return 3; if (!n) abort();\n"
                            "if (n > 0) return printf(\"%d\\n\", n * n) < 0; puts(\"no\"); } }\n");
}

Test(steps, in_cpp)
{
    expect_dialogues("a.cpp", "#include <iostream>\n"
                              "#include <cstdlib>\n"
                              "int main() { for (int n;;) { std::cout << \"Number: \";\n"
                              "if (!(std::cin >> n)) return 3; if (!n) std::abort();\n"
                              "if (n > 0) { std::cout << n * n << \"\\n\"; return 0; }\n"
                              "std::cout << \"no\\n\"; } }\n");
}

Test(steps, in_python)
{
    expect_dialogues("a.py", "while True:\n"
                             "    try: n = int(input(\"Number: \"))\n"
                             "    except EOFError: raise SystemExit(3)\n"
                             "    if 1 / n > 0: break\n"
                             "    print(\"no\")\n"
                             "print(n * n)\n");
}

Test(steps, in_java)
{
    expect_dialogues("Main.java", "public class Main { public static void main(String[] a) {\n"
                                  "java.util.Scanner in = new java.util.Scanner(System.in);\n"
                                  "for (;;) { System.out.print(\"Number: \");\n"
                                  "if (!in.hasNextInt()) System.exit(3); int n = in.nextInt();\n"
                                  "if (100 / n > 0) { System.out.println(n * n); return; }\n"
                                  "System.out.println(\"no\"); } } }\n");
}

Test(steps, in_javascript)
{
    expect_dialogues(
        "a.js", "const io = require(\"readline\").createInterface(process.stdin, process.stdout);\n"
                "io.on(\"close\", () => process.exit(3));\n"
                "const ask = () => io.question(\"Number: \", n => {\n"
                "if (n == 0) throw new Error(\"zero\");\n"
                "if (n > 0) { console.log(String(n * n)); process.exit(0); }\n"
                "console.log(\"no\"); ask(); });\n"
                "ask();\n");
}

Test(steps, in_a_project)
{
    static const struct case_row rows[] = {
        {"run: read a; echo $a > f, steps: [{type: x}], output_files: {f: x}", "AC", NULL},
        {"run: read a; echo y > f, steps: [{type: x}], output_files: {f: x}", "WA", "f: line 1"},
        {"run: read a; read b; read c, steps: [{type: x}]", "WA", "still waits for input"},
        {"run: exit 1, steps: [{type: x}]", "WA", "it ended, with status 1"},
        {"run: printf left, steps: [{expect: \"\"}]", "WA", NULL},
        {"run: \"printf '\\\\033[2J'; read a\", steps: [{type: x}, {expect: y}]", "WA", NULL},
    };
    write_file("work/main.c", "int main(void) { return 0; }\n");
    write_rows("", rows, COUNT_OF(rows));
    expect_rows("work", rows, COUNT_OF(rows));
    const char *report = shell("rookjudge grade suite.yaml work --case 6").out;
    expect_contains(report, "\\x1b[2Jx");
    expect_lacks(report, "\033");
    expect_lacks(report, "stderr");
}
