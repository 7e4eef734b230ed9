#include "harness/base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <strings.h>

struct code_range {
    uint32_t first, last;
};

static const struct code_range invisible[] = {
    {0x00, 0x1f},     {0x7f, 0x9f},     {0xad, 0xad},     {0x61c, 0x61c},
    {0x200b, 0x200b}, {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2060, 0x206f},
    {0xfeff, 0xfeff}, {0xfff9, 0xfffb}, {0xfffe, 0xffff}, {0xe0000, 0xe007f},
};

static const struct code_range odd_spaces[] = {
    {0xa0, 0xa0}, {0x2000, 0x200d}, {0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000},
};

/* wcwidth would depend on the user's locale being installed. */
static const struct code_range zero_width[] = {
    {0x300, 0x36f},   {0x483, 0x489},   {0x591, 0x5bd},   {0x64b, 0x65f},   {0x1ab0, 0x1aff},
    {0x1dc0, 0x1dff}, {0x200c, 0x200d}, {0x20d0, 0x20ff}, {0x3099, 0x309a}, {0xfe00, 0xfe0f},
};

static const struct code_range double_width[] = {
    {0x1100, 0x115f},   {0x2e80, 0x303e},   {0x3041, 0xa4cf},   {0xac00, 0xd7a3},
    {0xf900, 0xfaff},   {0xfe30, 0xfe6f},   {0xff00, 0xff60},   {0xffe0, 0xffe6},
    {0x1f300, 0x1f64f}, {0x1f680, 0x1f6ff}, {0x1f900, 0x1faff}, {0x20000, 0x3fffd},
};

static bool in_ranges(uint32_t code, const struct code_range *ranges, size_t count)
{
    for (size_t i = 0; i < count && code >= ranges[i].first; i++)
        if (code <= ranges[i].last)
            return true;
    return false;
}

#define IS_IN(code, ranges) in_ranges(code, ranges, COUNT_OF(ranges))

size_t text_decode(struct bytes text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text.size == 0)
        return 0;
    const unsigned char *bytes = (const unsigned char *)text.data;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || size > text.size)
        return 0;
    uint32_t decoded = bytes[0] & (0xffU >> (size + 1));
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        decoded = decoded << 6 | (bytes[i] & 0x3fU);
    }
    if (decoded < least[size] || decoded > 0x10ffff || (decoded >= 0xd800 && decoded <= 0xdfff))
        return 0;
    *code = decoded;
    return size;
}

void text_add_utf8(struct buffer *out, uint32_t code)
{
    static const unsigned leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    buffer_add_char(out, (char)(leads[trailing] | code >> 6 * trailing));
    while (trailing--)
        buffer_add_char(out, (char)(0x80 | (code >> 6 * trailing & 0x3f)));
}

/* Takes one character, or one stray byte, off `text`, which is not empty. */
static uint32_t take_character(struct bytes *text)
{
    uint32_t code = 0;
    *text = bytes_after(*text, larger(text_decode(*text, &code), 1));
    return code;
}

struct bytes text_prefix(struct bytes text, size_t count)
{
    struct bytes rest = text;
    for (; count && rest.size; count--)
        take_character(&rest);
    return (struct bytes){text.data, text.size - rest.size};
}

size_t text_length(struct bytes text)
{
    size_t length = 0;
    for (; text.size; length++)
        take_character(&text);
    return length;
}

size_t text_width(struct bytes text)
{
    size_t width = 0;
    while (text.size) {
        uint32_t code = take_character(&text);
        width += IS_IN(code, zero_width) ? 0 : IS_IN(code, double_width) ? 2 : 1;
    }
    return width;
}

static void add_character(struct buffer *out, uint32_t code, enum text_style style)
{
    bool quoted = style == TEXT_QUOTED;
    bool kept_layout = style == TEXT_LINES && (code == '\n' || code == '\t');
    if (quoted && (code == '"' || code == '\\'))
        buffer_printf(out, "\\%c", (char)code);
    else if (kept_layout || !(IS_IN(code, invisible) || (quoted && IS_IN(code, odd_spaces))))
        text_add_utf8(out, code);
    else if (code == '\n' || code == '\t' || code == '\r')
        buffer_add_text(out, code == '\n' ? "\\n" : code == '\t' ? "\\t" : "\\r");
    else
        buffer_printf(out, code < 0x80 ? "\\x%02x" : code < 0x10000 ? "\\u%04x" : "\\U%08x", code);
}

