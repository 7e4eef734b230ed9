/* The formats that results can be written in. */
#pragma once

#include <stdio.h>

#include "judge/results/summary.h"

struct report {
    FILE *out;
    const struct results *results;
    bool colour;
    size_t width;           /* of the terminal; 0 for a file */
    struct bytes gradebook; /* filled in, if there is one: csv is then that */
};

struct report_format {
    const char *name;
    const char *extension; /* NULL if it has none of its own */
    void (*write)(const struct report *report);
};

/* Ends with a format that has no name. */
extern const struct report_format report_formats[];

void report_text(const struct report *report);
void report_json(const struct report *report);
void report_junit(const struct report *report);
void report_tap(const struct report *report);
void report_csv(const struct report *report);
void report_markdown(const struct report *report);
void report_html(const struct report *report);
void report_gradescope(const struct report *report);
void report_stored(const struct report *report);
