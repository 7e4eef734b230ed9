/* C files as people hand them in. */
#include "judge/tests/host.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(c_files);

Test(c_files, a_wrong_guess_at_headers_or_libraries_costs_only_time)
{
    static const char *const sources[] = {
        "int f(int n) { return n + (int)M_PI - 3; }",
        "#define ROOT sqrt(n * n)\nint f(int n) { return ROOT; }",
        "#define COPY strndup(\"abcdefgh\", n)\nint f(int n) { return strlen(COPY); }",
        "int f(int n) { char from[99] = \"\", to[99] = \"x\"; memset(from, 'a', n); memcpy(to, "
        "from, n + 1); return strlen(to); }",
        "int f(int n) { return __builtin_popcountll((1ULL << n) - 1); }",
        "int isdigit(char *text, int n) { return n; }\nint f(int n) { return isdigit(\"\", n); }",
        "void bye(void) {}\nint f(int n) { return atexit(bye) + n; }",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        struct run run =
            grade("function: int f(int n)\ncases: [{n: 7, expected: 7}]\n", sources[i], "");
        expect_verdict(run, "AC", "");
        expect_lacks(run.out, "warning");
    }
    expect_verdict(grade("function: int f(int n)\ncases: [{n: 7, expected: 7}]\n",
                         "int g(int);\nint f(int n) { return g(n); }", ""),
                   "CE", "solution.c");
}

static const char add_suite[] =
    "function: int add(int a, int b)\ncases: [{a: 1, b: 2, expected: 3}]\n";

static void expect_odd_bytes_to_compile(void)
{
#define FILE_OF(name, text)        \
    {                              \
        name,                      \
        {                          \
            text, sizeof(text) - 1 \
        }                          \
    }
    static const struct {
        const char *name;
        struct bytes text;
    } files[] = {
        FILE_OF("crlf.c", "#define SUM \\\r\n a + b\r\nint add(int a, int b) { return SUM; }\r\n"),
        FILE_OF("cr.c", "// adds\rint add(int a, int b) { return a + b; }\r"),
        FILE_OF("bom.c", "\xef\xbb\xbf#include <stdio.h>\nint add(int a, int b) { return a + b; }"),
        FILE_OF("latin1.c", "/* d\xe9j\xe0 */ int add(int a, int b) {\xa0return a + b; }\n"),
        FILE_OF("gbk.c", "// \xc1\xbd\xca\xfd\nint add(int a, int b) { return a + b; }\n"),
        FILE_OF("shift_jis.c", "int add(int a, int b) { // \x95\x5c\n return a + b; }\n"),
        FILE_OF("spaces.c", "int\xc2\xa0"
                            "add(int a, int b)\xe3\x80\x80{\n\xe2\x80\x8b\n"
                            "return a + b + (int)strlen(\"\xc2\xa0\") - 2; }\n\x1a"),
        FILE_OF("apostrophe.c", "#if 0\nit's off\n#endif\nint\xc2\xa0"
                                "add(int a, int b) { return a + b; }"),
        FILE_OF("a name, \xe4\xb8\xa4 \"odd\".c", "int add(int a, int b) { return a + b; }"),
    };
    write_file("suite.yaml", add_suite);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        write_bytes(format("odd/%s", files[i].name), files[i].text);
    struct run run = shell("iconv -f UTF-8 -t UTF-16 odd/crlf.c >odd/utf16.c &&"
                           "rookjudge grade suite.yaml odd --format json");
    cr_expect_eq(run.status, 0, "%s%s", run.err, run.out);
    cr_expect_eq(json_array_size(json_object_get(run.json, "candidates")), COUNT_OF(files) + 1);
}

Test(c_files, habits_under_gcc)
{
    samples_expect_verdicts("c_habits", "gcc", "");
    expect_odd_bytes_to_compile();
}

Test(c_files, habits_under_clang)
{
    samples_need_clang();
    samples_expect_verdicts("c_habits", "clang", "");
    expect_odd_bytes_to_compile();
}

Test(c_files, older_prototypes_and_strict_suites_under_gcc)
{
    samples_expect_verdicts("c_prototypes", "gcc", "");
}

Test(c_files, older_prototypes_and_strict_suites_under_clang)
{
    samples_need_clang();
    samples_expect_verdicts("c_prototypes", "clang", "");
}

Test(c_files, without_the_prelude_a_browser_space_is_an_error)
{
    expect_verdict(grade(format("prelude: false\n%s", add_suite),
                         "int add(int a, int b) {\xe2\x80\x8b return a + b; }\n", ""),
                   "CE", "solution.c:1:");
}

Test(c_files, sanitizer_findings_under_gcc)
{
    samples_expect_verdicts("c_sanitize", "gcc", "--sanitize");
}

Test(c_files, sanitizer_findings_under_clang)
{
    samples_need_clang();
    if (shell("echo 'int main(void) {}' | clang -fsanitize=address -x c -").status != 0)
        cr_skip_test("clang's sanitizer libraries are not installed");
    samples_expect_verdicts("c_sanitize", "clang", "--sanitize");
}

static void expect_the_edge_to_be_caught(const char *layer)
{
    if (!host_offers(layer))
        cr_skip_test("--sandbox %s does not work on this machine", layer);
    struct run run = shell("rookjudge grade $PROJECT/cases/rook.yaml --sanitize --sandbox %s "
                           "$PROJECT/solutions/rook/run_time_error/reads_past_the_edge.c "
                           "--fail-fast --format json",
                           layer);
    expect_verdict(run, "RE", "heap-buffer-overflow");
    expect_verdict(run, "RE", "reads_past_the_edge.c:");
}

Test(c_files, the_sanitizer_works_under_landlock)
{
    expect_the_edge_to_be_caught("landlock");
}

Test(c_files, the_sanitizer_works_under_namespaces)
{
    expect_the_edge_to_be_caught("namespaces");
}
