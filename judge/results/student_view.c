#include "judge/results/student_view.h"

/* The field gets this text, or with NULL is left out. */
static void replace(struct arena *arena, struct fields *fields, const char *label, const char *text)
{
    struct fields kept = {arena_allocate(arena, fields->count, sizeof *kept.items), 0};
    for (size_t i = 0; i < fields->count; i++) {
        struct field field = fields->items[i];
        field.text = same_text(field.label, label) ? text : field.text;
        if (field.text)
            kept.items[kept.count++] = field;
    }
    *fields = kept;
}

static const char *take(struct arena *arena, struct fields *fields, const char *label)
{
    const char *text = fields_find(fields, label);
    if (text)
        replace(arena, fields, label, NULL);
    return text;
}

struct student_view student_view_of(struct arena *arena, const struct case_info *info,
                                    const struct case_result *result)
{
    struct student_view view = {result->explanation->message, info->input,
                                .details = result->explanation->fields};
    const char *input = take(arena, &view.input, STUDENTS_INPUT_LABEL),
               *answer = take(arena, &view.input, STUDENTS_ANSWER_LABEL),
               *message = take(arena, &view.details, STUDENTS_MESSAGE_LABEL);
    view.hint = take(arena, &view.input, STUDENTS_HINT_LABEL);
    if (input)
        replace(arena, &view.input, "input", input);
    if (answer && take(arena, &view.details, "expected"))
        view.message = "the output is not what was expected"; /* our own quotes the real answer */
    if (answer)
        fields_add(arena, &view.input, "expected", bytes_of(answer));
    if (message) {
        view.message = message;
        take(arena, &view.details, REMARKS_LABEL);
    }
    if (result->verdict == VERDICT_AC)
        return (struct student_view){.message = view.message};
    return view;
}
