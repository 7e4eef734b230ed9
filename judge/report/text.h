/* The parts of the text format that have files of their own. */
#pragma once

#include "judge/report/terminal.h"

/* The compiler's words, or the deciding case with its input. */
void text_print_failure(const struct report *report, const struct suite_result *suite,
                        const struct candidate_result *candidate, const struct summary *summary);

/* Of a suite record that holds one candidate of a stress run. */
void text_print_stress(const struct report *report, const struct suite_result *suite,
                       const struct summary *summary);
/* Of a comparison: in place of the usual rows. */
void text_print_timings(const struct report *report, const struct suite_result *suite);
/* Of a class: a cell of its table, and what follows the failures. */
void text_add_score(struct table *table, const struct summary *summary);
void text_print_class(const struct report *report, const struct suite_result *suite);
void text_print_notes(const struct report *report, const struct suite_result *suite);
void text_print_changes(const struct report *report, const struct changes *changes);
/* After verify: a row for each suite, if there are several. */
void text_print_contest(const struct report *report);
