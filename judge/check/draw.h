/* Inputs and answers as a person wants to see them: a board as a board, long things cut short. */
#pragma once

#include "harness/base/content.h"
#include "judge/results/results.h"
#include "judge/suite/suite.h"

enum { DRAW_LINE_LENGTH = 200 };

void draw_value(struct buffer *out, const struct value *value, struct type type);

/* The first lines of a text, and how much more there is. */
void draw_text(struct buffer *out, struct bytes text);
void draw_content(struct buffer *out, struct content content);

/* Such as push(7). */
void draw_call(struct buffer *out, const struct suite *suite, const struct value *call);

struct fields draw_input(struct arena *arena, const struct suite *suite,
                         const struct test_case *test);
