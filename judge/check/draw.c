#include "judge/check/draw.h"

enum { MOST_LINES = 10, MOST_ROWS = 32, MOST_COLUMNS = 100, MOST_GRID_COLUMNS = 16 };

static void add_more(struct buffer *out, size_t count, const char *what)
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
        buffer_repeat(out, "\n", i > 0);
        text_add_clipped(out, row, bytes_contain(row, " ") ? TEXT_QUOTED : TEXT_ONE_LINE,
                         MOST_COLUMNS);
    }
    add_more(out, board->count - smaller(board->count, MOST_ROWS), "row");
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
    else if (type.depth == 2 && value->count <= MOST_LINES &&
             has_rows_of(value, VALUE_LIST, MOST_GRID_COLUMNS) && value->items[0].count > 2)
        draw_grid(out, value);
    else
        value_print(out, value, DRAW_LINE_LENGTH);
}

void draw_content(struct buffer *out, struct content content)
{
    struct bytes text = content.head, line;
    for (size_t count = 0; count < MOST_LINES && text_next_line(&text, &line); count++) {
        buffer_repeat(out, "\n", count > 0);
        text_add_clipped(out, line, TEXT_LINES, DRAW_LINE_LENGTH);
    }
    add_more(out, text.size + (content.size - content.head.size), "byte");
}

void draw_text(struct buffer *out, struct bytes text)
{
    draw_content(out, content_of(text));
}

void draw_call(struct buffer *out, const struct suite *suite, const struct value *call)
{
    SCOPED_ARENA(arena);
    buffer_printf(out, "%s(", suite_call_name(&arena, suite, (size_t)call->items[0].integer));
    for (size_t i = 1; i < call->count; i++) {
        buffer_repeat(out, ", ", i > 1);
        value_print(out, &call->items[i], DRAW_LINE_LENGTH / 4);
    }
    buffer_add_char(out, ')');
}

static void draw_calls(struct buffer *out, const struct suite *suite, const struct value *calls)
{
    size_t shown = 0, line_start = 0;
    for (size_t lines = 1; shown < calls->count && lines <= MOST_LINES; shown++) {
        bool wraps = out->size - line_start > MOST_COLUMNS * 2 / 3;
        buffer_repeat(out, wraps ? ",\n" : ", ", shown > 0);
        line_start = wraps ? out->size : line_start;
        lines += wraps;
        draw_call(out, suite, &calls->items[shown]);
    }
    add_more(out, calls->count - shown, "call");
}

static void draw_program_input(struct arena *arena, struct fields *fields,
                               const struct suite *suite, const struct test_case *test)
{
    SCOPED_BUFFER(text);
    for (size_t i = 0; i < test->arguments.count && text.size < DRAW_LINE_LENGTH; i++) {
        buffer_repeat(&text, " ", i > 0);
        text_add_clipped(&text, bytes_of(test->arguments.items[i]), TEXT_QUOTED, DRAW_LINE_LENGTH);
    }
    if (text.size)
        fields_add(arena, fields, "args", buffer_bytes(&text));
    buffer_truncate(&text, 0);
    SCOPED(spool_free) struct spool file = {0};
    struct content input = content_of(test->input);
    if (test->input_path && spool_peek(&file, test->input_path, suite->repairs_text))
        input = spool_content(&file);
    draw_content(&text, input);
    fields_add(arena, fields, "input", input.size ? buffer_bytes(&text) : bytes_of("(empty)"));
}

struct fields draw_input(struct arena *arena, const struct suite *suite,
                         const struct test_case *test)
{
    struct fields fields = {0};
    for (size_t i = 0; i < smaller(test->files.count, MOST_LINES); i++) {
        SCOPED_BUFFER(content);
        draw_text(&content, test->files.items[i].content);
        fields_add(arena, &fields, arena_printf(arena, "file %s", test->files.items[i].name),
                   buffer_bytes(&content));
    }
    if (suite->kind == SUITE_PROGRAM) {
        draw_program_input(arena, &fields, suite, test);
        return fields;
    }
    SCOPED_ARENA(values);
    SCOPED_BUFFER(text);
    struct value calls = value_decoded(&values, test->input);
    if (suite->kind == SUITE_DESIGN) {
        draw_calls(&text, suite, &calls);
        fields_add(arena, &fields, "calls", buffer_bytes(&text));
        return fields;
    }
    const struct function *function = suite_function_of(suite, calls.items);
    for (unsigned slot = 1; slot <= function->signature.argument_count; slot++) {
        buffer_truncate(&text, 0);
        draw_value(&text, call_argument(calls.items, function, slot),
                   function->signature.slots[slot].type);
        fields_add(arena, &fields, function->signature.slots[slot].name, buffer_bytes(&text));
    }
    return fields;
}
