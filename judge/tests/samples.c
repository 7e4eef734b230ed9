#include "judge/tests/samples.h"

#include "harness/base/text.h"

static struct sample read_heading(struct bytes line)
{
    char *kind = arena_text(&test_arena, bytes_after(line, strlen("@@ ")));
    char *title = strchr(kind, ' ');
    cr_assert_not_null(title, "\"%s\" needs a title", kind);
    *title++ = '\0';
    char *colon = strstr(title, ": ");
    if (colon)
        *colon = '\0';
    return (struct sample){kind, title, colon ? colon + 2 : "", "", ""};
}

const struct sample *samples_read(const char *name)
{
    const char *path = format("judge/tests/data/%s.txt", name);
    struct bytes rest = bytes_of(read_file(project_path(path))), line;
    struct sample *samples = arena_allocate(&test_arena, rest.size / 4 + 1, sizeof *samples);
    size_t count = 0;
    for (size_t number = 1; text_next_line(&rest, &line); number++) {
        if (!bytes_start_with(line, "@@ "))
            continue;
        const char *start = line.data + line.size, *next = strstr(start, "\n@@ ");
        samples[count] = read_heading(line);
        samples[count].place = format("%s:%zu", path, number);
        samples[count++].text = arena_text(
            &test_arena, (struct bytes){rest.data, next ? (size_t)(next - start) : rest.size});
    }
    cr_assert(count, "%s holds no samples", path);
    return samples;
}

static void expect_sample(const struct sample *sample, json_t *candidate)
{
    const char *verdict = text_at(candidate, "verdict"), *reason = reason_of(candidate);
    cr_expect(same_text(verdict, sample->kind) && strstr(reason, sample->words),
              "%s: %s: wanted %s with \"%s\", got %s: %.900s", sample->place, sample->title,
              sample->kind, sample->words, verdict, reason);
    cr_expect(!strcasestr(reason, "rookjudge"), "%s: %s: generated code shows in: %.900s",
              sample->place, sample->title, reason);
}

static bool is_in(const struct sample *sample, const char *extension)
{
    return sample->title[0] == '.'
               ? bytes_start_with(bytes_of(sample->title), format("%s ", extension))
               : same_text(extension, ".c");
}

void samples_expect_verdicts_in(const char *name, const char *extension, const char *options)
{
    for (const struct sample *suite = samples_read(name), *end; suite->kind; suite = end) {
        cr_assert_str_eq(suite->kind, "suite");
        shell("rm -rf samples");
        write_file("suite.yaml", suite->text);
        for (end = suite + 1; end->kind && !same_text(end->kind, "suite"); end++)
            if (is_in(end, extension))
                write_file(format("samples/%td/own%s", end - suite, extension), end->text);
        if (access("samples", F_OK) != 0) /* this suite has none in this language */
            continue;
        struct run run = shell("rookjudge grade suite.yaml samples --format json %s", options);
        cr_expect(run.json, "%s: %s: %s", suite->place, suite->title, run.err);
        for (const struct sample *sample = suite + 1; run.json && sample < end; sample++)
            if (is_in(sample, extension))
                expect_sample(sample,
                              candidate_named(run, format("%td/own%s", sample - suite, extension)));
    }
}

void samples_expect_verdicts(const char *name, const char *compiler, const char *options)
{
    if (compiler)
        setenv("CC", compiler, 1);
    samples_expect_verdicts_in(name, ".c", options);
}

void samples_need_language(const char *extension)
{
    static const char *const programs[][2] = {{".cpp", "g++"},  {".java", "javac"},
                                              {".js", "node"},  {".py", "python3"},
                                              {".rs", "rustc"}, {".go", "go"}};
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        if (same_text(extension, programs[i][0]) &&
            shell("command -v %s", programs[i][1]).status != 0)
            cr_skip_test("%s is not installed", programs[i][1]);
}

void samples_need_clang(void)
{
    if (shell("command -v clang").status != 0)
        cr_skip_test("clang is not installed");
}
