/* The rules `leaks`, `failing_malloc`, `forbid` and `allow`. */
#include "harness/base/text.h"
#include "judge/tests/host.h"
#include "judge/tests/verdicts.h"

SUITE_IN_FOLDER(c_rules);

#define DATA "judge/tests/data/c_rules/"

struct submission_row {
    const char *name;
    const char *source;
    const char *verdict;
    const char *words;
};

/* Copies it into the test's folder. */
static void take(const char *name)
{
    write_file(name, read_file(project_path(format(DATA "%s", name))));
}

/* FILE:LINE of the line that ends with this mark. */
static const char *marked(const char *file, const char *mark)
{
    const char *text = read_file(file), *found = strstr(text, format("/* %s */", mark));
    cr_assert(found, "%s", mark);
    return format("%s:%zu", file,
                  text_count((struct bytes){text, (size_t)(found - text)}, '\n') + 1);
}

static struct case_row clean(const char *name)
{
    return (struct case_row){format("args: [%s], input: \"a line\", expected: \"\"", name), "AC",
                             NULL};
}

static struct case_row faulty(const char *name, const char *words)
{
    return (struct case_row){clean(name).yaml, "RE", words};
}

static struct case_row leak(const char *name, const char *amount)
{
    return faulty(name, format("%s, allocated at %s", amount, marked("heap.c", name)));
}

static struct run expect_submissions(const char *suite, const char *options,
                                     const struct submission_row *rows, size_t count)
{
    write_file("suite.yaml", suite);
    shell("rm -rf all");
    for (size_t i = 0; i < count; i++)
        write_file(format("all/%s", rows[i].name), rows[i].source);
    struct run run = shell("rookjudge grade suite.yaml all %s --format json", options);
    cr_assert(run.json, "%s", run.err);
    for (size_t i = 0; i < count; i++) {
        json_t *candidate = candidate_named(run, rows[i].name);
        cr_expect_str_eq(text_at(candidate, "verdict"), rows[i].verdict, "%s %s: %s: %s", options,
                         rows[i].name, text_at(candidate, "verdict"), reason_of(candidate));
        if (rows[i].words)
            cr_expect_str_eq(reason_of(candidate), rows[i].words, "%s %s: %s", options,
                             rows[i].name, reason_of(candidate));
    }
    return run;
}

Test(c_rules, a_leak_is_named_by_its_size_and_line)
{
    take("heap.c");
    take("given.c");
    const struct case_row rows[] = {
        clean("freed"),
        clean("realloc-0"),
        clean("getline-grows"),
        clean("handler"),
        clean("destructor"),
        clean("threads-free"),
        clean("given-frees"),
        clean("given-makes"),
        clean("pointer"),
        clean("fork"),
        leak("unused", "leaked 7 bytes in 1 block"),
        leak("global", "leaked 12 bytes in 1 block"),
        leak("inlined", "leaked 3 bytes in 1 block"),
        leak("tail", "leaked 9 bytes in 1 block"),
        leak("loop", "leaked 200000 bytes in 5000 blocks"),
        leak("realloc", "leaked 1000 bytes in 1 block"),
        leak("reallocarray", "leaked 15 bytes in 1 block"),
        leak("strdup", "leaked 5 bytes in 1 block"),
        leak("strndup", "leaked 3 bytes in 1 block"),
        leak("aligned", "leaked 128 bytes in 1 block"),
        leak("memalign", "leaked 33 bytes in 1 block"),
        leak("asprintf", "leaked 6 bytes in 1 block"),
        leak("realpath", "leaked 2 bytes in 1 block"),
        leak("getline", "bytes in 1 block"),
        leak("large", "leaked 3000001 bytes in 1 block"),
        leak("exit", "leaked 2 bytes in 1 block"),
        leak("_exit", "leaked 4 bytes in 1 block"),
        leak("threads", "leaked 40 bytes in 4 blocks"),
        leak("given-grows", "leaked 5000 bytes in 1 block"),
        {clean("wrong").yaml, "WA", NULL},
    };
    write_rows("leaks: true\nsources: [given.c]\nlimits: {processes: 2}", rows, COUNT_OF(rows));
    expect_rows("heap.c", rows, COUNT_OF(rows));
    expect_rows("heap.c --compiler c=clang", rows, COUNT_OF(rows));
    cr_assert_eq(shell("cc -c -fPIC given.c && ar rc given.a given.o").status, 0);
    write_rows("leaks: true\nsources: [given.a]\nlimits: {processes: 2}", rows, COUNT_OF(rows));
    expect_rows("heap.c --sanitize", rows, COUNT_OF(rows));
}

