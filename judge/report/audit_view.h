/* An audit in the three formats that have it. */
#pragma once

#include "judge/report/terminal.h"

/* Such as "a.c:7: < to <=". */
const char *audit_title_of(struct arena *arena, const struct survivor *survivor);

/* Over the survivors that are no holes, which are `count`. */
const char *audit_words_for_alike(struct arena *arena, const struct audit_result *audit,
                                  size_t count);

/* The figures, and what to do next: a sentence in each. */
struct words audit_summary(struct arena *arena, const struct results *results);

#define AUDIT_SPARE_CASES "Cases that catch nothing that the others do not"

void text_print_audit(const struct report *report);
void html_write_audit(const struct report *report);
void json_write_audit(FILE *out, const struct audit_result *audit);
