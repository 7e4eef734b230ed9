/* A class in the html format, in a real browser. */
#include "judge/tests/browser.h"
#include "judge/tests/problems.h"

SUITE_WITH_BROWSER(student_page);

#define NAMES "[role=rowheader]"
#define SHOWN ".student h3"
#define HOSTILE "</script><img src=x onerror=alert(1)>{{script}}"

static void expect_text(const char *selector, const char *text)
{
    const char *found = browser_text(selector);
    cr_expect_str_eq(found, text, "%s is \"%s\", not \"%s\"", selector, found, text);
}

static void choose(const char *label, const char *value)
{
    browser_evaluate(format(
        "(() => {const list = document.querySelector('[aria-label=\"%s\"]'); list.value = '%s';"
        "list.dispatchEvent(new Event('change', {bubbles: true}))})()",
        label, value));
}

Test(student_page, has_the_source_with_its_failing_line_and_steps_by_keyboard)
{
    write_files("lab.yaml",
                "function: int f(char *s)\ncases: [{name: short, s: a, expected: 1}, {name: long, "
                "s: abc, expected: 3}]\n",
                "class/Ada/a.c", "int f(char *s) { return 1; } // " HOSTILE "\n", "class/Åsa/b.c",
                "int f(char *t)\n{ return !!t; }\n", "class/Bo/my lab.c",
                "int f(char *s)\n{\n    char *volatile p = 0;\n    return (int)strlen(p);\n}\n",
                "class/Cy/c.c", "int f(char *s)\n{\n    return oops;\n}\n", "class/Di/d.py",
                "def f(s):\n    return 1 // (3 - len(s))\n", NULL);
    shell("rookjudge grade lab.yaml --class class -o run.jsonl; rm -r class; rookjudge report "
          "run.jsonl -o out.html");
    browser_open("out.html");
    expect_text(SHOWN, "Ada");
    expect_contains(browser_text(".sources code"), HOSTILE);
    cr_expect_str_eq(browser_evaluate("document.querySelectorAll('img').length"), "0");
    browser_press("j");
    expect_text(SHOWN, "Bo");
    expect_text(".sources mark", "    return (int)strlen(p);\n");
    browser_press("j");
    expect_text(".sources mark", "    return oops;\n");
    browser_press("j");
    expect_text(".sources mark", "");
    browser_click("[id='matrix-0:3:6']");
    expect_text(".sources mark", "    return 1 // (3 - len(s))\n");
    browser_press("k / a s a");
    expect_text(NAMES, "Åsa");
    expect_text(SHOWN, "Åsa");
    browser_click(".alike button");
    expect_text(NAMES, "Ada|Åsa");
    browser_click(".filters > button:last-child");
    choose("Filter by verdict", "RE");
    expect_text(NAMES, "Bo");
    choose("Filter by verdict", "");
    choose("Filter by failing case", "0");
    expect_text(NAMES, "Bo|Di");
}
