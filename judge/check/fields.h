/* Labelled text about a case, safe to show. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/text.h"

/* One thing to show about a case, such as an argument or what was printed. */
struct field {
    const char *label;
    const char *text;
};

struct fields {
    struct field *items;
    size_t count;
};

/* Where students are shown something else than the staff are. No parameter can have such a name. */
#define STUDENTS_MESSAGE_LABEL "students see"
#define STUDENTS_INPUT_LABEL "shown input"
#define STUDENTS_ANSWER_LABEL "shown answer"
#define STUDENTS_HINT_LABEL "the hint"

/* A copy by text_add_visible. */
const char *visible_text(struct arena *arena, struct bytes text, enum text_style style);

/* The same on one line. NULL stays NULL. */
const char *visible_line(struct arena *arena, const char *text);
void fields_add(struct arena *arena, struct fields *fields, const char *label, struct bytes text);

/* The text under a label; or NULL. */
const char *fields_find(const struct fields *fields, const char *label);
