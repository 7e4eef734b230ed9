#include "judge/class/sheet_words.h"

#include <utf8proc.h>

#include "harness/base/text.h"

/* The accents of Latin, Greek and Cyrillic. In other scripts a mark is often a vowel, and tells
 * names apart. */
enum { FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36f };

/* Letters that Unicode does not take apart, as they are typed on an English keyboard. */
static const struct {
    uint32_t code;
    const char *plain;
} whole_letters[] = {{U'æ', "ae"}, {U'ð', "d"}, {U'ø', "o"}, {U'þ', "th"}, {U'đ', "d"}, {U'ħ', "h"},
                     {U'ı', "i"},  {U'ł', "l"}, {U'ŋ', "n"}, {U'œ', "oe"}, {U'ŧ', "t"}};

/* A letter, a mark or a digit. A spacing modifier, such as the ʻ of Hawaiʻi, is punctuation here.
 */
static bool is_in_word(uint32_t code)
{
    char class = utf8proc_category_string((int32_t)code)[0];
    return (class == 'L' || class == 'M' || class == 'N') && (code < 0x2b0 || code >= FIRST_ACCENT);
}

static void add_without_accent(struct buffer *word, uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(whole_letters); i++) {
        if (whole_letters[i].code == code) {
            buffer_add_text(word, whole_letters[i].plain);
            return;
        }
    }
    if (code < FIRST_ACCENT || code > LAST_ACCENT)
        text_add_utf8(word, code);
}

struct words sheet_words(struct arena *arena, const char *text, enum sheet_accents accents)
{
    struct words words = {0};
    SCOPED_BUFFER(folded);
    SCOPED_BUFFER(word);
    text_add_normalised(&folded, bytes_of(text), TEXT_FOLDED);
    for (struct bytes rest = {buffer_text(&folded), folded.size + 1}; rest.size;) {
        uint32_t code = 0;
        rest = bytes_after(rest, larger(text_decode(rest, &code), 1));
        if (is_in_word(code)) {
            (accents == WITH_ACCENTS ? text_add_utf8 : add_without_accent)(&word, code);
        } else if (word.size) {
            words_add(arena, &words, arena_text(arena, buffer_bytes(&word)));
            buffer_truncate(&word, 0);
        }
    }
    return words;
}

const char *sheet_words_joined(struct arena *arena, const struct words *words, size_t first)
{
    SCOPED_BUFFER(joined);
    for (size_t i = 0; i < words->count; i++)
        buffer_add_text(&joined, words->items[(first + i) % words->count]);
    return arena_text(arena, buffer_bytes(&joined));
}

const char *sheet_accented_key(struct arena *arena, const char *text)
{
    const struct words words = sheet_words(arena, text, WITH_ACCENTS);
    const char *key = sheet_words_joined(arena, &words, 0);
    return same_text(key, sheet_key(arena, text)) ? NULL : key;
}

const char *sheet_key(struct arena *arena, const char *text)
{
    struct words words = sheet_words(arena, text, WITHOUT_ACCENTS);
    return sheet_words_joined(arena, &words, 0);
}

static bool are_among(const struct words *words, const struct words *others)
{
    for (size_t i = 0; i < words->count; i++)
        if (!words_contain(others, words->items[i]))
            return false;
    return words->count > 0;
}

bool sheet_words_agree(const char *text, const char *other_text)
{
    SCOPED_ARENA(arena);
    struct words one = sheet_words(&arena, text, WITHOUT_ACCENTS);
    struct words other = sheet_words(&arena, other_text, WITHOUT_ACCENTS);
    return are_among(&one, &other) || are_among(&other, &one);
}
