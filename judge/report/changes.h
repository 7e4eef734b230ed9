/* Changes since a baseline, in words that the text and markdown formats share. */
#pragma once

#include "judge/results/results.h"

enum { MOST_CHANGES_SHOWN = 100 };

const char *changes_conclusion(const struct changes *changes);

/* Adds a line for each change of this kind, and returns how many there are. */
size_t changes_list(struct buffer *out, const struct changes *changes, enum change_kind kind);

/* A line for each student whose score changed. */
void changes_list_scores(struct buffer *out, const struct changes *changes);