Test(c_rules, each_allocation_fails_in_turn)
{
    take("failing.c");
    const char *second = format("when the allocation at %s failed", marked("failing.c", "second"));
    const struct case_row rows[] = {
        clean("copes"),
        clean("exits"),
        faulty("crashes", format("%s (number 2 of the run): segmentation fault", second)),
        faulty("late", format("%s: segmentation fault", second)),
        faulty("hangs", format("%s (number 2 of the run): ran past the CPU time", second)),
        faulty("leaks",
               format("%s (number 2 of the run): leaked 8 bytes in 1 block, allocated at %s",
                      second, marked("failing.c", "first"))),
        faulty("realloc", format("%s failed (number 3 of the run): leaked 8 bytes",
                                 marked("failing.c", "realloc"))),
    };
    write_rows("failing_malloc: true\nlimits: {time: 200ms}", rows, COUNT_OF(rows));
    expect_rows("failing.c", rows, COUNT_OF(rows));
}

Test(c_rules, a_result_is_no_leak)
{
#define ROWS(body)                                                                           \
    "char ***f(int n, int *returnSize, int **returnColumnSizes) {\n"                         \
    "char ***r = malloc(8), **row = malloc(8), *s = calloc(9, 1); int *sizes = malloc(4);\n" \
    "*returnSize = 1; if (!r || !row || !s || !sizes) { " body " return NULL; }\n"           \
    "*returnColumnSizes = sizes; *sizes = 1; *r = row; *row = strcpy(s + 7, \"a\"); return r; }"
    static const struct submission_row arrays[] = {
        {"right.c", ROWS("free(r); free(row); free(s); free(sizes);"), "AC", NULL},
        {"forgets.c", ROWS("free(r); free(row); free(s);"), "RE",
         "when the allocation at forgets.c:2 failed (number 1 of the run): leaked 4 bytes in 1 "
         "block, allocated at forgets.c:2"},
    };
    expect_submissions("function: char ***f(int n, int *returnSize, int **returnColumnSizes)\n"
                       "leaks: true\nfailing_malloc: true\ncases: [{n: 1, expected: [[a]]}]\n",
                       "", arrays, COUNT_OF(arrays));
#define LIST(body)                                                                           \
    "struct ListNode *f(struct ListNode *l) {\nstruct ListNode *n = calloc(1, sizeof *n);\n" \
    "free(l->next); l->next = n; " body " return l; }"
    static const struct submission_row lists[] = {
        {"appends.c", LIST("l = realloc(l, 999);"), "AC", NULL},
        {"drops.c", LIST("\nn = malloc(1);\nn = malloc(2);"), "RE",
         "leaked 3 bytes in 2 blocks, allocated at drops.c:5 (2 bytes in 1 block), drops.c:4 (1 "
         "byte in 1 block)"},
        {"executable.c", "char *optarg;\n" LIST("optarg = malloc(1);"), "RE",
         "leaked 1 byte in 1 block, allocated at executable.c:4"},
        {"python.py", "def f(l):\n    l.next.val = 0\n    return l\n", "AC", NULL},
    };
    struct run run = expect_submissions("function: struct ListNode *f(struct ListNode *l)\n"
                                        "leaks: true\ncases: [{l: [1, 2], expected: [1, 0]}]\n",
                                        "", lists, COUNT_OF(lists));
    expect_contains(run.out, "This is Python, so the rules for C were not checked: leaks.");
}

