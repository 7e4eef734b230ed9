/* What builds and passes with the ordinary command, in its own folder, has to be AC. Each sample is
 * first built and run that way, and what it prints and returns is then the expected answer.
 *
 * The samples are in data/plain_run_*.txt, where these lines mean something:
 *
 *     @@ sample TITLE     starts a sample: its settings, and then its files
 *     @@ defaults TITLE   the same, but for every sample up to the next defaults; only the plain
 *                         run gets its files, so it can supply a main that calls a function
 *     build: COMMAND      the plain build, if there is one
 *     run: COMMAND        the plain run
 *     input: TEXT         one line of standard input
 *     args: WORDS         the program's arguments
 *     function: C         makes it a function suite, where the input is the parameter n
 *     # TEXT              a comment, among the settings
 *     --- PATH            starts a file; empty lines at its end are dropped
 *     --- PATH -> TARGET  a symbolic link
 *
 * A sample of one file is graded by its path, and any other as a student's folder. Samples with the
 * same input and answer share one run of the grader, so most untidy folders just add 1 and 2. */
#include "harness/base/files.h"
#include "harness/base/path.h"
#include "harness/base/text.h"
#include "judge/tests/problems.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(plain_run);

enum { MAX_SAMPLES = 200 };

struct settings {
    const char *build;
    const char *run;
    const char *input;
    const char *args;
    const char *function;
};

struct plain_sample {
    const char *label;   /* its place and title, for a failure to cite */
    const char *student; /* its name in a class */
    const char *path;    /* its folder, or its only file */
    bool is_lone_file;
    const char *suite; /* NULL if the plain run failed, and once it has been graded */
};

/* Takes the lines before the next one that starts with `mark` off `rest`. */
static struct bytes take_until(struct bytes *rest, const char *mark)
{
    struct bytes start = *rest, line;
    while (!bytes_start_with(*rest, mark) && text_next_line(rest, &line))
        continue;
    return (struct bytes){start.data, start.size - rest->size};
}

static bool read_setting(struct bytes line, const char *key, const char **value)
{
    if (!bytes_start_with(line, key))
        return false;
    *value = arena_text(&test_arena, text_trim(bytes_after(line, strlen(key))));
    return true;
}

static void read_settings(struct bytes text, struct settings *settings, const char *label)
{
    for (struct bytes line; text_next_line(&text, &line);) {
        bool is_known = !line.size || bytes_start_with(line, "#") ||
                        read_setting(line, "build:", &settings->build) ||
                        read_setting(line, "run:", &settings->run) ||
                        read_setting(line, "input:", &settings->input) ||
                        read_setting(line, "args:", &settings->args) ||
                        read_setting(line, "function:", &settings->function);
        cr_assert(is_known, "%s: unknown setting: %.*s", label, (int)line.size, line.data);
    }
}

/* Returns the file's path if there is only one, and otherwise NULL. */
static const char *write_folder(const char *folder, struct bytes files)
{
    char *path = NULL;
    size_t count = 0;
    for (struct bytes heading; text_next_line(&files, &heading); count++) {
        const char *name = arena_text(&test_arena, bytes_after(heading, strlen("--- ")));
        const char *text = arena_text(&test_arena, text_trim_end(take_until(&files, "--- ")));
        path = arena_printf(&test_arena, "%s/%s", folder, name);
        char *arrow = strstr(path, " -> ");
        if (arrow) {
            *arrow = '\0';
            cr_assert(folder_make(path_folder(&test_arena, path)));
            cr_assert_eq(symlink(arrow + strlen(" -> "), path), 0);
        } else {
            write_file(path, format("%s%s", text, text[0] ? "\n" : ""));
        }
    }
    return count == 1 ? path : NULL;
}

static const char *suite_expecting(struct run plain, const struct settings *settings)
{
    if (settings->function)
        return format("function: %s\nlimits: {time: 5s}\ncases:\n  - n: %s\n    expected: %s",
                      settings->function, settings->input, plain.out);
    json_t *args = json_array();
    for (struct bytes rest = bytes_of(settings->args), word; text_next_word(&rest, &word);)
        json_array_append_new(args, json_stringn(word.data, word.size));
    json_t *suite = json_pack("{ss, s{ss}, s[{ss, so, ss, si}]}", "check", "exact", "limits",
                              "time", "5s", "cases", "input", format("%s\n", settings->input),
                              "args", args, "expected", plain.out, "exit", plain.status);
    cr_assert_not_null(suite, "this is not UTF-8: %s", plain.out);
    SCOPED(release_memory) char *text = json_dumps(suite, 0);
    json_decref(suite);
    return format("%s", text);
}

/* Returns the suite that the plain run passes. A sample may choose its exit status, so a broken one
 * is known by its standard error or its silence. */
static const char *run_plainly(const char *folder, const struct settings *settings,
                               const char *label)
{
    struct run run = shell("cd %s && %s", folder, settings->build ? settings->build : "true");
    cr_expect_eq(run.status, 0, "%s: the plain build failed: %.900s", label, run.err);
    if (run.status != 0)
        return NULL;
    write_file("input", format("%s\n", settings->input));
    run = shell("cd %s && %s %s <../../input", folder, settings->run, settings->args);
    bool passed = run.status < 126 && run.out[0] && !run.err[0];
    cr_expect(passed, "%s: the plain run failed with status %d: %.900s", label, run.status,
              run.err);
    return passed ? suite_expecting(run, settings) : NULL;
}

static bool share_a_run(const struct plain_sample *a, const struct plain_sample *b)
{
    return b->suite && same_text(a->suite, b->suite) && a->is_lone_file == b->is_lone_file;
}

