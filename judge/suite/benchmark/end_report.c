#include "judge/suite/benchmark/end_report.h"

#include "judge/suite/pattern.h"

/* A variable's cleanup runs when main returns or falls off its end, but not at an exit. */
#define C_START                                                                               \
    "long rookjudge_write(int, const void *, unsigned long) __asm__(\"__write\");\n"          \
    "static void rookjudge_end(int *x) { (void)x; rookjudge_write(3, \"L\\0\\0\\0\", 5); }\n" \
    "#line 1\n"
#define C_MAIN "\\bmain\\s*\\([^()]*\\)(?:\\s|//.*|/\\*.*?\\*/)*+\\{"
#define C_GUARDED_MAIN "$0 int rookjudge_guard __attribute__((cleanup(rookjudge_end))) = 0;"

/* console.assert only prints. It is set again after the solution, which may have changed it. */
#define THROWING_ASSERT                                               \
    ";console.assert = (holds) => { if (!holds) throw Object.assign(" \
    "new Error('console.assert failed'), {name: 'AssertionError'}); };"

/* The added text never shifts the solution's line numbers. Java's and Python's drivers report the
 * end themselves. */
static const struct way {
    const char *language;
    const char *start, *middle, *end;
    const char *main, *new_main; /* a pattern in the tests, and what it becomes */
    const char *head, *new_head; /* the same in the solution */
} ways[] = {
    {"c", C_START, "#undef NDEBUG\n#include <assert.h>\n", .main = C_MAIN,
     .new_main = C_GUARDED_MAIN},
    {"cpp", C_START, .main = C_MAIN, .new_main = C_GUARDED_MAIN},
    {"python", .middle = "__rookjudge_tests__()\n"},
    {"javascript", THROWING_ASSERT, THROWING_ASSERT,
     .end = "\n;require('fs').writeSync(3, 'L\\0\\0\\0\\0');\n"},
    {"rust", .main = "\\bfn main\\(\\)", .new_main = "fn rookjudge_tests()",
     .end = "\nfn main() { rookjudge_tests(); let mut reply: std::fs::File = unsafe { "
            "std::os::unix::io::FromRawFd::from_raw_fd(3) }; "
            "std::io::Write::write_all(&mut reply, b\"L\\0\\0\\0\\0\").unwrap(); }\n"},
    {"go", .main = "\\bfunc Test\\w*\\(", .new_main = "func rookjudgeTests(",
     .head = "^package \\w+", .new_head = "package main; import rookjudgeOs \"os\"",
     .end =
         "\nfunc main() { testing.Main(func(a, b string) (bool, error) { return true, nil }, "
         "[]testing.InternalTest{{Name: \"Test\", F: func(t *testing.T) { rookjudgeTests(t); "
         "rookjudgeOs.NewFile(3, \"\").WriteString(\"L\\x00\\x00\\x00\\x00\") }}}, nil, nil) }\n"},
    {0},
};

static const struct way *way_of(const char *language)
{
    const struct way *way = ways;
    while (way->language && !same_text(way->language, language))
        way++;
    return way;
}

bool end_report_is_possible(const char *language, struct bytes tests)
{
    const char *main = way_of(language)->main;
    return !main || pattern_find(bytes_of(main), false, tests) == PATTERN_FOUND;
}

static void add_changed(struct buffer *out, struct bytes text, const char *from, const char *to)
{
    if (from)
        pattern_replace(out, text, from, to);
    else
        buffer_add_bytes(out, text);
}

void end_report_add_program(struct buffer *out, const char *language, struct bytes solution,
                            struct bytes tests)
{
    const struct way *way = way_of(language);
    buffer_add_bytes(out, bytes_of(way->start));
    add_changed(out, solution, way->head, way->new_head);
    buffer_add_bytes(out, bytes_of(way->middle));
    add_changed(out, tests, way->main, way->new_main);
    buffer_add_bytes(out, bytes_of(way->end));
}
