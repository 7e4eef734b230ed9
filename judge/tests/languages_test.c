/* C++, Java, JavaScript and Python. Each test skips where its toolchain is missing. */
#include <arpa/inet.h>

#include "judge/tests/host.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(languages);

static int listen_on_loopback(unsigned *port)
{
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {0}};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    cr_assert(fd >= 0 && bind(fd, (void *)&address, size) == 0 && listen(fd, 16) == 0);
    cr_assert_eq(getsockname(fd, (void *)&address, &size), 0);
    *port = ntohs(address.sin_port);
    return fd;
}

static void write_attempt(const char *name, const char *text, unsigned port)
{
    SCOPED_BUFFER(placed);
    SCOPED_BUFFER(aimed);
    buffer_add_replacing(&placed, bytes_of(text), "FOLDER", test_folder());
    buffer_add_replacing(&aimed, buffer_bytes(&placed), "PORT", format("%u", port));
    write_file(name, buffer_text(&aimed));
}

static void expect_containment(const char *extension, bool drops_root)
{
    const char *const modes[] = {"namespaces", "landlock", drops_root ? "auto" : "none"};
    const struct sample *samples = samples_read("languages_containment");
    if (drops_root) {
        host_become_ordinary_user();
        setenv("PATH", format("/usr/bin:%s", getenv("PATH")), 1); /* root's own may be unreadable */
    }
    unsigned port = 0;
    int listener = listen_on_loopback(&port);
    setenv("TEST_SECRET", "1", 1);
    write_file(
        "suite.yaml",
        "limits: {time: 5s}\ncases: [{input: a, expected: held}, {input: b, expected: held}]\n");
    write_file("answers.txt", "\"held\"\n");
    for (const struct sample *each = samples; each->kind; each++)
        if (bytes_start_with(bytes_of(each->title), format("%s ", extension)))
            write_attempt(format("tries/%td%s", each - samples, extension), each->text, port);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        bool is_confined = !same_text(modes[i], "none");
        if (is_confined && !host_offers(modes[i]))
            continue;
        struct run run =
            shell("rookjudge grade suite.yaml tries -j 1 --format json --sandbox %s", modes[i]);
        for (const struct sample *each = samples; each->kind; each++)
            if (bytes_start_with(bytes_of(each->title), format("%s ", extension)))
                expect_candidate(run, format("%td%s", each - samples, extension),
                                 is_confined ? each->kind : "WA", "");
        cr_expect_eq(access("made", F_OK) != 0, is_confined, "under %s", modes[i]);
        cr_expect_eq(accept(listener, NULL, NULL) < 0, is_confined, "under %s", modes[i]);
    }
}

/* The rook suite as it is, with its 100 ms, and then each command that runs candidates. */
static void expect_commands_to_work(const char *extension)
{
    const char *own = format("direction_table%s", extension);
    shell("mkdir -p class/ada && cp $PROJECT/solutions/rook/accepted/direction_table.* . && cp %s "
          "class/ada",
          own);
    struct run run = shell("rookjudge compare $PROJECT/cases/rook.yaml %s direction_table.c --case "
                           "'corner*' --budget 0.1 --format json",
                           own);
    expect_candidate(run, own, "AC", "");
    json_t *timing = json_object_get(candidate_named(run, own), "timing");
    cr_expect_str_eq(text_at(timing, "method"), "batches");
    cr_expect_gt(number_at(timing, "ns"), 0);
    expect_verdict(shell("rookjudge grade $PROJECT/cases/rook.yaml --class class --case 'walled*' "
                         "--format json"),
                   "AC", "");
    shell("sed \"s/['\\\"]B['\\\"]/'b'/; s/['\\\"]p['\\\"]/'B'/\" %s >wrong%s", own, extension);
    run = shell(
        "rookjudge stress $PROJECT/cases/rook.yaml wrong%s --seed 1 --budget 2s --format json",
        extension);
    expect_verdict(run, "WA", "");
}

