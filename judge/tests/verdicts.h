/* Tables of cases, each with the verdict that is due. */
#pragma once

#include "judge/tests/support.h"

struct case_row {
    const char *yaml; /* inside the case's braces */
    const char *verdict;
    const char *words; /* in its message; or NULL */
};

/* Writes suite.yaml: the settings, and a case for each row. */
void write_rows(const char *settings, const struct case_row *rows, size_t count);

/* Grades on that suite, and returns the first candidate's results. */
json_t *expect_rows(const char *arguments, const struct case_row *rows, size_t count);
