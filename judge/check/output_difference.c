#include "judge/check/output_difference.h"

#include "harness/base/text.h"
#include "judge/check/look_alike.h"
#include "judge/check/output_order.h"

enum { SHOWN_BEFORE = 30, SHOWN_LENGTH = 80, WINDOW_REACH = 1024 };

static const char *line_start(struct bytes text, const char *at)
{
    const char *previous = memrchr(text.data, '\n', (size_t)(at - text.data));
    return previous ? previous + 1 : text.data;
}

/* The line around `at`, in quotes so that every space shows. */
static void show_line(struct buffer *out, struct bytes text, const char *at, bool with_line_end)
{
    const char *start = line_start(text, at);
    struct bytes rest = bytes_after(text, (size_t)(start - text.data)), line = {0};
    if (!text_next_line(&rest, &line)) {
        buffer_add_text(out, text.size ? "the end of the output" : "no output");
        return;
    }
    line.size += with_line_end && line.data + line.size < text.data + text.size;
    size_t before = text_length((struct bytes){start, (size_t)(at - start)});
    if (before > SHOWN_LENGTH - SHOWN_BEFORE) {
        buffer_add_text(out, "...");
        line = bytes_after(line, text_prefix(line, before - SHOWN_BEFORE).size);
    }
    text_add_clipped(out, line, TEXT_QUOTED, SHOWN_LENGTH);
}

/* The word at `start`, or if it is long, the part around `at`. */
static void show_word(struct buffer *out, struct bytes text, const char *start, const char *at)
{
    struct bytes rest = bytes_after(text, (size_t)(start - text.data)), word;
    if (!text_next_word(&rest, &word)) {
        buffer_add_text(out, text.size ? "the end of the output" : "no output");
        return;
    }
    size_t before = text_length((struct bytes){start, (size_t)(at - start)});
    if (before >= SHOWN_BEFORE) {
        buffer_add_text(out, "...");
        word = bytes_after(word, text_prefix(word, before - SHOWN_BEFORE / 2).size);
    }
    text_add_clipped(out, word, TEXT_QUOTED, SHOWN_BEFORE);
}

static bool is_inside_character(struct bytes text, const char *at)
{
    return at > text.data && at < text.data + text.size && (*at & 0xc0) == 0x80 && (at[-1] & 0x80);
}

/* The part of a text around the difference. */
struct window {
    struct buffer text;
    const char *start;
    const char *at;
};

static void open_window(struct window *window, struct content content, uint64_t start, uint64_t at)
{
    uint64_t first = at - smaller(at, WINDOW_REACH);
    content_read(content, first, 2 * (size_t)WINDOW_REACH, &window->text);
    window->start =
        buffer_text(&window->text) + smaller(larger(start, first) - first, window->text.size);
    window->at = buffer_text(&window->text) + smaller(at - first, window->text.size);
}

struct position {
    size_t line;
    size_t column;
};

static struct position position_of(struct content content, uint64_t offset)
{
    SCOPED(cursor_free) struct cursor cursor = {.content = content};
    struct position position = {1, 1};
    for (int byte, before = 0; offset-- && (byte = cursor_peek(&cursor)) != CURSOR_END;
         cursor.at++, before = byte)
        if (byte == '\n')
            position = (struct position){position.line + 1, 1};
        else
            position.column += (byte & 0xc0) != 0x80 || before < 0x80;
    return position;
}

static struct bytes rest_of_line(struct bytes text, const char *at)
{
    struct bytes rest = bytes_after(text, (size_t)(at - text.data)), line = rest;
    text_next_line(&rest, &line);
    return line;
}

void output_difference_explain(struct judgement *judgement, const struct text_rules *rules,
                               struct content expected_whole, struct content got_whole,
                               struct output_difference difference)
{
    enum check check = rules->check;
    struct window due = {0}, given = {0};
    open_window(&due, expected_whole, difference.start.expected, difference.at.expected);
    open_window(&given, got_whole, difference.start.got, difference.at.got);
    struct bytes expected = buffer_bytes(&due.text), got = buffer_bytes(&given.text);
    for (; (is_inside_character(expected, due.at) || is_inside_character(got, given.at)) &&
           due.at > expected.data && given.at > got.data && due.at[-1] == given.at[-1];
         difference.at.got--)
        due.at--, given.at--;
    due.start = due.start < due.at ? due.start : due.at;
    given.start = given.start < given.at ? given.start : given.at;
    struct position position = position_of(got_whole, difference.at.got);
    bool shows_line_end = check == CHECK_EXACT || check == CHECK_SPACING;
    show_line(&judgement->expected, expected, due.at, shows_line_end);
    show_line(&judgement->got, got, given.at, shows_line_end);
    struct buffer *message = &judgement->message;
    if (check == CHECK_TOKENS) {
        buffer_printf(message, "line %zu: expected ", position.line);
        show_word(message, expected, due.start, due.at);
        buffer_add_text(message, ", got ");
        show_word(message, got, given.start, given.at);
    } else {
        buffer_printf(message, "line %zu, column %zu: expected %s, got %s", position.line,
                      position.column, buffer_text(&judgement->expected),
                      buffer_text(&judgement->got));
    }
    SCOPED_BUFFER(characters);
    const char *parts = output_reordered_parts(rules, expected_whole, got_whole);
    look_alike_describe(&characters, rest_of_line(expected, due.at), rest_of_line(got, given.at));
    if (parts)
        buffer_printf(message, "; only the order of the %s differs", parts);
    else if (characters.size)
        buffer_printf(message, "; %s", buffer_text(&characters));
    buffer_free(&due.text);
    buffer_free(&given.text);
}