Test(c_rules, a_destructor_has_to_free_all_of_its_object)
{
#define BOX                                                                            \
    "typedef struct { int *item; } Box;\nBox *boxCreate(void) { Box *b = malloc(8);\n" \
    "if (b && !(b->item = calloc(1, 4))) { free(b); return NULL; } return b; }\n"      \
    "int boxGet(Box *b) { return *b->item; }\n"
#define BOX_SUITE(more)                                                 \
    "functions: |\n  Box *boxCreate();\n  int boxGet(Box *obj);\n" more \
    "leaks: true\nfailing_malloc: true\n"                               \
    "cases: [{calls: [Box, get], args: [[], []], expected: [null, 0]}]\n"
    static const struct submission_row rows[] = {
        {"right.c", BOX "void boxFree(Box *b) { free(b->item); free(b); }", "AC", NULL},
        {"shallow.c", BOX "void boxFree(Box *b) { free(b); }", "RE", NULL},
        {"none.c", BOX, "RE", NULL},
    };
    expect_submissions(BOX_SUITE("  void boxFree(Box *obj);\n"), "", rows, COUNT_OF(rows));
    expect_submissions(BOX_SUITE(""), "", &(struct submission_row){"none.c", BOX, "AC", NULL}, 1);
}

Test(c_rules, only_the_authors_own_new_and_calls_count_in_cpp)
{
    static const struct case_row rows[] = {
        {"s: abc, expected: abcabc", "AC", NULL},
        {"s: a, expected: aa", "RE", "leaked 12 bytes in 1 block, allocated at a.cpp:5"},
    };
    write_file("a.cpp", "#include <string>\nstruct Solution { int *kept = new int;\n"
                        "std::string f(std::string s) { static std::string all(99, 'a');\n"
                        "delete new int; if (s == \"a\")\nnew int[3];\nreturn s + s; } };\n");
    write_rows("function: char *f(char *s)\nleaks: true\nfailing_malloc: true\nallow: []", rows,
               COUNT_OF(rows));
    expect_rows("a.cpp", rows, COUNT_OF(rows));
}

#define FUNCTION_SUITE "function: int f(char *s)\ncases: [{s: abc, expected: 3}]\n"

