#include "harness/base/error.h"

#include <errno.h>

#include "harness/base/text.h"

static void begin_report(struct error *error, enum error_kind kind)
{
    if (error->count++)
        buffer_add_char(&error->text, '\n');
    if (kind > error->kind)
        error->kind = kind;
}

#define DEFINE_REPORTER(name, kind, with_errno)                   \
    bool name(struct error *error, const char *format, ...)       \
    {                                                             \
        int cause = errno;                                        \
        begin_report(error, kind);                                \
        BUFFER_ADD_FORMATTED(&error->text, format);               \
        if (with_errno)                                           \
            buffer_printf(&error->text, ": %s", strerror(cause)); \
        return false;                                             \
    }

DEFINE_REPORTER(error_input, ERROR_INPUT, false)
DEFINE_REPORTER(error_machine, ERROR_MACHINE, false)
DEFINE_REPORTER(error_input_errno, ERROR_INPUT, true)
DEFINE_REPORTER(error_machine_errno, ERROR_MACHINE, true)

struct place place_after(struct place place, struct bytes text)
{
    for (size_t i = 0; i < text.size; i++)
        place = text.data[i] == '\n'
                    ? (struct place){place.line + 1, 1}
                    : (struct place){place.line, place.column + ((text.data[i] & 0xc0) != 0x80)};
    return place;
}

/* A long line is cut to the part around the column. */
static void add_excerpt(struct buffer *out, struct bytes line, struct place place)
{
    enum { SHOWN_BEFORE = 60, SHOWN_AFTER = 40 };
    size_t before = place.column ? place.column - 1 : 0;
    SCOPED_BUFFER(shown);
    if (before > SHOWN_BEFORE) {
        line = bytes_after(line, text_prefix(line, before - SHOWN_BEFORE).size);
        before = SHOWN_BEFORE;
        buffer_add_text(&shown, "...");
    }
    struct bytes head = text_prefix(line, before);
    struct bytes tail = text_prefix(bytes_after(line, head.size), SHOWN_AFTER);
    text_add_visible(&shown, head, TEXT_ONE_LINE);
    size_t indent = text_width(buffer_bytes(&shown));
    text_add_visible(&shown, tail, TEXT_ONE_LINE);
    buffer_printf(out, "\n%5u | %s%s\n      | %*s^", place.line, buffer_text(&shown),
                  head.size + tail.size < line.size ? "..." : "", (int)indent, "");
}

bool error_at(struct error *error, const char *path, struct bytes text, struct place place,
              const char *cause)
{
    error_input(error, "%s:%u:%u: ", path, place.line, place.column);
    if (error->count == 1)
        error->cause_start = error->text.size;
    buffer_add_text(&error->text, cause);
    struct bytes line = {0};
    for (uint32_t number = 0; number < place.line; number++)
        if (!text_next_line(&text, &line))
            return false;
    add_excerpt(&error->text, line, place);
    return false;
}

bool error_move(struct error *error, struct error *from)
{
    if (from->count) {
        if (error->count == 0)
            error->cause_start = from->cause_start;
        begin_report(error, from->kind);
        buffer_add_bytes(&error->text, buffer_bytes(&from->text));
    }
    error_free(from);
    return false;
}

const char *error_text(const struct error *error)
{
    return buffer_text(&error->text);
}

void error_free(struct error *error)
{
    buffer_free(&error->text);
    *error = (struct error){0};
}
