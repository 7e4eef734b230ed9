#include "judge/report/test_view.h"

struct candidate_tests candidate_tests_of(const struct suite_result *suite, size_t candidate)
{
    struct candidate_tests tests = {suite, &suite->candidates[candidate],
                                    summary_of(suite, &suite->candidates[candidate]),
                                    .count = suite->case_count};
    SCOPED_BUFFER(objection);
    if (tests.candidate->expectations.count)
        summary_add_objection(&objection, suite, tests.candidate, &tests.summary);
    struct bytes kept = buffer_bytes(&objection);
    for (size_t length = kept.size; kept.size >= sizeof tests.objection;)
        kept = text_prefix(kept, length = smaller(length - 1, sizeof tests.objection));
    memcpy(tests.objection, kept.data, kept.size);
    tests.count += !tests.summary.is_as_it_should_be &&
                   (objection.size || !verdict_is_failure(tests.summary.verdict));
    return tests;
}

struct test_view test_view_at(const struct candidate_tests *tests, size_t index)
{
    const struct candidate_result *candidate = tests->candidate;
    if (index == tests->suite->case_count)
        return (struct test_view){
            "(expected verdict)", TEST_FAILED, tests->summary.verdict,
            tests->objection[0] ? tests->objection
            : tests->summary.verdict == VERDICT_AC
                ? "this solution should fail, but no case catches it: a hole in the suite"
                : "this solution has no verdict: not all of its cases were judged",
            .wall_us = 0};
    const struct case_result *result = &candidate->cases[index];
    bool was_built = !verdict_is_failure(candidate->build);
    struct test_view view = {
        .name = tests->suite->cases[index].name,
        .verdict = candidate_verdict_at(candidate, index),
        .message = !was_built || candidate_is_excused(candidate) ? candidate->build_message
                   : result->has_run                             ? case_message(result)
                                                                 : "not run",
        .wall_us = result->wall_us,
    };
    if (result->explanation && result->verdict != VERDICT_AC) {
        view.input = tests->suite->cases[index].input;
        view.details = result->explanation->fields;
    }
    view.state = view.verdict == VERDICT_SKIP                                      ? TEST_SKIPPED
                 : view.verdict == VERDICT_JE                                      ? TEST_ERRED
                 : view.verdict == VERDICT_AC || tests->summary.is_as_it_should_be ? TEST_PASSED
                                                                                   : TEST_FAILED;
    return view;
}

void fields_add_plainly(struct buffer *out, const struct fields *fields)
{
    for (size_t index = 0; index < fields->count; index++) {
        const struct field *field = &fields->items[index];
        buffer_printf(out, "%s:%s", field->label, strchr(field->text, '\n') ? "\n  " : " ");
        buffer_add_replacing(out, bytes_of(field->text), "\n", "\n  ");
        buffer_add_char(out, '\n');
    }
}