void text_add_visible(struct buffer *out, struct bytes text, enum text_style style)
{
    if (style == TEXT_QUOTED)
        buffer_add_text(out, "\"");
    while (text.size) {
        uint32_t code = 0;
        size_t size = text_decode(text, &code);
        if (size)
            add_character(out, code, style);
        else
            buffer_printf(out, "\\x%02x", code);
        text = bytes_after(text, larger(size, 1));
    }
    if (style == TEXT_QUOTED)
        buffer_add_text(out, "\"");
}

void text_add_clipped(struct buffer *out, struct bytes text, enum text_style style, size_t count)
{
    struct bytes shown = text_prefix(text, count);
    text_add_visible(out, shown, style);
    if (shown.size < text.size)
        buffer_add_text(out, "...");
}

bool text_next_line(struct bytes *rest, struct bytes *line)
{
    if (rest->size == 0)
        return false;
    const char *end = memchr(rest->data, '\n', rest->size);
    *line = (struct bytes){rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = bytes_after(*rest, line->size + (end != NULL));
    return true;
}

bool text_has_word(struct bytes text, const char *word)
{
    for (struct bytes each; text_next_word(&text, &each);)
        if (bytes_are(each, word))
            return true;
    return false;
}

bool text_is_one_of(struct bytes word, const char *choices)
{
    for (struct bytes rest = bytes_of(choices), each; text_next_word(&rest, &each);)
        if (each.size == word.size && strncasecmp(each.data, word.data, word.size) == 0)
            return true;
    return false;
}

static bool is_in_name(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

bool text_matches_any(const char *text, const char *patterns)
{
    for (struct bytes rest = bytes_of(patterns), word; text_next_word(&rest, &word);) {
        char pattern[64];
        snprintf(pattern, sizeof pattern, "%.*s", (int)word.size, word.data);
        if (fnmatch(pattern, text, 0) == 0)
            return true;
    }
    return false;
}

bool text_has_name(struct bytes text, const char *name)
{
    size_t size = strlen(name);
    for (size_t at = 0; at + size <= text.size; at++)
        if (memcmp(text.data + at, name, size) == 0 &&
            (at == 0 || !is_in_name(text.data[at - 1])) &&
            (at + size == text.size || !is_in_name(text.data[at + size])))
            return true;
    return false;
}

size_t text_count(struct bytes text, char byte)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == byte;
    return count;
}

int text_compare_naturally(const char *a, const char *b)
{
    const char *first = a, *second = b;
    while (*a || *b) {
        size_t sizes[] = {1, 1};
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            sizes[0] = strspn(a, "0123456789");
            sizes[1] = strspn(b, "0123456789");
        }
        int order = sizes[0] == sizes[1] ? strncmp(a, b, sizes[0]) : sizes[0] < sizes[1] ? -1 : 1;
        if (order)
            return order;
        a += sizes[0];
        b += sizes[1];
    }
    return strcmp(first, second);
}

static struct bytes trim_start(struct bytes text)
{
    size_t spaces = 0;
    while (spaces < text.size && text_is_space(text.data[spaces]))
        spaces++;
    return bytes_after(text, spaces);
}

bool text_next_word(struct bytes *rest, struct bytes *word)
{
    *rest = trim_start(*rest);
    *word = (struct bytes){rest->data, 0};
    while (word->size < rest->size && !text_is_space(rest->data[word->size]))
        word->size++;
    *rest = bytes_after(*rest, word->size);
    return word->size > 0;
}

struct bytes text_trim_end(struct bytes text)
{
    while (text.size && text_is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

struct bytes text_trim(struct bytes text)
{
    return text_trim_end(trim_start(text));
}

bool text_ends_with(const char *text, const char *ending)
{
    size_t size = strlen(text), ending_size = strlen(ending);
    return size >= ending_size && same_text(text + size - ending_size, ending);
}

const char *text_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

enum { LONGEST_SUGGESTION = 63 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours; letter case is free. */
static size_t edit_distance(struct bytes a, struct bytes b)
{
    uint8_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1] = {0};
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            size_t best = larger(i, j);
            if (i && j) {
                best = cost[i - 1][j - 1] + !same_letter(a.data[i - 1], b.data[j - 1]);
                best = smaller(best, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && same_letter(a.data[i - 1], b.data[j - 2]) &&
                same_letter(a.data[i - 2], b.data[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a.size][b.size];
}

void suggestion_offer(struct suggestion *suggestion, const char *known)
{
    struct bytes typed = bytes_of(suggestion->typed), offered = bytes_of(known);
    if (larger(typed.size, offered.size) > LONGEST_SUGGESTION)
        return;
    size_t distance = edit_distance(typed, offered);
    size_t allowed = (larger(typed.size, offered.size) + 1) / 3;
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}
