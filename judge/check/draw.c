#include "judge/check/draw.h"

enum { MOST_ROWS = 32, MOST_GRID_COLUMNS = 16 };

void draw_more(struct buffer *out, size_t count, const char *what)
{
    if (count)
        buffer_printf(out, "\n... %zu more %s%s", count, what, text_plural(count));
}

static bool has_rows_of(const struct value *value, enum value_kind kind, size_t longest)
{
    bool has = value->kind == VALUE_LIST && value->count;
    for (size_t i = 0; has && i < value->count; i++)
        has = value->items[i].kind == kind && value->items[i].count &&
              value->items[i].count <= longest;
    return has;
}

static void draw_board(struct buffer *out, const struct value *board)
{
    for (size_t i = 0; i < smaller(board->count, MOST_ROWS); i++) {
        struct bytes row = value_bytes(&board->items[i]);
        if (i > 0)
            buffer_add_text(out, "\n");
        text_add_clipped(out, row, bytes_contain(row, " ") ? TEXT_QUOTED : TEXT_ONE_LINE,
                         DRAW_MOST_COLUMNS);
    }
    draw_more(out, board->count - smaller(board->count, MOST_ROWS), "row");
}

static void draw_grid(struct buffer *out, const struct value *grid)
{
    for (size_t i = 0; i < grid->count; i++) {
        buffer_add_text(out, i ? ",\n " : "[");
        value_print(out, &grid->items[i], DRAW_LINE_LENGTH);
    }
    buffer_add_char(out, ']');
}

void draw_value(struct buffer *out, const struct value *value, struct type type)
{
    if (type_is_board(type) && has_rows_of(value, VALUE_STRING, SIZE_MAX))
        draw_board(out, value);
    else if (type.depth == 2 && value->count <= DRAW_MOST_LINES &&
             has_rows_of(value, VALUE_LIST, MOST_GRID_COLUMNS) && value->items[0].count > 2)
        draw_grid(out, value);
    else
        value_print(out, value, DRAW_LINE_LENGTH);
}

void draw_content(struct buffer *out, struct content content)
{
    struct bytes text = content.head, line;
    for (size_t count = 0; count < DRAW_MOST_LINES && text_next_line(&text, &line); count++) {
        if (count > 0)
            buffer_add_text(out, "\n");
        text_add_clipped(out, line, TEXT_LINES, DRAW_LINE_LENGTH);
    }
    draw_more(out, text.size + (content.size - content.head.size), "byte");
}

void draw_text(struct buffer *out, struct bytes text)
{
    draw_content(out, content_of(text));
}

static void add_file(struct arena *arena, struct fields *fields, const char *label,
                     const char *path)
{
    SCOPED(spool_free) struct spool file = {0};
    SCOPED_BUFFER(text);
    if (!path)
        return;
    if (spool_peek(&file, path, false))
        draw_content(&text, spool_content(&file));
    fields_add(arena, fields, label, buffer_bytes(&text));
}

static void add_for_students(struct arena *arena, struct fields *fields,
                             const struct case_settings *settings)
{
    add_file(arena, fields, STUDENTS_INPUT_LABEL, settings->shown_input_path);
    add_file(arena, fields, STUDENTS_ANSWER_LABEL, settings->shown_answer_path);
    if (settings->hint)
        fields_add(arena, fields, STUDENTS_HINT_LABEL, bytes_of(settings->hint));
}

struct fields draw_input(struct arena *arena, const struct suite *suite,
                         const struct test_case *test)
{
    struct fields fields = {0};
    for (size_t i = 0; i < smaller(test->files.count, DRAW_MOST_LINES); i++) {
        SCOPED_BUFFER(content);
        draw_text(&content, test->files.items[i].content);
        fields_add(arena, &fields, arena_printf(arena, "file %s", test->files.items[i].name),
                   buffer_bytes(&content));
    }
    if (suite->kind->show_input)
        suite->kind->show_input(arena, &fields, suite, test);
    if (test->settings)
        add_for_students(arena, &fields, test->settings);
    if (test->hint)
        fields_add(arena, &fields, STUDENTS_HINT_LABEL, bytes_of(test->hint));
    return fields;
}
