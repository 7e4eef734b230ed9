/* Reading suites: as people type them, with their mistakes, and at the limits. */
#include "judge/grading/load.h"
#include "judge/suite/suite.h"
#include "judge/tests/samples.h"

SUITE_IN_FOLDER(suite);

static void add_case(struct buffer *out, const struct suite *suite, const struct test_case *test)
{
    struct value input = value_string(test->input), expected = value_string(test->expected);
    if (suite->interface.count) {
        input = value_decoded(&test_arena, test->input);
        expected = value_decoded(&test_arena, test->expected);
    }
    if (suite->interface.count && !suite->interface.is_class) {
        input = input.items[0];
        input.items++; /* past the function's number */
        input.count--;
        expected = test->has_expected ? expected.items[0] : expected;
    }
    value_print(out, &input, 200);
    buffer_add_text(out, " -> ");
    value_print(out, &expected, 200);
}

/* Its cases as "[ARGUMENTS] -> ANSWER; ...", or else its mistakes. */
static const char *load(const char *path, bool *is_loaded)
{
    SCOPED(suite_free) struct suite suite;
    SCOPED_ERROR(error);
    SCOPED_BUFFER(cases);
    *is_loaded = suite_load(&suite, path, (struct words){0}, &error);
    for (size_t i = 0; *is_loaded && i < suite.case_count; i++) {
        buffer_repeat(&cases, "; ", i > 0);
        add_case(&cases, &suite, &suite.cases[i]);
    }
    return format("%s", *is_loaded ? buffer_text(&cases) : error_text(&error));
}

static const char *mistake_in(const char *text)
{
    bool is_loaded = false;
    write_file("s.yaml", text);
    const char *outcome = load("s.yaml", &is_loaded);
    cr_expect(!is_loaded, "it was read as %.200s", outcome);
    return outcome;
}

static void expect_samples(const char *name)
{
    for (const struct sample *sample = samples_read(name); sample->kind; sample++) {
        bool is_loaded = false;
        write_file("s.yaml", sample->text);
        const char *outcome = load("s.yaml", &is_loaded);
        cr_expect(same_text(sample->kind, "read")
                      ? is_loaded && same_text(outcome, sample->words)
                      : !is_loaded &&
                            bytes_start_with(bytes_of(outcome), format("s.yaml:%s", sample->words)),
                  "%s: %s: got %s", sample->place, sample->title, outcome);
    }
}

Test(suite, what_has_one_sensible_reading_is_read)
{
    expect_samples("suites_as_typed");
}

Test(suite, mistakes_are_shown_at_their_place)
{
    expect_samples("suite_mistakes");
}

Test(suite, every_encoding_and_line_ending_reads_the_same)
{
    static const char *const conversions[] = {"cat",
                                              "sed 's/$/\\r/'",
                                              "tr '\\n' '\\r'",
                                              "sed '1s/^/\\xef\\xbb\\xbf/'",
                                              "sed 's/$/\\r/' | iconv -f UTF-8 -t UTF-16",
                                              "iconv -f UTF-8 -t UTF-16BE",
                                              "iconv -f UTF-8 -t UTF-32",
                                              "sed 's/  /\\t/g'",
                                              "sed 's/ /\\xc2\\xa0/g'",
                                              "sed 's/$/ /'"};
    write_file("plain.yaml", "function: int f(char** b, int bSize, int* bColSize, char* s)\n"
                             "cases:\n  - b: |\n      .p\n      R.\n    s: é😀\n    expected: 1\n");
    for (size_t i = 0; i < COUNT_OF(conversions); i++) {
        bool is_loaded = false;
        cr_assert_eq(shell("(%s) <plain.yaml >s.yaml", conversions[i]).status, 0);
        const char *outcome = load("s.yaml", &is_loaded);
        cr_expect_str_eq(outcome, "[[\".p\", \"R.\"], \"é😀\"] -> 1", "%s: %s", conversions[i],
                         outcome);
    }
}

