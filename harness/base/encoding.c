#include "harness/base/encoding.h"

#include <errno.h>
#include <iconv.h>

#include "harness/base/text.h"

/* One byte converts to at most this many, and no character is longer. */
enum { MOST_GROWTH = 4 };

static const struct wide_form {
    const char *name;
    size_t unit_size;
    bool is_big_endian;
} wide_forms[] = {
    {"UTF-32LE", 4, false}, {"UTF-32BE", 4, true}, {"UTF-16LE", 2, false}, {"UTF-16BE", 2, true}};

static const char *chosen;

static size_t unit_size_of(const char *encoding)
{
    for (size_t i = 0; i < COUNT_OF(wide_forms); i++)
        if (same_text(wide_forms[i].name, encoding))
            return wide_forms[i].unit_size;
    return 1;
}

/* Converts and consumes `text` until `room` bytes are written. False if any was not valid. */
static bool convert(struct buffer *out, struct bytes *text, const char *from, const char *to,
                    size_t room)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    char *start = buffer_reserve(out, room), *end = start;
    const struct bytes replacement = bytes_of(ENCODING_STRAY);
    bool is_valid = true;
    while (iconv(converter, (char **)&text->data, &text->size, &end, &room) == (size_t)-1 &&
           errno != E2BIG && room >= replacement.size) {
        end = mempcpy(end, replacement.data, replacement.size);
        room -= replacement.size;
        *text = bytes_after(*text, smaller(unit_size_of(from), text->size));
        is_valid = false;
    }
    /* Flushes: some converters hold a letter back in case an accent follows. */
    iconv(converter, NULL, NULL, &end, &room);
    iconv_close(converter);
    buffer_commit(out, (size_t)(end - start));
    return is_valid;
}

bool encoding_decode(struct buffer *out, struct bytes text, const char *encoding)
{
    return convert(out, &text, encoding, "UTF-8", MOST_GROWTH * text.size) && !text.size;
}

size_t encoding_span(struct bytes text, const char *encoding, size_t decoded_size)
{
    SCOPED_BUFFER(decoded);
    struct bytes rest = {text.data, smaller(text.size, MOST_GROWTH * (decoded_size + 1))};
    convert(&decoded, &rest, encoding, "UTF-8", decoded_size);
    return (size_t)(rest.data - text.data);
}

void encoding_encode(struct buffer *out, struct bytes text, const char *encoding)
{
    convert(out, &text, "UTF-8", encoding, MOST_GROWTH * text.size);
}

bool encoding_choose(const char *name)
{
    static const char ascii[] = "Az09 /.,;\"\r\n";
    SCOPED_BUFFER(decoded);
    /* To iconv, no name means the locale's encoding, and a slash starts options. */
    if (!*name || strchr(name, '/') || !encoding_decode(&decoded, bytes_of(ascii), name) ||
        !same_text(buffer_text(&decoded), ascii))
        return false;
    chosen = name;
    return true;
}

const char *encoding_chosen(void)
{
    return chosen;
}

/* The code unit at `index`, or 0 past the end. */
static uint32_t unit_at(struct bytes text, size_t index, const struct wide_form *form)
{
    size_t size = form->unit_size;
    uint32_t unit = 0;
    for (size_t i = 0; i < size && (index + 1) * size <= text.size; i++)
        unit =
            unit << 8 | (uint8_t)text.data[index * size + (form->is_big_endian ? i : size - 1 - i)];
    return unit;
}

const char *encoding_wide(struct bytes text)
{
    for (const struct wide_form *form = wide_forms; form < wide_forms + COUNT_OF(wide_forms);
         form++) {
        uint32_t first = unit_at(text, 0, form), second = unit_at(text, 1, form);
        if (text.size % form->unit_size == 0 &&
            (first == 0xfeff || (first && first < 0x80 && second && second < 0x80)))
            return form->name;
    }
    return NULL;
}

const char *encoding_of(struct bytes text)
{
    if (encoding_wide(text))
        return encoding_wide(text);
    if (bytes_start_with(text, ENCODING_MARK) || text_is_utf8(text))
        return "UTF-8";
    return chosen ? chosen : "WINDOWS-1252";
}

void encoding_mend_line_ends(struct buffer *text, char lone_return)
{
    size_t kept = 0;
    for (size_t from = 0; from < text->size; from++) {
        char byte = text->data[from];
        /* CR CR LF, from converting twice, is one line end too. */
        if (byte != '\r')
            text->data[kept++] = byte;
        else if (text->data[from + 1 + (text->data[from + 1] == '\r')] != '\n')
            text->data[kept++] = lone_return;
    }
    buffer_truncate(text, kept);
}

static void add_narrowed(struct buffer *out, struct bytes text)
{
    if (encoding_wide(text))
        encoding_decode(out, text, encoding_wide(text));
    else
        buffer_add_bytes(out, text);
}

void encoding_normalise(struct buffer *text)
{
    SCOPED_BUFFER(narrow);
    add_narrowed(&narrow, buffer_bytes(text));
    struct bytes rest = buffer_bytes(&narrow);
    while (bytes_start_with(rest, ENCODING_MARK))
        rest = bytes_after(rest, strlen(ENCODING_MARK));
    buffer_truncate(text, 0);
    buffer_add_bytes(text, rest);
    encoding_mend_line_ends(text, '\n');
}

static size_t offset_of_place(struct bytes text, struct place wanted)
{
    struct place place = {1, 1};
    size_t at = bytes_start_with(text, ENCODING_MARK) ? strlen(ENCODING_MARK) : 0;
    for (; at < text.size; at++) {
        char byte = text.data[at];
        bool continues = (byte & 0xc0) == 0x80;
        if (place.line == wanted.line && !continues &&
            (place.column == wanted.column || byte == '\r' || byte == '\n'))
            break;
        if (byte == '\n' || (byte == '\r' && !bytes_start_with(bytes_after(text, at), "\r\n")))
            place = (struct place){place.line + 1, 1};
        else
            place.column += !continues;
    }
    return at;
}

void encoding_insert(struct buffer *out, struct bytes saved, struct place place,
                     struct bytes inserted)
{
    SCOPED_BUFFER(narrow);
    SCOPED_BUFFER(changed);
    add_narrowed(&narrow, saved);
    const struct bytes text = buffer_bytes(&narrow);
    size_t offset = offset_of_place(text, place);
    size_t first_end = offset_of_place(text, (struct place){1, UINT32_MAX});
    size_t end_size = offset_of_place(text, (struct place){2, 1}) - first_end;
    SCOPED(release_memory) char *line_end = must_have(strndup(text.data + first_end, end_size));
    buffer_add(&changed, text.data, offset);
    buffer_add_replacing(&changed, inserted, "\n", end_size ? line_end : "\n");
    buffer_add_bytes(&changed, bytes_after(text, offset));
    if (encoding_wide(saved))
        encoding_encode(out, buffer_bytes(&changed), encoding_wide(saved));
    else
        buffer_add_bytes(out, buffer_bytes(&changed));
}
