/* Gradescope's results.json, on one line for each candidate. Students read all of it except the
 * tests that are marked hidden. */
#include "judge/report/report.h"
#include "judge/report/test_view.h"
#include "judge/results/json_values.h"
#include "judge/results/student_view.h"

enum { LONGEST_OUTPUT = 8000 };

static json_t *output_of(const struct buffer *text)
{
    struct bytes whole = text_trim_end(buffer_bytes(text));
    struct bytes kept = text_prefix(whole, LONGEST_OUTPUT);
    return json_sprintf("%.*s%s", (int)kept.size, kept.data, kept.size < whole.size ? "\n..." : "");
}

static json_t *test_of(const char *name, const struct buffer *output, bool is_hidden)
{
    return json_pack("{ss so ss}", "name", name, "output", output_of(output), "visibility",
                     is_hidden ? "hidden" : "visible");
}

static void set_status(json_t *test, bool has_passed)
{
    json_object_set_new(test, "status", json_string(has_passed ? "passed" : "failed"));
}

static void set_score(json_t *test, double score, double max_score)
{
    json_object_set_new(test, "score", json_of_number(score));
    json_object_set_new(test, "max_score", json_of_number(max_score));
}

static bool scores_as_a_whole(const struct suite_result *suite, size_t group)
{
    return suite->aggregations || (group && suite->groups[group - 1].is_all_or_nothing);
}

static struct student_view view_for_students(struct arena *arena,
                                             const struct candidate_tests *tests, size_t index)
{
    const struct case_result *result = &tests->candidate->cases[index];
    return result->explanation
               ? student_view_of(arena, &tests->suite->cases[index], result)
               : (struct student_view){.message = test_view_at(tests, index).message};
}

static json_t *case_test(const struct candidate_tests *tests, size_t index)
{
    const struct case_info *info = &tests->suite->cases[index];
    const struct group_info *group = info->group ? &tests->suite->groups[info->group - 1] : NULL;
    struct test_view view = test_view_at(tests, index);
    bool has_passed = view.verdict == VERDICT_AC;
    SCOPED_ARENA(arena);
    const struct student_view shown = view_for_students(&arena, tests, index);
    SCOPED_BUFFER(name);
    SCOPED_BUFFER(output);
    buffer_printf(&name, "%s%s%s", group ? group->name : "", group ? ": " : "", info->name);
    if (verdict_is_failure(tests->candidate->build) || view.verdict == VERDICT_JE) {
        buffer_add_text(&output, verdict_words(view.verdict));
    } else if (!has_passed || shown.message[0]) {
        buffer_printf(&output, "%s: %s\n", verdict_words(view.verdict), shown.message);
        fields_add_plainly(&output, &shown.input);
        fields_add_plainly(&output, &shown.details);
        if (shown.hint)
            buffer_printf(&output, "Hint: %s\n", shown.hint);
    }
    json_t *test = test_of(buffer_text(&name), &output, info->is_hidden);
    if (info->is_judged && view.verdict != VERDICT_JE)
        set_status(test, has_passed);
    if (info->is_judged && tests->summary.has_raw_score &&
        !scores_as_a_whole(tests->suite, info->group))
        set_score(test, scoring_of_case(tests->suite, tests->candidate, index), info->points);
    return test;
}

/* The points of a group that is all or nothing, or a package's, belong to no one case, so it is a
 * test itself. */
static void add_group_tests(json_t *list, const struct candidate_tests *tests)
{
    const struct suite_result *suite = tests->suite;
    SCOPED(release_memory)
    struct group_score *scores = scoring_by_group(suite, tests->candidate);
    for (size_t group = 1; group <= suite->group_count; group++) {
        const struct group_score *score = &scores[group];
        bool is_hidden = false, has_cases = false;
        for (size_t i = 0; i < suite->case_count; i++) {
            has_cases |= suite->cases[i].group == group;
            is_hidden |= suite->cases[i].group == group && suite->cases[i].is_hidden;
        }
        if (!scores_as_a_whole(suite, group) || !score->judged || !has_cases)
            continue;
        SCOPED_BUFFER(output);
        buffer_printf(&output, "%zu of %zu passed.%s", score->passed, score->judged,
                      suite->aggregations ? "" : " The points are for passing them all.");
        json_t *test = test_of(suite->groups[group - 1].name, &output, is_hidden);
        set_status(test, score->passed == score->judged);
        set_score(test, score->score, score->max_score);
        json_array_append_new(list, test);
    }
}

/* The fault's own words may quote a hidden case, so they are for the staff alone. */
static json_t *fault_test(const struct candidate_tests *tests)
{
    const struct candidate_result *candidate = tests->candidate;
    SCOPED_BUFFER(output);
    buffer_add_text(&output, candidate->build == VERDICT_JE
                                 ? candidate->build_message
                                 : case_message(&candidate->cases[tests->summary.deciding_case]));
    json_t *test = test_of("The grader's fault", &output, true);
    set_status(test, false);
    return test;
}

static json_t *overall_output(const struct candidate_tests *tests)
{
    const struct candidate_result *candidate = tests->candidate;
    SCOPED_BUFFER(text);
    if (!tests->summary.has_score)
        buffer_add_text(&text, "There is no score, because the grader did not finish its work. "
                               "Please tell the course staff.\n");
    if (candidate->note)
        buffer_printf(&text, "%s\n", candidate->note);
    if (candidate->build == VERDICT_CE)
        buffer_printf(&text, "The submission could not be compiled:\n%s\n",
                      student_view_of_build(candidate));
    else if (candidate->warnings && *candidate->warnings)
        buffer_printf(&text, "The compiler warns:\n%s\n", candidate->warnings);
    for (size_t i = 0; tests->summary.has_score && i < tests->suite->case_count; i++) {
        SCOPED_ARENA(arena);
        const char *hint = view_for_students(&arena, tests, i).hint;
        if (hint && tests->suite->cases[i].is_hidden)
            buffer_printf(&text, "A hint for a hidden case: %s\n", hint);
    }
    return output_of(&text);
}

static void write_candidate(FILE *out, const struct candidate_tests *tests)
{
    json_t *list = json_array();
    if (tests->summary.has_score)
        add_group_tests(list, tests);
    if (tests->summary.verdict == VERDICT_JE)
        json_array_append_new(list, fault_test(tests));
    for (size_t i = 0; i < tests->suite->case_count; i++)
        json_array_append_new(list, case_test(tests, i));
    json_write(out,
               json_pack("{so* so ss ss ss s{ss ss} so}", "score",
                         tests->summary.has_score ? json_of_number(tests->summary.score) : NULL,
                         "output", overall_output(tests), "output_format", "text",
                         "test_output_format", "text", "stdout_visibility", "hidden", "extra_data",
                         "suite", tests->suite->name, "name", tests->candidate->name, "tests",
                         list),
               0);
    fputc('\n', out);
}

void report_gradescope(const struct report *report)
{
    for (size_t i = 0; i < report->results->suite_count; i++) {
        const struct suite_result *suite = report->results->suites[i];
        for (size_t j = 0; j < suite->candidate_count; j++) {
            struct candidate_tests tests = candidate_tests_of(suite, j);
            write_candidate(report->out, &tests);
        }
    }
}
