#include "judge/class/sheet_words.h"

#include <locale.h>
#include <wctype.h>

#include "harness/base/text.h"

enum { FIRST_ACCENTED = 0xc0, FIRST_COMBINING = 0x300, LAST_COMBINING = 0x36f };

/* From U+00C0 to U+017F; a dot where there is no plain letter. macOS writes an accent as a
 * character of its own and Moodle or Canvas does not, so the two only meet without it. */
static const char plain_letters[] =
    "aaaaaa.ceeeeiiiidnooooo.ouuuuy..aaaaaa.ceeeeiiiidnooooo.ouuuuy.y"
    "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii..jjkkklllllll"
    "lllnnnnnnnnnoooooo..rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";

/* 0 for what is no part of a word. */
static uint32_t folded(uint32_t code)
{
    static locale_t unicode;
    if (!unicode)
        unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    size_t index = code - FIRST_ACCENTED;
    if (code >= FIRST_ACCENTED && index < sizeof plain_letters - 1 && plain_letters[index] != '.')
        return (uint32_t)plain_letters[index];
    if (!unicode)
        return code > 0x7f || iswalnum(code) ? towlower(code) : 0;
    /* By way of the capital, since a small letter may have two forms, as sigma has. */
    return iswalnum_l(code, unicode) ? towlower_l(towupper_l(code, unicode), unicode) : 0;
}

struct words sheet_words(struct arena *arena, const char *text)
{
    struct words words = {0};
    SCOPED_BUFFER(word);
    for (struct bytes rest = {text, strlen(text) + 1}; rest.size;) {
        uint32_t code = 0;
        rest = bytes_after(rest, larger(text_decode(rest, &code), 1));
        if (code >= FIRST_COMBINING && code <= LAST_COMBINING)
            continue;
        if ((code = folded(code))) {
            text_add_utf8(&word, code);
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

const char *sheet_key(struct arena *arena, const char *text)
{
    struct words words = sheet_words(arena, text);
    return sheet_words_joined(arena, &words, 0);
}
