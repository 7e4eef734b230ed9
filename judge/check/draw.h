/* Inputs and answers as a person wants to see them: a board as a board, long things cut short. */
#pragma once

#include "harness/base/content.h"
#include "judge/check/fields.h"
#include "judge/suite/kind.h"

enum { DRAW_LINE_LENGTH = 200, DRAW_MOST_LINES = 10, DRAW_MOST_COLUMNS = 100 };

void draw_value(struct buffer *out, const struct value *value, struct type type);

/* The first lines of a text, and how much more there is. */
void draw_text(struct buffer *out, struct bytes text);
void draw_content(struct buffer *out, struct content content);

/* Says how many of `what` were left out, if any were. */
void draw_more(struct buffer *out, size_t count, const char *what);

struct fields draw_input(struct arena *arena, const struct suite *suite,
                         const struct test_case *test);
