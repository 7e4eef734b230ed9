/* Work that is the same but for comments, layout and names; and --unpack. */
#include "judge/class/likeness.h"
#include "judge/tests/problems.h"

SUITE_IN_FOLDER(copies);

#define ORIGINAL                           \
    "int twice(int x) { return x + x; }\n" \
    "int f(int n) { int s = 0; for (int i = 0; i < n; i++) s += abs(twice(i)) - n; return s; }\n"
#define DISGUISED                                                                                \
    "#include <stdlib.h>\n// Mine.\nint dbl(int v)\n{\n\treturn v+v; /* twice */\n}\nint f(int " \
    "n){int v=0;\r\n"                                                                            \
    "for(int k=0;k<n;k++)\nv+=abs(dbl(k))-n;return v;}"
#define IN_PYTHON                                                                                \
    "def f(n):\n    s = 0\n    for i in range(n):\n        s += max(i, 3)\n        s -= 1\n    " \
    "return s\n"

static bool are_copies(const char *name, const char *one, const char *other)
{
    const struct given_code given = {0};
    const char *first =
                   likeness_of(&test_arena, &given,
                               (struct named_files){&(struct named_file){name, bytes_of(one)}, 1}),
               *second = likeness_of(
                   &test_arena, &given,
                   (struct named_files){&(struct named_file){name, bytes_of(other)}, 1});
    return first && second && same_text(first, second);
}

static const char *changed(const char *text, const char *from, const char *to)
{
    SCOPED_BUFFER(out);
    buffer_add_replacing(&out, bytes_of(text), from, to);
    cr_assert_str_neq(out.data, text);
    return format("%s", out.data);
}

Test(copies, comments_layout_and_names_do_not_count_but_all_else_does)
{
    cr_expect(are_copies("a.c", ORIGINAL, DISGUISED));
    static const char *const changes[][2] = {
        {"i < n", "i <= n"}, {"= 0;", "= 1;"}, {"abs", "labs"}, {"- n", "- i"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        cr_expect_not(are_copies("a.c", ORIGINAL, changed(ORIGINAL, changes[i][0], changes[i][1])),
                      "%s", changes[i][1]);
    cr_expect_not(are_copies("a.c", changed(ORIGINAL, "- n", "- INT_MIN"),
                             changed(ORIGINAL, "- n", "- INT_MAX")));
    cr_expect(are_copies(
        "a.c", ORIGINAL,
        format("int twice(int);\n%sint twice(int y) { return y + y; }", strchr(ORIGINAL, '\n'))));
    cr_expect(are_copies("a.py", IN_PYTHON "print(f'{s}!')",
                         changed(IN_PYTHON "print(f\"{s}!\")", "s", "t")));
    cr_expect(are_copies(
        "A.java",
        "class A { int f(int a) { return a * a + 1; } int g(int b) { return f(b) - 2; } }",
        "class B { int g(int x) { return f(x) - 2; } int f(int y) { return y * y + 1; } }"));
    cr_expect_not(are_copies("a.c", "#define N 1\n" ORIGINAL, "#define N 2\n" ORIGINAL));
    cr_expect(are_copies("a.py", IN_PYTHON,
                         "import os\ndef f(n):\n  '''Mine.'''\n  t=0 # sum\n\n  for k in "
                         "range(n):\n    t+=max(k,\n 3)\n    t-=1\n  return t"));
    cr_expect_not(
        are_copies("a.py", IN_PYTHON, changed(IN_PYTHON, "        s -= 1", "    s -= 1")));
    cr_expect_not(are_copies("a.py", IN_PYTHON, changed(IN_PYTHON, "max", "min")));
}

Test(copies, a_name_may_be_a_keyword_elsewhere_or_a_librarys_member)
{
    const char *java = "class A { int f() { Scanner X = new Scanner(System.in); int Y = "
                       "X.nextInt(); return Math.max(Y, 2 * Y - 9); } }";
    cr_expect(are_copies("A.java", changed(changed(java, "X", "in"), "Y", "max"),
                         changed(changed(java, "X", "sc"), "Y", "n")));
    cr_expect(are_copies("a.c", ORIGINAL, changed(ORIGINAL, "x", "from")));
}

Test(copies, python_statements_may_share_a_line)
{
    const char *shared =
        changed(IN_PYTHON, ":\n        s += max(i, 3)\n        s", ": s += max(i, 3); s");
    cr_expect(are_copies("a.py", IN_PYTHON, shared));
    cr_expect_not(are_copies("a.py", shared, changed(shared, "; s", "\n    s")));
}

Test(copies, an_answer_of_fewer_than_25_tokens_is_no_copy)
{
    const char *of_24 = "int f(int n) { return -n + 1 + 2 + 3 + 4 + 5 + 6; }";
    cr_expect_not(are_copies("a.c", of_24, of_24));
    cr_expect(are_copies("a.c", changed(of_24, "-n", "- -n"), changed(of_24, "-n", "- -n")));
}

Test(copies, they_are_a_note_for_the_teacher_and_given_code_is_left_out)
{
    write_files(
        "lab.yaml", "function: int f(int n)\nsources: [given.c]\ncases: [{n: 0, expected: 0}]\n",
        "given.c",
        "static int g(int a, int b) { return a > b ? a - b : b > a ? b - a : a * b + a; }\n",
        "class/ada/a.c", ORIGINAL, "class/bo/mine.c", DISGUISED, "class/cy/a.c",
        "int f(int n) { return n; }\n", NULL);
    shell("cp given.c class/ada; cat given.c >>class/cy/a.c; cp -R class/cy class/di");
    struct run run = shell("rookjudge grade lab.yaml --class class --feedback out -o run.jsonl "
                           "--unpack code --format json");
    json_t *others = json_object_get(candidate_named(run, "bo"), "same_as");
    cr_assert_eq(json_array_size(others), 1);
    cr_expect_str_eq(json_string_value(json_array_get(others, 0)), "ada");
    cr_expect_null(json_object_get(candidate_named(run, "cy"), "same_as"));
    cr_expect_eq(score_of(run, "bo"), 1);
    expect_lacks(read_file("out/bo.txt"), "ada");
    expect_contains(shell("rookjudge report run.jsonl --student bo").out,
                    "no score is changed\n    ada, bo\n");
    cr_expect_str_eq(shell("find code -type f | sort").out,
                     "code/ada/a.c\ncode/bo/mine.c\ncode/cy/a.c\ncode/di/a.c\n");
    expect_lacks(read_file("code/bo/mine.c"), "\r");
    expect_refusal(shell("rookjudge grade lab.yaml --class class --unpack class/new"),
                   "would write in the download");
}