Test(c_rules, a_forbidden_function_is_one_that_the_author_called)
{
    static const struct submission_row rows[] = {
        {"added.c",
         "struct big { char a[99999]; } x, y; /* strlen(s) */\ninline int one(void) { return 1; }\n"
         "int f(char *s) { int n = 0; struct big z = {0}; x = y; y = z; printf(\"strlen\\n\");\n"
         "while (s[n]) n++; return n * one(); }\nint main(void) { return puts(\"mine\"); }",
         "AC", NULL},
        {"own.c", "static int abs(int n) { return n; }\nint f(char *s) { return abs(3); }", "AC",
         NULL},
        {"folded.c",
         "#define GLUE(a, b) a##b\nint f(char *s) { char t[4];\nmemcpy(t, s, 4);\n"
         "sscanf(s, \"%1s\", t);\nif (isdigit(*s))\nreturn atoi(s);\n"
         "return GLUE(str, len)(\"abc\"); }",
         "RF",
         "uses memcpy (folded.c:3), sscanf (folded.c:4), isdigit (folded.c:5), atoi (folded.c:6), "
         "strlen (folded.c:7), which are forbidden"},
        {"pointer.c", "int (*g)(int) = abs;\nint f(char *s) { return g(3); }", "RF",
         "uses abs (pointer.c:1), which is forbidden"},
    };
    static const char *const options[] = {"", "--compiler c=clang", "--sanitize"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        expect_submissions(FUNCTION_SUITE
                           "forbid: [strlen, memcpy, memset, puts, abs, isdigit, atoi, sscanf]\n",
                           options[i], rows, COUNT_OF(rows));
}

Test(c_rules, allow_leaves_the_teachers_code_alone)
{
    static const struct submission_row rows[] = {
        {"listed.c",
         "#include \"given.h\"\nchar *given_make(void);\nint f(char *s) { errno = 0;\n"
         "fputs(s, stderr); given_make(); return length(s); }",
         "AC", NULL},
        {"unlisted.c", "int f(char *s) {\nreturn strlen(s); }", "RF",
         "uses strlen (unlisted.c:2), but may use only fputs, malloc"},
    };
    take("given.c");
    write_file("given.h",
               "#include <string.h>\nstatic int length(char *s) { return strlen(s); }\n");
    write_file("reference.c", rows[1].source);
    expect_submissions("function: int f(char *s)\ncases: [{s: abc}]\nreference: reference.c\n"
                       "allow: [fputs, malloc]\nsources: [given.c]\nheaders: [given.h]\n",
                       "", rows, COUNT_OF(rows));
}

Test(c_rules, they_hold_in_a_project_with_its_own_makefile)
{
    static const char *const rows[][5] = {
        {"right", "-O2", "char *p = malloc(3); if (!p) return 1; free(p);", "AC", ""},
        {"leaks", "-O2 -s", "(void)!strdup(\"ab\");", "RE",
         "3 bytes in 1 block, allocated at "
         "src/work.c:3"},
        {"unchecked", "", "char *p = malloc(3); *p = 0; free(p);", "RE",
         "when the allocation at src/work.c:3 failed"},
        {"calls", "-O2 -MMD", "if (strlen(\"ab\") != 2) return 1;", "RF", "strlen (src/work.c:3)"},
        {"static", "-static", "(void)!malloc(1);", "AC", ""},
        {"own_getline", "-std=c99", "int getline(int); if (getline(1) != 2) return 1;", "AC", ""},
    };
    write_file("suite.yaml", "build: make\nleaks: true\nfailing_malloc: true\nforbid: [strlen]\n"
                             "cases: [{run: ./work && ls -A, expected: Makefile main.c src work}]");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file(format("class/%s/Makefile", rows[i][0]),
                   format("CFLAGS = %s\nwork: main.c src/work.o\n\t$(CC) $(CFLAGS) -o $@ $^\n"
                          "\trm -f *.d\n",
                          rows[i][1]));
        write_file(
            format("class/%s/main.c", rows[i][0]),
            format("%s%s",
                   strstr(rows[i][2], "getline") ? "int getline(int n) { return 2 * n; }\n" : "",
                   "int ledger, work(void);\nint main(void) { return work(); }\n"));
        write_file(
            format("class/%s/src/work.c", rows[i][0]),
            format("#include <stdlib.h>\n#include <string.h>\nint work(void) { %s return 0; }\n",
                   rows[i][2]));
    }
    struct run run = shell("rookjudge grade suite.yaml --class class --format json");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_candidate(run, rows[i][0], rows[i][3], rows[i][4]);
    expect_contains(run.out, "The heap was not checked");
}

Test(c_rules, a_change_of_rules_is_not_served_from_the_cache)
{
    static const char source[] = "int f(char *s) { return strlen(strdup(s)); }";
    expect_verdict(grade(FUNCTION_SUITE, source, ""), "AC", "");
    expect_verdict(grade(FUNCTION_SUITE "leaks: true\n", source, ""), "RE", "leaked 4 bytes");
    expect_verdict(grade(FUNCTION_SUITE "forbid: strdup\n", source, ""), "RF", "strdup");
    struct run misspelt = grade(FUNCTION_SUITE "forbid: strdupp\n", source, "");
    expect_verdict(misspelt, "AC", "");
    expect_contains(misspelt.err, "suite.yaml:3: the C library has no function \"strdupp\"; did "
                                  "you mean \"strdup\"?");
}

Test(c_rules, a_rule_that_cannot_work_is_refused_at_its_line)
{
    static const char *const rows[][2] = {
        {"leaks: some", "suite.yaml:2:8:"},
        {"forbid: [\"strlen()\"]", "suite.yaml:2:10: \"strlen()\" is not the name of a function"},
        {"forbid: true", "suite.yaml:2:9:"},
        {"forbid: [goto]", "\"goto\" is not a function"},
        {"forbid: [free]\nallow: [free]", "suite.yaml:3:9: \"free\" is both"},
        {"run: ./a\nleaks: true", "suite.yaml:3:1: \"leaks\" needs a compiler to be run"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_refusal(grade(format("cases: [{expected: a}]\n%s\n", rows[i][0]), "", ""),
                       rows[i][1]);
}
