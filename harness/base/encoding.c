#include "harness/base/encoding.h"

#include "harness/base/text.h"

enum { BYTE_ORDER_MARK = 0xfeff, REPLACEMENT_CHARACTER = 0xfffd };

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

size_t encoding_decode_wide(struct bytes text, struct wide_form form, uint32_t *code)
{
    *code = unit_at(text, 0, form);
    bool is_pair =
        *code >> 10 == 0x36 && text.size > form.unit_size && unit_at(text, 1, form) >> 10 == 0x37;
    if (is_pair)
        *code = 0x10000 + ((*code & 0x3ff) << 10 | (unit_at(text, 1, form) & 0x3ff));
    if (*code > 0x10ffff || *code >> 11 == 0x1b)
        *code = REPLACEMENT_CHARACTER;
    return is_pair ? 2 * form.unit_size : form.unit_size;
}

static void add_narrowed(struct buffer *out, struct bytes text, struct wide_form form)
{
    for (uint32_t code; text.size; text_add_utf8(out, code))
        text = bytes_after(text, encoding_decode_wide(text, form, &code));
}

struct wide_form encoding_form_of(struct bytes text)
{
    static const struct wide_form forms[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (is_in_form(text, forms[i]))
            return forms[i];
    return (struct wide_form){1, false};
}

void encoding_normalise(struct buffer *text)
{
    struct wide_form form = encoding_form_of(buffer_bytes(text));
    if (form.unit_size > 1) {
        struct buffer narrow = {0};
        add_narrowed(&narrow, buffer_bytes(text), form);
        buffer_free(text);
        *text = narrow;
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

static void add_unit(struct buffer *out, uint32_t unit, struct wide_form form)
{
    for (size_t i = 0; i < form.unit_size; i++)
        buffer_add_char(out, (char)(unit >> 8 * (form.big_endian ? form.unit_size - 1 - i : i)));
}

void encoding_add(struct buffer *out, uint32_t code, struct wide_form form)
{
    if (form.unit_size == 1) {
        text_add_utf8(out, code);
    } else if (form.unit_size == 2 && code >= 0x10000) {
        add_unit(out, 0xd800 + ((code - 0x10000) >> 10), form);
        add_unit(out, 0xdc00 + (code & 0x3ff), form);
    } else {
        add_unit(out, code, form);
    }
}

static size_t index_of_place(struct bytes saved, struct wide_form form, struct place wanted)
{
    struct place place = {1, 1};
    size_t count = saved.size / form.unit_size;
    size_t index = bytes_start_with(saved, "\xef\xbb\xbf")
                       ? 3
                       : count && unit_at(saved, 0, form) == BYTE_ORDER_MARK;
    for (; index < count; index++) {
        uint32_t unit = unit_at(saved, index, form);
        bool continues = form.unit_size == 1 ? (unit & 0xc0) == 0x80 : unit >> 10 == 0x37;
        if (place.line == wanted.line && !continues &&
            (place.column == wanted.column || unit == '\r' || unit == '\n'))
            break;
        if (unit == '\n' ||
            (unit == '\r' && (index + 1 == count || unit_at(saved, index + 1, form) != '\n')))
            place = (struct place){place.line + 1, 1};
        else
            place.column += !continues;
    }
    return index;
}

void encoding_insert(struct buffer *out, struct bytes saved, struct place place,
                     struct bytes inserted)
{
    struct wide_form form = encoding_form_of(saved);
    size_t offset = index_of_place(saved, form, place) * form.unit_size;
    size_t first_end = index_of_place(saved, form, (struct place){1, UINT32_MAX}) * form.unit_size;
    size_t second_start = index_of_place(saved, form, (struct place){2, 1}) * form.unit_size;
    buffer_add(out, saved.data, offset);
    uint32_t code = 0;
    for (size_t size; (size = text_decode(inserted, &code));
         inserted = bytes_after(inserted, size)) {
        if (code == '\n' && second_start > first_end)
            buffer_add(out, saved.data + first_end, second_start - first_end);
        else
            encoding_add(out, code, form);
    }
    buffer_add_bytes(out, bytes_after(saved, offset));
}
