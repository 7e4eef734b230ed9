#include "harness/base/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <strings.h>
#include <utf8proc.h>

enum { ZERO_WIDTH_NON_JOINER = 0x200c, ZERO_WIDTH_JOINER = 0x200d, MOST_CHARACTER_BYTES = 4 };

/* Persian, Indic scripts and emoji are spelt with joiners. */
static bool is_joiner(uint32_t code)
{
    return code == ZERO_WIDTH_NON_JOINER || code == ZERO_WIDTH_JOINER;
}

static bool is_invisible(uint32_t code)
{
    utf8proc_category_t category = utf8proc_category((int32_t)code);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP ||
           (category == UTF8PROC_CATEGORY_CF && !is_joiner(code)) || code == 0xfffe ||
           code == 0xffff; /* XML forbids these two */
}

bool text_is_odd_space(uint32_t code)
{
    return code != ' ' && utf8proc_category((int32_t)code) == UTF8PROC_CATEGORY_ZS;
}

size_t text_decode(struct bytes text, uint32_t *code)
{
    int32_t decoded = 0;
    if (text.size == 0)
        return 0;
    ssize_t size = utf8proc_iterate((const uint8_t *)text.data, (ssize_t)text.size, &decoded);
    *code = size > 0 ? (uint32_t)decoded : (unsigned char)text.data[0];
    return size > 0 ? (size_t)size : 0;
}

void text_add_utf8(struct buffer *out, uint32_t code)
{
    uint8_t *room = (uint8_t *)buffer_reserve(out, MOST_CHARACTER_BYTES);
    buffer_commit(out, (size_t)utf8proc_encode_char((int32_t)code, room));
}

bool text_is_utf8(struct bytes text)
{
    uint32_t code = 0;
    for (size_t size; (size = text_decode(text, &code));)
        text = bytes_after(text, size);
    return text.size == 0;
}

void text_add_normalised(struct buffer *out, struct bytes text, enum text_form form)
{
    static const utf8proc_option_t options[] = {
        [TEXT_COMPOSED] = UTF8PROC_COMPOSE,
        [TEXT_PLAIN_FORMS] = UTF8PROC_COMPOSE | UTF8PROC_COMPAT,
        [TEXT_FOLDED] = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE,
    };
    SCOPED(release_memory) uint8_t *mapped = NULL;
    ssize_t size = utf8proc_map((const uint8_t *)text.data, (ssize_t)text.size, &mapped,
                                options[form] | UTF8PROC_STABLE);
    buffer_add_bytes(out, size < 0 ? text : (struct bytes){(const char *)mapped, (size_t)size});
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
        width += code < 0xa0 ? 1 : (size_t)utf8proc_charwidth((int32_t)code);
    }
    return width;
}

static void add_character(struct buffer *out, uint32_t code, enum text_style style)
{
    bool quoted = style == TEXT_QUOTED;
    bool kept_layout = style == TEXT_LINES && (code == '\n' || code == '\t');
    if (quoted && (code == '"' || code == '\\'))
        buffer_printf(out, "\\%c", (char)code);
    else if (kept_layout ||
             !(is_invisible(code) || (quoted && (text_is_odd_space(code) || is_joiner(code)))))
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
