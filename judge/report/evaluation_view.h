/* An evaluation as titled tables, which the text, Markdown and HTML formats each draw. */
#pragma once

#include "judge/report/terminal.h"
#include "judge/results/evaluation.h"

struct view_section {
    const char *title;
    struct table table;
    const char *note; /* under the table; or NULL */
};

struct evaluation_view {
    struct evaluation evaluation;
    const char *heading;
    struct view_section sections[8];
    size_t section_count;
};

/* A list of tasks is cut off after `most_tasks`. */
struct evaluation_view evaluation_view_of(const struct results *results, size_t most_tasks);
void evaluation_view_free(struct evaluation_view *view);

/* The parts of two formats that draw it. */
void text_print_evaluation(const struct report *report, struct evaluation_view *view);
void html_write_evaluation(const struct report *report);
