#include "judge/check/look_alike.h"

#include <utf8proc.h>

#include "harness/base/text.h"

enum { MOST_MARKS = 4 };

static bool starts_with_mark(struct bytes text)
{
    uint32_t code = 0;
    return text.size && text_decode(text, &code) &&
           utf8proc_category((utf8proc_int32_t)code) == UTF8PROC_CATEGORY_MN;
}

/* With the accents that follow it, since they are one character to the eye. */
static void add_character(struct buffer *out, struct bytes text)
{
    for (size_t i = 0; i == 0 || (i <= MOST_MARKS && starts_with_mark(text)); i++) {
        uint32_t code = 0;
        size_t size = text_decode(text, &code);
        if (size)
            buffer_printf(out, "%sU+%04X", i ? " " : "", code);
        else
            buffer_printf(out, "the byte 0x%02X", (unsigned char)text.data[0]);
        text = bytes_after(text, larger(size, 1));
    }
}

static bool starts_beyond_ascii(struct bytes text)
{
    return text.size && (text.data[0] & 0x80);
}

void look_alike_describe(struct buffer *out, struct bytes expected, struct bytes got)
{
    for (struct bytes first;
         (first = text_prefix(expected, 1)).size && bytes_equal(first, text_prefix(got, 1));) {
        expected = bytes_after(expected, first.size);
        got = bytes_after(got, first.size);
    }
    if (!starts_beyond_ascii(expected) && !starts_beyond_ascii(got))
        return;
    add_character(out, got.size ? got : expected);
    buffer_add_text(out, !got.size        ? " is missing"
                         : !expected.size ? " is extra"
                                          : " in place of ");
    if (got.size && expected.size)
        add_character(out, expected);
}
