/* A program's output against the expected text. Both may be huge, so each is read once, in order.
 */
#include <math.h>

#include "harness/base/text.h"
#include "judge/check/judgement.h"
#include "judge/check/output_difference.h"
#include "judge/suite/comparing.h"

enum { LONGEST_NUMBER = 1000 };

struct texts {
    struct cursor expected;
    struct cursor got;
    const struct text_rules *rules;
    struct output_difference difference;
};

static void release_texts(struct texts *texts)
{
    cursor_free(&texts->expected);
    cursor_free(&texts->got);
}

static bool is_in_word(int byte)
{
    return byte != CURSOR_END && !text_is_space(byte);
}

static struct offsets offsets_of(const struct texts *texts)
{
    return (struct offsets){cursor_offset(&texts->expected), cursor_offset(&texts->got)};
}

/* The start of a word, which is enough of any number. */
struct word {
    char text[LONGEST_NUMBER + 1];
    size_t size;
    bool is_cut;
    bool has_more_than_digits; /* in the part that was cut */
};

static void take_byte(struct cursor *cursor, struct word *word)
{
    char byte = *cursor->at++;
    word->is_cut = word->size == LONGEST_NUMBER;
    if (word->is_cut)
        word->has_more_than_digits |= byte < '0' || byte > '9';
    else
        word->text[word->size++] = byte;
}

/* Takes the rest of the word. Decimal only: "nan", "inf" and hexadecimal are words. */
static bool finish_real(struct cursor *cursor, struct word *word, double *real)
{
    while (is_in_word(cursor_peek(cursor)))
        take_byte(cursor, word);
    word->text[word->size] = '\0';
    if (word->is_cut &&
        (word->has_more_than_digits || !strchr(word->text, '.') || strpbrk(word->text, "eE")))
        return false;
    char *end = NULL;
    *real = strtod(word->text, &end);
    return word->size && strspn(word->text, "0123456789+-.eE") == word->size &&
           end == word->text + word->size && isfinite(*real);
}

static int folded(const struct texts *texts, int byte)
{
    return texts->rules->ignores_case && byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

static bool words_match(struct texts *texts)
{
    struct word expected, got; /* not zeroed whole, as there may be millions */
    expected.size = got.size = 0;
    expected.is_cut = got.is_cut = expected.has_more_than_digits = got.has_more_than_digits = false;
    texts->difference.start = offsets_of(texts);
    int byte;
    while (is_in_word(byte = cursor_peek(&texts->expected)) &&
           folded(texts, byte) == folded(texts, cursor_peek(&texts->got))) {
        take_byte(&texts->expected, &expected);
        take_byte(&texts->got, &got);
    }
    if (!is_in_word(byte) && !is_in_word(cursor_peek(&texts->got)))
        return true;
    texts->difference.at = offsets_of(texts);
    double expected_real = 0, got_real = 0;
    return texts->rules->has_tolerance &&
           finish_real(&texts->expected, &expected, &expected_real) &&
           finish_real(&texts->got, &got, &got_real) &&
           reals_are_close(texts->rules, expected_real, got_real);
}

/* Returns the byte that it stops at. */
static int skip_spaces(struct cursor *cursor, bool stops_at_line_end)
{
    int byte;
    while (text_is_space(byte = cursor_peek(cursor)) && !(stops_at_line_end && byte == '\n'))
        cursor->at++;
    return byte;
}

/* By lines, spaces at the end of a line and blank lines at the end of the text do not count. */
static bool gaps_match(struct texts *texts)
{
    struct cursor *expected = &texts->expected, *got = &texts->got;
    enum check check = texts->rules->check;
    if (check == CHECK_TOKENS) {
        skip_spaces(expected, false);
        skip_spaces(got, false);
        return true;
    }
    for (;;) {
        texts->difference.start = texts->difference.at = offsets_of(texts);
        int byte;
        while (text_is_space(byte = cursor_peek(expected)) && byte != '\n' &&
               byte == cursor_peek(got))
            expected->at++, got->at++;
        int other = cursor_peek(got);
        if (is_in_word(byte) && is_in_word(other))
            return true;
        if (check == CHECK_LINES) {
            bool is_same_start = offsets_of(texts).got == texts->difference.at.got &&
                                 !text_is_space(byte) && !text_is_space(other);
            byte = skip_spaces(expected, true);
            other = skip_spaces(got, true);
            if (is_in_word(byte) || is_in_word(other))
                return is_same_start; /* the words then differ */
        } else if (byte != other) {
            return !text_is_space(byte) && !text_is_space(other);
        }
        if (byte == CURSOR_END && other == CURSOR_END)
            return true;
        if (byte == '\n')
            expected->at++;
        if (other == '\n')
            got->at++;
    }
}

static bool differ_by_words(struct texts *texts)
{
    while (gaps_match(texts)) {
        if (cursor_peek(&texts->expected) == CURSOR_END && cursor_peek(&texts->got) == CURSOR_END)
            return false;
        if (!words_match(texts))
            break;
    }
    return true;
}

static bool differ_by_bytes(struct texts *texts)
{
    struct cursor *expected = &texts->expected, *got = &texts->got;
    int byte;
    while ((byte = cursor_peek(expected)) != CURSOR_END &&
           folded(texts, byte) == folded(texts, cursor_peek(got))) {
        size_t size = smaller((size_t)(expected->end - expected->at), (size_t)(got->end - got->at)),
               same = size;
        if (memcmp(expected->at, got->at, size) != 0)
            for (same = 0; expected->at[same] == got->at[same];)
                same++;
        same = larger(same, 1); /* the first may differ in its letter case */
        expected->at += same;
        got->at += same;
    }
    texts->difference.start = texts->difference.at = offsets_of(texts);
    return byte != cursor_peek(got);
}

void judge_output(struct judgement *judgement, const struct text_rules *rules,
                  struct content expected, struct content got)
{
    if (check_searches(rules->check)) {
        judge_search(judgement, rules, expected, got);
        return;
    }
    for (int by_words = 0; by_words < 2; by_words++) {
        SCOPED(release_texts)
        struct texts texts = {{.content = expected}, {.content = got}, .rules = rules};
        bool differ = by_words ? differ_by_words(&texts) : differ_by_bytes(&texts);
        int failure = texts.expected.failure ? texts.expected.failure : texts.got.failure;
        if (failure) {
            judgement->verdict = VERDICT_JE;
            buffer_printf(&judgement->message, "cannot read the answer or the output: %s",
                          strerror(failure));
        } else if (differ && (by_words || rules->check == CHECK_EXACT)) {
            judgement->verdict = VERDICT_WA;
            output_difference_explain(judgement, rules, expected, got, texts.difference);
        } else if (differ) {
            continue;
        }
        return;
    }
}

bool output_find_loose_integer(const struct text_rules *rules, struct content expected,
                               struct buffer *found)
{
    SCOPED(cursor_free) struct cursor cursor = {.content = expected};
    struct word word;
    while (skip_spaces(&cursor, false) != CURSOR_END) {
        word.size = 0;
        word.is_cut = word.has_more_than_digits = false;
        while (is_in_word(cursor_peek(&cursor)))
            take_byte(&cursor, &word);
        double real = 0;
        if (!memchr(word.text, '.', word.size) && finish_real(&cursor, &word, &real) &&
            !strpbrk(word.text, "eE") && reals_are_close(rules, real, real + 1)) {
            buffer_add_text(found, word.text);
            return true;
        }
    }
    return false;
}
