/* The html format: one page that carries its style, its script and the record. */
#include <nettle/base64.h>

#include "harness/base/digest.h"
#include "harness/base/embed.h"
#include "judge/report/audit_view.h"
#include "judge/report/evaluation_view.h"
#include "judge/report/html_record.h"
#include "judge/report/report.h"

EMBED(html_page, "judge/report/html/page.html")
EMBED(html_plain_page, "judge/report/html/plain.html")
EMBED(html_style, "judge/report/html/style.css")
EMBED(html_record_script, "judge/report/html/record.js")
EMBED(html_elements_script, "judge/report/html/elements.js")
EMBED(html_detail_script, "judge/report/html/detail.js")
EMBED(html_columns_script, "judge/report/html/columns.js")
EMBED(html_matrix_script, "judge/report/html/matrix.js")
EMBED(html_source_script, "judge/report/html/source.js")
EMBED(html_students_script, "judge/report/html/students.js")
EMBED(html_timings_script, "judge/report/html/timings.js")
EMBED(html_growth_script, "judge/report/html/growth.js")
EMBED(html_overview_script, "judge/report/html/overview.js")
EMBED(html_page_script, "judge/report/html/page.js")

/* They run as one module, which the last of them starts. */
static struct bytes (*const scripts[])(void) = {
    html_record_script, html_elements_script, html_detail_script,   html_columns_script,
    html_matrix_script, html_source_script,   html_students_script, html_timings_script,
    html_growth_script, html_overview_script, html_page_script,
};

static void write_bytes(FILE *out, struct bytes bytes)
{
    fwrite(bytes.data, 1, bytes.size, out);
}

/* The page's policy admits the one script and the one style sheet that have these hashes. */
static void write_hash(FILE *out, struct bytes content)
{
    uint8_t hash[SHA256_DIGEST_SIZE];
    char text[BASE64_ENCODE_RAW_LENGTH(SHA256_DIGEST_SIZE)];
    digest_of_bytes(content, hash);
    base64_encode_raw(text, sizeof hash, hash);
    fprintf(out, "sha256-%.*s", (int)sizeof text, text);
}

static void fill_slot(const struct report *report, struct bytes slot, struct bytes script)
{
    if (bytes_are(slot, "style"))
        write_bytes(report->out, html_style());
    else if (bytes_are(slot, "style-hash"))
        write_hash(report->out, html_style());
    else if (bytes_are(slot, "script"))
        write_bytes(report->out, script);
    else if (bytes_are(slot, "script-hash"))
        write_hash(report->out, script);
    else if (bytes_are(slot, "body"))
        (report->results->audit ? html_write_audit : html_write_evaluation)(report);
    else if (bytes_are(slot, "record"))
        html_record_write(report->out, report->results);
}

void report_html(const struct report *report)
{
    SCOPED_BUFFER(script);
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        buffer_add_bytes(&script, scripts[i]());
    const char *rest = (report->results->audit || results_are_evaluation(report->results)
                            ? html_plain_page()
                            : html_page())
                           .data,
               *open, *close;
    while ((open = strstr(rest, "{{")) && (close = strstr(open, "}}"))) {
        write_bytes(report->out, (struct bytes){rest, (size_t)(open - rest)});
        fill_slot(report, (struct bytes){open + 2, (size_t)(close - open - 2)},
                  buffer_bytes(&script));
        rest = close + 2;
    }
    fputs(rest, report->out);
}
