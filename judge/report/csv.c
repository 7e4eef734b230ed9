/* A row for each candidate, as RFC 4180 has it. */
#include <inttypes.h>

#include "judge/report/report.h"
#include "judge/results/marks.h"

enum { LONGEST_CELL = 500 };

static bool starts_formula(const char *text)
{
    static const char *const starts[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \t\"");
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (bytes_start_with(bytes_of(text), starts[i]))
            return true;
    return false;
}

/* An apostrophe keeps a spreadsheet from taking text for a formula. One that splits at semicolons
 * starts a cell after each, even inside our quotes. */
static void write_text(FILE *out, const char *text)
{
    SCOPED_BUFFER(line);
    text_add_clipped(&line, bytes_of(text), TEXT_ONE_LINE, LONGEST_CELL);
    text = buffer_text(&line);
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
    fputs(quote, out);
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at))
            fputc('\'', out);
        if (*at == '"')
            fputc('"', out);
        fputc(*at, out);
    }
    fputs(quote, out);
}

static void write_row(FILE *out, const struct suite_result *suite,
                      const struct candidate_result *candidate)
{
    struct summary summary = summary_of(suite, candidate);
    bool has_failed_case = summary.deciding_case < suite->case_count;
    write_text(out, candidate->name);
    fprintf(out, ",%s,", verdict_code(summary.verdict));
    int digits = scoring_digits(summary.score, summary.max_score, 10);
    if (summary.has_score)
        fprintf(out, "%.*g", digits, summary.score);
    fprintf(out, ",%.*g,%zu,%zu,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",", digits, summary.max_score,
            summary.passed, summary.judged, summary.slowest_cpu_us, summary.total_cpu_us,
            summary.peak_memory_kib);
    write_text(out, has_failed_case ? suite->cases[summary.deciding_case].name : "");
    fputc(',', out);
    write_text(out, has_failed_case ? case_message(&candidate->cases[summary.deciding_case])
                                    : candidate->build_message);
    fputc(',', out);
    write_text(out, suite->name);
    fprintf(out, ",%s",
            candidate->expected == VERDICT_SKIP ? "" : verdict_code(candidate->expected));
    const struct timing *timing = candidate->timing;
    if (timing)
        fprintf(out, ",%u,%.3f,%.3f,%.3f,%.3f,", timing->rank, timing->time.ns, timing->time.low_ns,
                timing->time.high_ns, timing->ratio);
    else
        fputs(",,,,,,", out);
    write_text(out, candidate->student_id ? candidate->student_id : "");
    fprintf(out, ",%s\r\n", marks_late_days(candidate) > 0 ? "yes" : suite->is_class ? "no" : "");
}

void report_csv(const struct report *report)
{
    const struct results *results = report->results;
    if (report->gradebook.size) {
        fwrite(report->gradebook.data, 1, report->gradebook.size, report->out);
        return;
    }
    fputs("name,verdict,score,max_score,passed,cases,slowest_cpu_us,total_cpu_us,memory_kib,first_"
          "failure,message,suite,expected_verdict,rank,ns,low_ns,high_ns,ratio,id,late\r\n",
          report->out);
    for (size_t i = 0; i < results->suite_count; i++)
        for (size_t j = 0; j < results->suites[i]->candidate_count; j++)
            write_row(report->out, results->suites[i], &results->suites[i]->candidates[j]);
}