Test(suite, a_mistake_shows_its_line_over_a_caret)
{
    expect_contains(mistake_in("cases:\n  - {name: é, expectd: 1}\n"),
                    "    2 |   - {name: é, expectd: 1}\n"
                    "      |               ^");
}

Test(suite, each_mistaken_case_is_reported)
{
    const char *mistakes = mistake_in("function: int f(int n)\ncases:\n- n: x\n- n: 1\n- m: 1\n");
    expect_contains(mistakes, "s.yaml:3:6: ");
    expect_contains(mistakes, "s.yaml:5:3: ");
}

Test(suite, limits_on_size_depth_and_aliases)
{
    SCOPED_BUFFER(text);
    buffer_add_text(&text, "cases: ");
    buffer_repeat(&text, "[", 100000);
    expect_contains(mistake_in(text.data), "deeper than the limit of 64");

    buffer_truncate(&text, 0);
    buffer_add_text(&text, "- &a0 [x, x]\n");
    for (int i = 0; i < 60; i++)
        buffer_printf(&text, "- &a%d [*a%d, *a%d]\n", i + 1, i, i);
    expect_contains(mistake_in(text.data), "aliases expand to more than the limit of 256 MiB");

    expect_refusal(shell("truncate -s 513M s.yaml && rookjudge grade s.yaml s.c"),
                   "larger than the limit of 512 MiB");
}

Test(suite, a_string_keeps_every_character_that_json_allows)
{
    static const char *const texts[] = {"\x7f",
                                        "a\xc2\x85 b",
                                        "\xc2\x80\xc2\x9f",
                                        "a \u2028 b\u2029",
                                        "\xef\xbf\xbe\xef\xbf\xbf",
                                        "a\ufeff",
                                        "\u00a0 \u00a0",
                                        "\U0010003f?\U0010017f"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        SCOPED(suite_free) struct suite suite;
        SCOPED_ERROR(error);
        const char *text =
            format("{\"cases\": [{\"input\": \"%s\", \"expected\": \"\\U0010023f\"}]}", texts[i]);
        cr_assert(suite_load_text(&suite, "s.json", bytes_of(text), &error), "%s",
                  error_text(&error));
        cr_expect(bytes_are(suite.cases->input, texts[i]) && !suite.warnings.count, "row %zu", i);
        cr_expect(bytes_are(suite.cases->expected, "\U0010023f"), "row %zu", i);
    }
}

Test(suite, valid_yaml_that_is_read_otherwise_gets_a_warning)
{
    static const char *const rows[][2] = {
        {"expected: Case #1: 7",
         "s.yaml:3: this is read as \"Case #1: 7\", though to YAML it is \"Case\""},
        {"expected: #..#", "s.yaml:3: this is read as \"#..#\""},
        {"expected:\n    #.#\n    ...", "s.yaml:3: this is read as \"#.#\\n...\\n\""},
        {"expected: a\u00a0b", "s.yaml:3: this is read as \"a b\""},
        {"expected: |\n    \u00a0a\n    b", "s.yaml:3: this is read as \" a\\nb\\n\""},
        {"expected: ! 8 3", "s.yaml:3: the tag \"!\" is dropped"},
        {"expected: Scenario #1: 7", "s.yaml:3: \" #\" starts a comment here"},
        {"expected: YES #2: the edge case", NULL},
        {"expected:\u00a0a", NULL},
        {"expected: 'Case #1: 7' # a\u00a0remark", NULL},
        {"expected: !!str 7", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(suite_free) struct suite suite;
        SCOPED_ERROR(error);
        const char *text = format("cases:\n- input: a\n  %s\n", rows[i][0]);
        cr_assert(suite_load_text(&suite, "s.yaml", bytes_of(text), &error), "%s",
                  error_text(&error));
        cr_expect_eq(suite.warnings.count, rows[i][1] != NULL, "%s", rows[i][0]);
        expect_contains(words_join(&test_arena, &suite.warnings, "\n"),
                        rows[i][1] ? rows[i][1] : "");
    }
}
