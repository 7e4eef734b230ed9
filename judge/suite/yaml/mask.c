#include "judge/suite/yaml/mask.h"

#include <ctype.h>

#include "harness/base/text.h"

/* The stand-ins are one block of the last plane. Those of its first 0xa0 stand for the characters
 * with these numbers, and the next for `far_codes`. */
enum { LAST_PLANE = 0x100000, BLOCK_SIZE = 256, BLOCK_COUNT = 255, FIRST_FAR = 0xa0 };
enum { ESCAPE_SIZE = 6 };

static const uint32_t far_codes[] = {0x2028, 0x2029, 0xfffe, 0xffff};

static bool read_hex(struct bytes text, size_t digits, uint32_t *number)
{
    char copy[9] = "";
    for (size_t i = 0; i < digits; i++) {
        if (i >= text.size || !isxdigit((unsigned char)text.data[i]))
            return false;
        copy[i] = text.data[i];
    }
    *number = (uint32_t)strtoul(copy, NULL, 16);
    return true;
}

/* `text` follows a backslash. */
static bool names_surrogate(struct bytes text, uint32_t *unit)
{
    return bytes_start_with(text, "u") && read_hex(bytes_after(text, 1), 4, unit) &&
           *unit >> 11 == 0x1b;
}

static bool is_escaped(struct bytes text, size_t at)
{
    size_t backslashes = 0;
    while (backslashes < at && text.data[at - backslashes - 1] == '\\')
        backslashes++;
    return backslashes % 2;
}

/* The "? " that starts a key. */
static bool is_key_indicator(struct bytes text, size_t at)
{
    if (at + 1 < text.size && !text_is_space(text.data[at + 1]))
        return false;
    while (at && text.data[at - 1] == ' ')
        at--;
    if (at && text.data[at - 1] && strchr("{[,", text.data[at - 1]))
        return true;
    while (at && (text.data[at - 1] == ' ' || text.data[at - 1] == '-'))
        at--;
    return at == 0 || text.data[at - 1] == '\n';
}

/* The position of its stand-in in the block; 0 if it needs none. */
static uint32_t stand_in_for(struct bytes text, size_t at, uint32_t code)
{
    uint32_t unit = 0;
    if (code == '?')
        return is_key_indicator(text, at) ? 0 : code;
    if (code == '\\')
        return names_surrogate(bytes_after(text, at + 1), &unit) && !is_escaped(text, at) ? code
                                                                                          : 0;
    for (uint32_t i = 0; i < COUNT_OF(far_codes); i++)
        if (code == far_codes[i])
            return FIRST_FAR + i;
    return code >= 0x7f && code < FIRST_FAR ? code : 0;
}

/* 0 if the text uses them all. */
static uint32_t unused_block(struct bytes text)
{
    bool is_used[BLOCK_COUNT] = {0};
    for (size_t at = 0; at < text.size; at++) {
        uint32_t code = 0;
        if (text.data[at] == '\xf4')
            text_decode(bytes_after(text, at), &code);
        else if (text.data[at] == '\\' && bytes_start_with(bytes_after(text, at), "\\U"))
            read_hex(bytes_after(text, at + 2), 8, &code);
        if (code >= LAST_PLANE && code < LAST_PLANE + BLOCK_COUNT * BLOCK_SIZE)
            is_used[(code - LAST_PLANE) / BLOCK_SIZE] = true;
    }
    for (uint32_t block = 0; block < BLOCK_COUNT; block++)
        if (!is_used[block])
            return LAST_PLANE + block * BLOCK_SIZE;
    return 0;
}

/* Older versions refuse "%YAML 1.2", and all read it as 1.1. Returns where its 2 is, or 0. */
static size_t find_version(struct bytes text)
{
    for (struct bytes rest = text, line, word; text_next_line(&rest, &line);) {
        if (bytes_start_with(line, "%YAML") && text_next_word(&line, &word) &&
            text_next_word(&line, &word))
            return bytes_are(word, "1.2") ? (size_t)(word.data - text.data) + 2 : 0;
        line = text_trim(line);
        if (line.size && line.data[0] != '#' && line.data[0] != '%')
            break;
    }
    return 0;
}

struct bytes mask_apply(struct mask *mask, struct bytes text)
{
    size_t version = find_version(text), copied = 0;
    if (version) {
        buffer_add(&mask->text, text.data, version);
        buffer_add_char(&mask->text, '1');
        copied = version + 1;
    }
    for (size_t at = copied; at < text.size; at++) {
        uint32_t code = (unsigned char)text.data[at];
        if (code < 0x7f && code != '?' && code != '\\')
            continue;
        size_t size = text_decode(bytes_after(text, at), &code);
        uint32_t position = size ? stand_in_for(text, at, code) : 0;
        if (!position)
            continue;
        if (!mask->first && !(mask->first = unused_block(text)))
            break;
        buffer_add(&mask->text, text.data + copied, at - copied);
        text_add_utf8(&mask->text, mask->first + position);
        copied = at + size;
    }
    if (!copied)
        return text;
    buffer_add_bytes(&mask->text, bytes_after(text, copied));
    return buffer_bytes(&mask->text);
}

/* Takes a stand-in off the front, and returns what it stands for; or 0. */
static uint32_t take_stand_in(const struct mask *mask, struct bytes *text)
{
    uint32_t code = 0;
    size_t size = text->size && text->data[0] == '\xf4' ? text_decode(*text, &code) : 0;
    if (!size || code < mask->first || code - mask->first >= FIRST_FAR + COUNT_OF(far_codes))
        return 0;
    *text = bytes_after(*text, size);
    code -= mask->first;
    return code < FIRST_FAR ? code : far_codes[code - FIRST_FAR];
}

/* Its first backslash has been taken. */
static bool take_pair(const struct mask *mask, struct bytes *text, uint32_t *code)
{
    uint32_t high = 0, low = 0;
    if (!names_surrogate(*text, &high) || high >= 0xdc00)
        return false;
    *text = bytes_after(*text, ESCAPE_SIZE - 1);
    if (take_stand_in(mask, text) != '\\' || !names_surrogate(*text, &low) || low < 0xdc00)
        return false;
    *text = bytes_after(*text, ESCAPE_SIZE - 1);
    *code = 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
    return true;
}

bool mask_remove(const struct mask *mask, struct buffer *out, struct bytes scalar, bool has_escapes)
{
    while (scalar.size) {
        uint32_t code = take_stand_in(mask, &scalar);
        if (code == '\\' && has_escapes && !take_pair(mask, &scalar, &code))
            return false;
        if (code) {
            text_add_utf8(out, code);
            continue;
        }
        const char *next = memchr(scalar.data + 1, '\xf4', scalar.size - 1);
        size_t size = next ? (size_t)(next - scalar.data) : scalar.size;
        buffer_add(out, scalar.data, size);
        scalar = bytes_after(scalar, size);
    }
    return true;
}
