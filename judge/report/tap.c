/* The Test Anything Protocol, version 13, since prove refuses a stream that says 14. */
#include "judge/report/report.h"
#include "judge/report/test_view.h"

enum { LONGEST_VALUE = 1000 };

/* An unescaped # would start a directive, and "# SKIP" in a name would hide a failure. */
static void write_description(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '#' || *text == '\\')
            fputc('\\', out);
        fputc(*text, out);
    }
}

static void write_entry(FILE *out, const char *key, const char *text)
{
    SCOPED_BUFFER(quoted);
    text_add_visible(&quoted, text_prefix(bytes_of(text), LONGEST_VALUE), TEXT_QUOTED);
    fprintf(out, "  %s: %s\n", key, buffer_text(&quoted));
}

static void write_test(FILE *out, size_t number, const struct candidate_tests *tests,
                       const struct test_view *view)
{
    bool has_failed = view->state == TEST_FAILED || view->state == TEST_ERRED;
    SCOPED_BUFFER(text);
    buffer_printf(&text, "%s: %s: %s", tests->suite->name, tests->candidate->name, view->name);
    fprintf(out, "%s %zu - ", has_failed ? "not ok" : "ok", number);
    write_description(out, buffer_text(&text));
    if (view->state == TEST_SKIPPED) {
        fputs(" # SKIP ", out);
        write_description(out, view->message);
    }
    fputc('\n', out);
    if (!has_failed)
        return;
    fprintf(out, "  ---\n  verdict: %s\n", verdict_code(view->verdict));
    write_entry(out, "message", view->message);
    for (int is_details = 0; is_details < 2; is_details++) {
        buffer_truncate(&text, 0);
        fields_add_plainly(&text, is_details ? &view->details : &view->input);
        if (text.size)
            write_entry(out, is_details ? "details" : "input", buffer_text(&text));
    }
    fputs("  ...\n", out);
}

void report_tap(const struct report *report)
{
    const struct results *results = report->results;
    size_t total = results->suite_faults != NULL, number = 0;
    for (size_t i = 0; i < results->suite_count; i++)
        for (size_t j = 0; j < results->suites[i]->candidate_count; j++)
            total += candidate_tests_of(results->suites[i], j).count;
    fprintf(report->out, "TAP version 13\n1..%zu\n", total);
    for (size_t i = 0; i < results->suite_count; i++) {
        for (size_t j = 0; j < results->suites[i]->candidate_count; j++) {
            struct candidate_tests tests = candidate_tests_of(results->suites[i], j);
            for (size_t test = 0; test < tests.count; test++)
                write_test(report->out, ++number, &tests,
                           (struct test_view[]){test_view_at(&tests, test)});
        }
    }
    if (!results->suite_faults)
        return;
    fprintf(report->out, "not ok %zu - the suites are sound\n  ---\n", total);
    write_entry(report->out, "message", results->suite_faults);
    fputs("  ...\n", report->out);
}
