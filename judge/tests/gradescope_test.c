/* The gradescope format. */
#include "judge/tests/class_record.h"

SUITE_IN_FOLDER(gradescope);

/* Case 1 stands alone, 2 and 3 are all or nothing, and 4 is hidden. */
static json_t *results_for(const char *verdicts)
{
    static struct group_info groups[] = {{"pair", true}};
    static json_t *results;
    struct suite_result *suite = class_record();
    suite->groups = groups;
    suite->group_count = 1;
    suite->cases[1].group = suite->cases[2].group = 1;
    suite->cases[3].is_hidden = true;
    class_add(suite, "Ada", NULL, verdicts);
    json_decref(results);
    results = json_loads(class_rendered(suite, report_gradescope), 0, NULL);
    cr_assert_not_null(results);
    return results;
}

static json_t *test_at(json_t *results, size_t index)
{
    return json_array_get(json_object_get(results, "tests"), index);
}

static double total_of(json_t *results, const char *key)
{
    double total = 0;
    for (size_t i = 0; test_at(results, i); i++)
        total += json_number_value(json_object_get(test_at(results, i), key));
    return total;
}

Test(gradescope, the_tests_add_up_to_the_score)
{
    static const struct {
        const char *verdicts;
        double score;
    } runs[] = {{"AAAA", 4}, {"AAWA", 2}, {"WAAW", 2}, {"C", 0}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        json_t *results = results_for(runs[i].verdicts);
        cr_expect_eq(number_at(results, "score"), runs[i].score);
        cr_expect_eq(total_of(results, "score"), runs[i].score);
        cr_expect_eq(total_of(results, "max_score"), 4);
    }
}

Test(gradescope, each_test_has_its_visibility_and_its_reason)
{
    json_t *results = results_for("AAWW");
    cr_expect_str_eq(text_at(test_at(results, 3), "name"), "pair: case 3");
    cr_expect_str_eq(text_at(test_at(results, 3), "visibility"), "visible");
    cr_expect_str_eq(text_at(test_at(results, 3), "status"), "failed");
    expect_contains(text_at(test_at(results, 3), "output"), "expected 2, got 3");
    cr_expect_str_eq(text_at(test_at(results, 4), "visibility"), "hidden");
    cr_expect_str_empty(text_at(results, "output"));
    expect_contains(text_at(results_for("C"), "output"), "main.c:1: error: no");
}

Test(gradescope, a_fault_of_the_grader_gives_no_score_at_any_level)
{
    json_t *results = results_for("AAAJ");
    expect_lacks(read_file("rendered"), "\"score\"");
    expect_contains(text_at(results, "output"), "tell the course staff");
    cr_expect_str_eq(text_at(test_at(results, 0), "visibility"), "hidden");
}
