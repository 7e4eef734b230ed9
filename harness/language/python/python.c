#include "harness/base/embed.h"
#include "harness/base/text.h"
#include "harness/language/commands/recipe.h"
#include "harness/language/python/test_build.h"

#define FOLDER "harness/language/python/"

EMBED(bundle_py, FOLDER "bundle.py")
EMBED(wire_py, FOLDER "wire.py")
EMBED(nodes_py, FOLDER "nodes.py")
EMBED(calls_py, FOLDER "calls.py")
EMBED(check_py, FOLDER "check.py")
EMBED(process_py, FOLDER "process.py")
EMBED(sample_py, FOLDER "sample.py")
EMBED(driver_py, FOLDER "driver.py")

static struct named_file python_files(size_t index)
{
    const struct named_file files[] = {
        {"bundle.py", bundle_py()}, {"wire.py", wire_py()},     {"nodes.py", nodes_py()},
        {"calls.py", calls_py()},   {"check.py", check_py()},   {"process.py", process_py()},
        {"sample.py", sample_py()}, {"driver.py", driver_py()}, {0}};
    return files[index];
}

/* Old solutions often have no #! line, so Python 2's own functions count too. A print statement is
 * left for the build to find. */
static bool is_python_2(struct bytes text)
{
    static const char *const names[] = {"raw_input", "xrange"};
    struct bytes rest = text, line;
    if (text_next_line(&rest, &line) && bytes_start_with(line, "#!") &&
        (bytes_contain(line, "python2") || bytes_contain(line, "python3")))
        return bytes_contain(line, "python2");
    bool is_called = false, is_defined = false;
    for (rest = text; text_next_line(&rest, &line);) {
        const char *comment = memchr(line.data, '#', line.size);
        line.size = comment ? (size_t)(comment - line.data) : line.size;
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const char *at = text_has_name(line, names[i])
                                 ? memmem(line.data, line.size, names[i], strlen(names[i]))
                                 : NULL;
            bool is_call =
                at &&
                bytes_start_with(bytes_after(line, (size_t)(at - line.data) + strlen(names[i])),
                                 "(") &&
                !text_has_name(line, "def");
            is_called |= is_call;
            is_defined |= at && !is_call;
        }
    }
    return is_called && !is_defined;
}

static bool imports(struct bytes source, const char *file_name)
{
    SCOPED_ARENA(arena);
    int stem = (int)(strlen(file_name) - strlen(".py"));
    return text_ends_with(file_name, ".py") &&
           (bytes_contain(source, arena_printf(&arena, "import %.*s\n", stem, file_name)) ||
            bytes_contain(source, arena_printf(&arena, "import %.*s ", stem, file_name)) ||
            bytes_contain(source, arena_printf(&arena, "from %.*s ", stem, file_name)));
}

/* A sample runs only once, so it is compiled in that process, which saves a build process. */
static enum attempt build(struct compilation *compilation, const struct source *entry, size_t only,
                          struct artifact *artifact)
{
    if (!compilation->spec->is_sample)
        return commands_build(compilation, entry, only, artifact);
    artifact->launcher = LAUNCH_RUNTIME;
    artifact->messages = "";
    named_files_add(compilation->arena, &artifact->files,
                    (struct named_file){STAGED_PROGRAM, compilation->own.items->content});
    return ATTEMPT_BUILT;
}

const struct language language_python = {
    .name = "Python",
    .key = "python",
    .extensions = ".py .py3",
    .compiler_variable = "PYTHON",
    .compilers = "python3 python",
    .package = "python3",
    .locate = "-I -c 'import sys; print(sys.executable)'",
    .environment = "PYTHONHASHSEED=0 PYTHONUTF8=1 OPENBLAS_NUM_THREADS=1",
    .share = "{compiler} -IB {stage}bundle.py wire nodes calls check process sample driver",
    .shared_name = GENERATED_PREFIX "driver.pyc",
    /* -I, or a submission's __future__.py would run beside the compiler. */
    .compile = "{compiler} -IB {flags} {shared} build {task} {libraries} {sources}",
    .run = "{compiler} -sB {flags} {shared} run {task} {product}",
    .host = "{compiler} -sB {flags} {shared} host {task}",
    .host_flags =
        "-Xcontest -Xutf8* -Xint_max_str_digits=* -O -OO -u -b -bb -B -S -s -Wignore -Werror",
    .driver_file = python_files,
    .grace_us = 10 * MILLISECOND_US,
    .grace_bytes = 6 * MIB,
    .recipe = &(const struct recipe){commands_prepare, build, .list_tests = python_test_list,
                                     .build_tests = python_test_build},
    .has_runtime = true,
    .imports = imports,
    .is_old_dialect = is_python_2,
    .old_dialect = "Python 2",
    .contest_code = "python3",
    .contest_flags = "-Xcontest",
    .trials = {{"programs", "print(42)\n", .proof = "compiled and ran one"},
               {"fast start", "print(42)\n",
                .proof = "each case is forked from a started interpreter",
                .advice = "That needs an interpreter with ctypes, and no unusual flags.",
                .is_forked = true}},
};