#define TEST_LANGUAGE(name, extension)                          \
    Test(languages, name##_gets_true_verdicts)                  \
    {                                                           \
        samples_need_language(extension);                       \
        samples_expect_verdicts_in("languages", extension, ""); \
    }                                                           \
    Test(languages, name##_is_held_as_the_caller)               \
    {                                                           \
        samples_need_language(extension);                       \
        expect_containment(extension, false);                   \
    }                                                           \
    Test(languages, name##_is_held_as_an_ordinary_user)         \
    {                                                           \
        samples_need_language(extension);                       \
        expect_containment(extension, true);                    \
    }                                                           \
    Test(languages, name##_works_with_each_command)             \
    {                                                           \
        samples_need_language(extension);                       \
        expect_commands_to_work(extension);                     \
    }

TEST_LANGUAGE(cpp, ".cpp")
TEST_LANGUAGE(java, ".java")
TEST_LANGUAGE(javascript, ".js")
TEST_LANGUAGE(python, ".py")

static void expect_project_to_pass(const char *entry, const char *entry_text, const char *helper,
                                   const char *helper_text)
{
    samples_need_language(strrchr(entry, '.'));
    write_file("suite.yaml", "cases: [{expected: 7}]\n");
    write_file(format("class/ada/%s", entry), entry_text);
    write_file(format("class/ada/%s", helper), helper_text);
    write_file("class/bob.c", "int main(void) { puts(\"7\"); }\n");
    expect_candidate(shell("rookjudge grade suite.yaml --class class --format json"), "ada", "AC",
                     "");
}

Test(languages, a_cpp_project_is_linked)
{
    expect_project_to_pass(
        "main.cpp", "#include <cstdio>\nint seven();\nint main() { printf(\"%d\", seven()); }\n",
        "lib/seven.cpp", "int seven() { return 7; }\n");
}

Test(languages, a_java_project_keeps_its_packages)
{
    expect_project_to_pass(
        "src/app/Main.java",
        "package app;\nimport static app.lib.Seven.get;\nclass Main { public static void "
        "main(String[] w) { System.out.print(get()); } }\n",
        "src/app/lib/Seven.java",
        "package app.lib;\npublic class Seven { public static int get() { return 7; } }\n");
}

Test(languages, a_javascript_project_imports_its_modules)
{
    expect_project_to_pass("main.js", "import {seven} from './lib/util.js';\nconsole.log(seven);\n",
                           "lib/util.js", "export const seven = 7;\n");
}

Test(languages, a_python_project_imports_its_packages)
{
    expect_project_to_pass("main.py", "from lib.util import seven\nprint(seven)\n", "lib/util.py",
                           "seven = 7\n");
}

static const char seven[] = "function: int f(void)\ncases: [{expected: 7}]\n";

Test(languages, doctor_names_what_is_missing_and_is_still_ready)
{
    struct run run = shell(ONLY_C "rookjudge doctor");
    cr_expect_eq(run.status, 0);
    expect_contains(run.out, "default-jdk-headless");
    expect_contains(run.out, "Ready to grade");
}

Test(languages, a_cached_cpp_build_needs_no_precompiled_header)
{
    samples_need_language(".cpp");
    write_file("suite.yaml", seven);
    write_file("own.cpp", "int f() { return vector<int>(7).size(); }\n");
    setenv("XDG_CACHE_HOME", format("%s/own-cache", test_folder()), 1);
    const char *grade_it = "rookjudge grade suite.yaml own.cpp --format json";
    expect_verdict(shell("%s", grade_it), "AC", "");
    cr_assert_eq(shell("rm -r own-cache/rookjudge/x").status, 0);
    expect_verdict(shell("%s", grade_it), "AC", "");
    cr_expect_neq(access("own-cache/rookjudge/x", F_OK), 0);
}

Test(languages, sanitize_covers_cpp)
{
    samples_need_language(".cpp");
    write_file("suite.yaml", seven);
    write_file("own.cpp", "int f() {\n  vector<int> v(2);\n  return v[2] * 0 + v[3];\n}\n");
    expect_verdict(shell("rookjudge grade suite.yaml own.cpp --sanitize --no-cache --format json"),
                   "RE", "own.cpp:3");
}

Test(languages, a_missing_toolchain_is_no_grade_and_names_its_package)
{
    write_file("own.java", "class Solution { int f() { return 7; } }\n");
    struct run run = grade(seven, "int f(void) { return 7; }\n", "own.java --compiler java=absent");
    expect_candidate(run, "solution.c", "AC", "");
    expect_candidate(run, "own.java", "JE", "default-jdk-headless");
    cr_expect_eq(run.status, 3);
}

Test(languages, a_node_with_more_links_is_refused_by_name)
{
    samples_need_language(".py");
    write_file("suite.yaml", "function: int f(struct Node* root)\nnode: n-ary-tree\ncases: [{root: "
                             "[1], expected: 1}]\n");
    write_file("own.py", "def f(root): return 1\n");
    expect_verdict(shell("rookjudge grade suite.yaml own.py --format json"), "JE", "struct Node");
}

Test(languages, a_shim_leads_to_its_runtime)
{
    samples_need_language(".py");
    write_file("suite.yaml", seven);
    write_file("own.py", "def f(): return 7\n");
    write_file("shims/python", "#!/bin/sh\nexec \"$CHOSEN\" \"$@\"\n");
    expect_verdict(shell("chmod +x shims/python; CHOSEN=python3 PYTHON=shims/python rookjudge "
                         "grade suite.yaml own.py --format json"),
                   "AC", "");
}

Test(languages, the_suite_and_the_command_line_set_flags_and_limits)
{
    samples_need_language(".py");
    write_file("own.py",
               "def f():\n    assert False\n    return 7 * bool(b'x' * (48 << 20 | id(f) & 1))\n");
    write_file("suite.yaml", format("%slimits: {memory: 32MiB}\n", seven));
    expect_verdict(shell("rookjudge grade suite.yaml own.py --format json"), "RE",
                   "AssertionError");
    expect_verdict(shell("rookjudge grade suite.yaml own.py --flags python=-O --format json"),
                   "MLE", "32 MiB");
    write_file(
        "suite.yaml",
        format("%slimits: {memory: 32MiB}\nlanguages: {python: {flags: -O, memory: 2x}}\n", seven));
    expect_verdict(shell("rookjudge grade suite.yaml own.py --format json"), "AC", "");
    write_file("suite.yaml", format("%slanguages: {pyton: {time: 2x}}\n", seven));
    expect_refusal(shell("rookjudge grade suite.yaml own.py"), "suite.yaml:3:13");
    expect_refusal(shell("rookjudge grade suite.yaml own.py --flags=-O"),
                   "should start with a language");
}
