#include "judge/tests/verdicts.h"

void write_rows(const char *settings, const struct case_row *rows, size_t count)
{
    SCOPED_BUFFER(suite);
    buffer_printf(&suite, "%s\ncases:\n", settings);
    for (size_t i = 0; i < count; i++)
        buffer_printf(&suite, "  - {%s}\n", rows[i].yaml);
    write_file("suite.yaml", buffer_text(&suite));
}

json_t *expect_rows(const char *arguments, const struct case_row *rows, size_t count)
{
    struct run run = shell("rookjudge grade suite.yaml %s --format json", arguments);
    cr_assert(run.json, "%s", run.err);
    json_t *candidate = candidate_named(run, NULL);
    for (size_t i = 0; i < count; i++) {
        json_t *result = case_at(candidate, i);
        cr_expect_str_eq(text_at(result, "verdict"), rows[i].verdict, "%s, on %s: %s: %s",
                         arguments, rows[i].yaml, text_at(result, "verdict"),
                         text_at(result, "message"));
        if (rows[i].words)
            expect_contains(text_at(result, "message"), rows[i].words);
    }
    return candidate;
}