static void expect_accepted(const struct plain_sample *sample, struct run run)
{
    json_t *candidates = json_object_get(run.json, "candidates");
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        json_t *candidate = json_array_get(candidates, i);
        if (same_text(text_at(candidate, sample->is_lone_file ? "path" : "name"),
                      sample->is_lone_file ? sample->path : sample->student)) {
            const char *verdict = text_at(candidate, "verdict");
            cr_expect(same_text(verdict, "AC"), "%s: got %s: %.900s", sample->label, verdict,
                      reason_of(candidate));
            return;
        }
    }
    cr_expect_fail("%s: not graded; status %d: %.900s", sample->label, run.status, run.err);
}

/* Grades the first sample, and with it those before `end` that have the same suite. */
static void grade_batch(struct plain_sample *samples, const struct plain_sample *end)
{
    const struct plain_sample first = *samples;
    SCOPED_BUFFER(paths);
    for (const struct plain_sample *sample = samples; sample < end; sample++)
        if (share_a_run(&first, sample))
            buffer_printf(&paths, " '%s'", sample->path);
    write_file("suite.yaml", first.suite);
    struct run run = first.is_lone_file
                         ? shell("rookjudge grade suite.yaml %s --format json", buffer_text(&paths))
                         : shell("rm -rf class && mkdir class && mv %s class && "
                                 "rookjudge grade suite.yaml --class class --format json",
                                 buffer_text(&paths));
    for (struct plain_sample *sample = samples; sample < end; sample++) {
        if (share_a_run(&first, sample)) {
            expect_accepted(sample, run);
            sample->suite = NULL;
        }
    }
}

/* The folder has Moodle's form of name, or a class of one could be taken for a folder around the
 * class. The plain run gets a copy of its own, so that the grader never sees what it built. */
static struct plain_sample prepare(size_t number, const char *label, struct bytes files,
                                   struct bytes plain_files, const struct settings *settings)
{
    const char *folder = format("s%zu_%zu_assignsubmission_file", number, number);
    const char *file = write_folder(folder, files), *copy = format("plain/%zu", number);
    write_folder(copy, files);
    write_folder(copy, plain_files);
    return (struct plain_sample){.label = label,
                                 .student = format("s%zu", number),
                                 .path = file ? file : folder,
                                 .is_lone_file = file != NULL,
                                 .suite = run_plainly(copy, settings, label)};
}

static void expect_agreement(const char *language)
{
    samples_need_language(format(".%s", language));
    const char *path = format("judge/tests/data/plain_run_%s.txt", language);
    const char *table = read_file(project_path(path));
    struct plain_sample samples[MAX_SAMPLES];
    size_t count = 0;
    const struct settings none = {.run = "false", .input = "", .args = ""};
    struct settings defaults = none;
    struct bytes rest = bytes_of(table), plain_files = bytes_of("");
    take_until(&rest, "@@ ");
    for (struct bytes heading; text_next_line(&rest, &heading);) {
        size_t line = 1 + text_count((struct bytes){table, (size_t)(heading.data - table)}, '\n');
        const char *title = "";
        bool is_defaults = read_setting(heading, "@@ defaults ", &title);
        cr_assert(is_defaults || read_setting(heading, "@@ sample ", &title),
                  "%s:%zu: unknown heading", path, line);
        const char *label = format("%s:%zu: %s", path, line, title);
        struct bytes body = take_until(&rest, "@@ ");
        struct settings settings = is_defaults ? none : defaults;
        read_settings(take_until(&body, "--- "), &settings, label);
        if (is_defaults) {
            defaults = settings;
            plain_files = body;
        } else {
            cr_assert_lt(count, MAX_SAMPLES);
            samples[count++] = prepare(line, label, body, plain_files, &settings);
        }
    }
    cr_assert(count, "%s holds no samples", path);
    for (size_t i = 0; i < count; i++)
        if (samples[i].suite)
            grade_batch(samples + i, samples + count);
}

Test(plain_run, c)
{
    expect_agreement("c");
}

Test(plain_run, cpp)
{
    expect_agreement("cpp");
}

Test(plain_run, java)
{
    expect_agreement("java");
}

Test(plain_run, javascript)
{
    expect_agreement("js");
}

/* A shim such as pyenv's costs more than any sample, so both runs get the interpreter behind it. */
Test(plain_run, python)
{
    setenv("PYTHON", shell("python3 -c 'import sys; sys.stdout.write(sys.executable)'").out, 1);
    expect_agreement("py");
}

Test(plain_run, a_precompiled_library_changes_nothing_but_the_time)
{
#define LIBRARY "#include <bits/stdc++.h>\n"
    samples_need_language(".cpp");
    write_file("suite.yaml", "cases: [{input: '', expected: '0'}]\n");
    for (int i = 0; i < 4; i++)
        write_file(format("all/%d.cpp", i),
                   format("// %d\n" LIBRARY "int count; int main() { std::cout << count; }", i));
    write_files("all/early.cpp",
                "#define NDEBUG\n" LIBRARY "int main() { assert(0); puts(\"0\"); }",
                "all/unqualified.cpp", LIBRARY "int main() { cout << 0; }", NULL);
    struct run run = shell("rookjudge grade suite.yaml all -j1 --format json");
    cr_expect_str_eq(verdicts_of(run, "3.cpp"), "AC");
    cr_expect_str_eq(verdicts_of(run, "early.cpp"), "AC");
    cr_expect_str_eq(text_at(candidate_named(run, "unqualified.cpp"), "verdict"), "CE");
    cr_expect_str_not_empty(shell("find . -type f -size +20M").out, "nothing was precompiled");
}
