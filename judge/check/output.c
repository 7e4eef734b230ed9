/* A program's output against the expected text. */
#include <math.h>

#include "harness/base/text.h"
#include "judge/check/judgement.h"

enum { SHOWN_BEFORE = 30, SHOWN_LENGTH = 80, LONGEST_NUMBER = 400 };

/* Where the two texts first differ, as pointers into each. */
struct difference {
    const char *expected;
    const char *got;
};

/* Decimal only: "nan", "inf" and hexadecimal are words. */
static bool as_real(struct bytes word, double *real)
{
    char text[LONGEST_NUMBER + 1];
    if (word.size > LONGEST_NUMBER)
        return false;
    memcpy(text, word.data, word.size);
    text[word.size] = '\0';
    char *end = NULL;
    *real = strtod(text, &end);
    return strspn(text, "0123456789+-.eE") == word.size && end == text + word.size &&
           isfinite(*real);
}

static bool words_match(const struct suite *suite, struct bytes expected, struct bytes got)
{
    double expected_real = 0, got_real = 0;
    return bytes_equal(expected, got) ||
           (suite->has_tolerance && expected.size && got.size &&
            as_real(expected, &expected_real) && as_real(got, &got_real) &&
            reals_are_close(suite, expected_real, got_real));
}

/* With `spacing`, what lies between the words has to match too. */
static bool differ_by_words(const struct suite *suite, struct bytes expected, struct bytes got,
                            bool spacing, struct difference *at)
{
    for (;;) {
        struct bytes expected_gap = {expected.data, 0}, got_gap = {got.data, 0}, expected_word,
                     got_word;
        bool has_more = text_next_word(&expected, &expected_word);
        text_next_word(&got, &got_word);
        expected_gap.size = (size_t)(expected_word.data - expected_gap.data);
        got_gap.size = (size_t)(got_word.data - got_gap.data);
        *at = (struct difference){expected_gap.data, got_gap.data};
        if (spacing && !bytes_equal(expected_gap, got_gap))
            return true;
        *at = (struct difference){expected_word.data, got_word.data};
        if (!words_match(suite, expected_word, got_word))
            return true;
        if (!has_more)
            return false;
    }
}

/* Spaces at the end of a line, and blank lines at the end of the text, do not count. */
static bool differ_by_lines(const struct suite *suite, struct bytes expected, struct bytes got,
                            struct difference *at)
{
    while (expected.size || got.size) {
        struct bytes expected_line = expected, got_line = got;
        text_next_line(&expected, &expected_line);
        text_next_line(&got, &got_line);
        if (differ_by_words(suite, text_trim_end(expected_line), text_trim_end(got_line), true, at))
            return true;
    }
    return false;
}

static bool differ_by_bytes(struct bytes expected, struct bytes got, struct difference *at)
{
    size_t same = 0;
    while (same < expected.size && same < got.size && expected.data[same] == got.data[same])
        same++;
    *at = (struct difference){expected.data + same, got.data + same};
    return same < larger(expected.size, got.size);
}

static const char *line_start(struct bytes text, const char *at)
{
    const char *previous = memrchr(text.data, '\n', (size_t)(at - text.data));
    return previous ? previous + 1 : text.data;
}

/* The line around `at`, in quotes so that every space shows. */
static void show_line(struct buffer *out, struct bytes text, const char *at, bool with_line_end)
{
    const char *start = line_start(text, at);
    struct bytes rest = bytes_after(text, (size_t)(start - text.data)), line = {0};
    if (!text_next_line(&rest, &line)) {
        buffer_add_text(out, text.size ? "the end of the output" : "no output");
        return;
    }
    line.size += with_line_end && line.data + line.size < text.data + text.size;
    size_t before = text_length((struct bytes){start, (size_t)(at - start)});
    if (before > SHOWN_LENGTH - SHOWN_BEFORE) {
        buffer_add_text(out, "...");
        line = bytes_after(line, text_prefix(line, before - SHOWN_BEFORE).size);
    }
    text_add_clipped(out, line, TEXT_QUOTED, SHOWN_LENGTH);
}

/* The word at `start`, or if it is long, the part around `at`. */
static void show_word(struct buffer *out, struct bytes text, const char *start, const char *at)
{
    struct bytes rest = bytes_after(text, (size_t)(start - text.data)), word;
    if (!text_next_word(&rest, &word)) {
        buffer_add_text(out, text.size ? "the end of the output" : "no output");
        return;
    }
    size_t before = text_length((struct bytes){start, (size_t)(at - start)});
    if (before >= SHOWN_BEFORE) {
        buffer_add_text(out, "...");
        word = bytes_after(word, text_prefix(word, before - SHOWN_BEFORE / 2).size);
    }
    text_add_clipped(out, word, TEXT_QUOTED, SHOWN_BEFORE);
}

static bool is_inside_character(struct bytes text, const char *at)
{
    return at > text.data && at < text.data + text.size && (*at & 0xc0) == 0x80 && (at[-1] & 0x80);
}

/* From the start of two words, or from a byte, to the first character that differs. */
static struct difference pinpoint(struct bytes expected, struct bytes got, struct difference at)
{
    while (at.expected < expected.data + expected.size && at.got < got.data + got.size &&
           *at.expected == *at.got && !text_is_space(*at.got))
        at = (struct difference){at.expected + 1, at.got + 1};
    while (is_inside_character(expected, at.expected) && is_inside_character(got, at.got))
        at = (struct difference){at.expected - 1, at.got - 1};
    return at;
}

static void explain(struct judgement *judgement, enum check check, struct bytes expected,
                    struct bytes got, struct difference start)
{
    struct difference at = pinpoint(expected, got, start);
    size_t line = 1;
    for (const char *byte = got.data; byte < at.got; byte++)
        line += *byte == '\n';
    show_line(&judgement->expected, expected, at.expected, check == CHECK_EXACT);
    show_line(&judgement->got, got, at.got, check == CHECK_EXACT);
    struct buffer *message = &judgement->message;
    if (check == CHECK_TOKENS) {
        buffer_printf(message, "line %zu: expected ", line);
        show_word(message, expected, start.expected, at.expected);
        buffer_add_text(message, ", got ");
        show_word(message, got, start.got, at.got);
    } else {
        size_t column = 1 + text_length((struct bytes){line_start(got, at.got),
                                                       (size_t)(at.got - line_start(got, at.got))});
        buffer_printf(message, "line %zu, column %zu: expected %s, got %s", line, column,
                      buffer_text(&judgement->expected), buffer_text(&judgement->got));
    }
}

void judge_output(struct judgement *judgement, const struct suite *suite, struct bytes expected,
                  struct bytes got)
{
    struct difference at;
    if (bytes_equal(expected, got))
        return;
    if (suite->check == CHECK_EXACT   ? differ_by_bytes(expected, got, &at)
        : suite->check == CHECK_LINES ? differ_by_lines(suite, expected, got, &at)
                                      : differ_by_words(suite, expected, got, false, &at)) {
        judgement->verdict = VERDICT_WA;
        explain(judgement, suite->check, expected, got, at);
    }
}
