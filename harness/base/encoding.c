#include "harness/base/encoding.h"

#include "harness/base/text.h"

enum { BYTE_ORDER_MARK = 0xfeff, REPLACEMENT_CHARACTER = 0xfffd };

struct wide_form {
    size_t unit_size;
    bool big_endian;
};

static uint32_t unit_at(struct bytes text, size_t index, struct wide_form form)
{
    const unsigned char *bytes = (const unsigned char *)text.data + index * form.unit_size;
    uint32_t unit = 0;
    for (size_t i = 0; i < form.unit_size; i++)
        unit = unit << 8 | bytes[form.big_endian ? i : form.unit_size - 1 - i];
    return unit;
}

/* Without a mark, the text has to start with two ASCII characters. */
static bool is_in_form(struct bytes text, struct wide_form form)
{
    if (text.size < form.unit_size || text.size % form.unit_size)
        return false;
    uint32_t first = unit_at(text, 0, form);
    uint32_t second = text.size > form.unit_size ? unit_at(text, 1, form) : 0;
    return first == BYTE_ORDER_MARK || (first && first < 0x80 && second && second < 0x80);
}

static void add_narrowed(struct buffer *out, struct bytes text, struct wide_form form)
{
    size_t count = text.size / form.unit_size;
    for (size_t i = 0; i < count; i++) {
        uint32_t code = unit_at(text, i, form);
        if (code >> 10 == 0x36 && i + 1 < count && unit_at(text, i + 1, form) >> 10 == 0x37)
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(text, ++i, form) & 0x3ff));
        bool valid = code <= 0x10ffff && code >> 11 != 0x1b;
        text_add_utf8(out, valid ? code : REPLACEMENT_CHARACTER);
    }
}

void encoding_normalise(struct buffer *text)
{
    static const struct wide_form forms[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (is_in_form(buffer_bytes(text), forms[i])) {
            struct buffer narrow = {0};
            add_narrowed(&narrow, buffer_bytes(text), forms[i]);
            buffer_free(text);
            *text = narrow;
            break;
        }
    }
    size_t from = 0, kept = 0;
    while (bytes_start_with(bytes_after(buffer_bytes(text), from), "\xef\xbb\xbf"))
        from += 3;
    for (; from < text->size; from++) {
        char byte = text->data[from];
        if (byte != '\r')
            text->data[kept++] = byte;
        else if (text->data[from + 1 + (text->data[from + 1] == '\r')] != '\n')
            text->data[kept++] = '\n'; /* CR CR LF, from converting twice, is one line end too */
    }
    buffer_truncate(text, kept);
}
