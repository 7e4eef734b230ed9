#include "judge/report/report.h"

#include "judge/results/store.h"

void report_stored(const struct report *report)
{
    store_all(report->out, report->results);
}

const struct report_format report_formats[] = {
    {"text", ".txt", report_text},      {"json", ".json", report_json},
    {"junit", ".xml", report_junit},    {"tap", ".tap", report_tap},
    {"csv", ".csv", report_csv},        {"markdown", ".md", report_markdown},
    {"html", ".html", report_html},     {"gradescope", NULL, report_gradescope},
    {"jsonl", ".jsonl", report_stored}, {0},
};
