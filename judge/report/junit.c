/* JUnit XML: a testsuite for each candidate. A solution's fault is a failure, and ours an error. */
#include "judge/report/report.h"
#include "judge/report/test_view.h"

enum { LONGEST_MESSAGE = 2000 };

struct tally {
    size_t tests;
    size_t by_state[TEST_STATE_COUNT];
    uint64_t wall_us;
};

/* The record holds no character that XML forbids. */
static void write_escaping(FILE *out, const char *text, const char *special)
{
    static const char *const entities[128] = {['&'] = "&amp;",  ['<'] = "&lt;",   ['>'] = "&gt;",
                                              ['"'] = "&quot;", ['\n'] = "&#10;", ['\t'] = "&#9;"};
    for (size_t plain; *text; text += plain + (text[plain] != '\0')) {
        plain = strcspn(text, special);
        fprintf(out, "%.*s%s", (int)plain, text, text[plain] ? entities[(int)text[plain]] : "");
    }
}

static void write_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    write_escaping(out, value, "&<>\"\n\t");
    fputc('"', out);
}

static void count_tests(struct tally *tally, const struct candidate_tests *tests)
{
    for (size_t i = 0; i < tests->count; i++) {
        struct test_view view = test_view_at(tests, i);
        tally->tests++;
        tally->by_state[view.state]++;
        tally->wall_us += view.wall_us;
    }
}

static void write_tally(FILE *out, const struct tally *tally)
{
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.6f\">\n",
            tally->tests, tally->by_state[TEST_FAILED], tally->by_state[TEST_ERRED],
            tally->by_state[TEST_SKIPPED], (double)tally->wall_us / 1e6);
}

static void write_test(FILE *out, const char *class_name, const struct test_view *view)
{
    static const char *const elements[] = {
        [TEST_FAILED] = "failure", [TEST_ERRED] = "error", [TEST_SKIPPED] = "skipped"};
    fputs("    <testcase", out);
    write_attribute(out, "classname", class_name);
    write_attribute(out, "name", view->name);
    fprintf(out, " time=\"%.6f\"%s>\n", (double)view->wall_us / 1e6,
            view->state == TEST_PASSED ? "/" : "");
    if (view->state == TEST_PASSED)
        return;
    /* Readers differ on whether they show the attribute or the body, so the reason is in both. */
    SCOPED_BUFFER(text);
    text_add_clipped(&text, bytes_of(view->message), TEXT_LINES, LONGEST_MESSAGE);
    fprintf(out, "      <%s", elements[view->state]);
    if (view->state != TEST_SKIPPED)
        write_attribute(out, "type", verdict_code(view->verdict));
    write_attribute(out, "message", buffer_text(&text));
    fputc('>', out);
    if (view->input.count || view->details.count)
        buffer_add_text(&text, "\n");
    fields_add_plainly(&text, &view->input);
    fields_add_plainly(&text, &view->details);
    write_escaping(out, buffer_text(&text), "&<>");
    fprintf(out, "</%s>\n    </testcase>\n", elements[view->state]);
}

static void write_candidate(FILE *out, const struct candidate_tests *tests)
{
    struct tally tally = {0};
    SCOPED_BUFFER(name);
    count_tests(&tally, tests);
    buffer_printf(&name, "%s: %s", tests->suite->name, tests->candidate->name);
    fputs("  <testsuite", out);
    write_attribute(out, "name", buffer_text(&name));
    write_attribute(out, "file", tests->candidate->path);
    write_tally(out, &tally);
    for (size_t i = 0; i < tests->count; i++)
        write_test(out, buffer_text(&name), (struct test_view[]){test_view_at(tests, i)});
    fputs("  </testsuite>\n", out);
}

void report_junit(const struct report *report)
{
    const struct results *results = report->results;
    struct tally total = {0};
    for (size_t i = 0; i < results->suite_count; i++)
        for (size_t j = 0; j < results->suites[i]->candidate_count; j++)
            count_tests(&total,
                        (struct candidate_tests[]){candidate_tests_of(results->suites[i], j)});
    const struct tally faults = {.tests = 1, .by_state[TEST_ERRED] = 1};
    total.tests += results->suite_faults != NULL;
    total.by_state[TEST_ERRED] += results->suite_faults != NULL;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"rookjudge\"",
          report->out);
    write_tally(report->out, &total);
    for (size_t i = 0; i < results->suite_count; i++)
        for (size_t j = 0; j < results->suites[i]->candidate_count; j++)
            write_candidate(report->out,
                            (struct candidate_tests[]){candidate_tests_of(results->suites[i], j)});
    if (results->suite_faults) {
        fputs("  <testsuite name=\"suites\"", report->out);
        write_tally(report->out, &faults);
        write_test(report->out, "suites",
                   &(struct test_view){"are sound", TEST_ERRED, VERDICT_JE,
                                       .message = results->suite_faults});
        fputs("  </testsuite>\n", report->out);
    }
    fputs("</testsuites>\n", report->out);
}
