/* UTF-8, lines, and making untrusted bytes safe to show. */
#pragma once

#include "harness/base/buffer.h"

/* The length of the well-formed character that starts `text`, or 0 if there is none. */
size_t text_decode(struct bytes text, uint32_t *code);
void text_add_utf8(struct buffer *out, uint32_t code);
bool text_is_utf8(struct bytes text);

/* A space other than ASCII's, such as the no-break space that comes with text from a web page. */
bool text_is_odd_space(uint32_t code);

enum text_form {
    TEXT_COMPOSED,    /* NFC */
    TEXT_PLAIN_FORMS, /* NFKC: full-width forms, ligatures and odd spaces become ordinary ones */
    TEXT_FOLDED,      /* NFKD without letter case or invisible characters, for comparing */
};

/* Text that is not UTF-8 is added as it is. */
void text_add_normalised(struct buffer *out, struct bytes text, enum text_form form);

/* The first `count` characters; a stray byte counts as one. */
struct bytes text_prefix(struct bytes text, size_t count);
size_t text_length(struct bytes text);

/* Terminal columns. */
size_t text_width(struct bytes text);

enum text_style {
    TEXT_LINES,    /* line feeds and tabs stay */
    TEXT_ONE_LINE, /* they become \n and \t */
    TEXT_QUOTED,   /* in double quotes, with quotes, backslashes and odd spaces escaped too */
};

/* Adds valid UTF-8 that holds no control, direction-changing or invisible character: those, and
 * stray bytes, become escapes such as \x1b and \u202e. */
void text_add_visible(struct buffer *out, struct bytes text, enum text_style style);

/* The same for at most `count` characters, with "..." where some were left out. */
void text_add_clipped(struct buffer *out, struct bytes text, enum text_style style, size_t count);

/* Takes the next line, without its line feed, off `rest`. */
bool text_next_line(struct bytes *rest, struct bytes *line);

/* Takes the next run of non-space bytes off `rest`. */
bool text_next_word(struct bytes *rest, struct bytes *word);

/* Whether `word` is one of the space-separated words of `text`. */
bool text_has_word(struct bytes text, const char *word);

/* Whether `word` is one of the space-separated `choices`, in any letter case. */
bool text_is_one_of(struct bytes word, const char *choices);

/* Whether `text` matches one of the space-separated shell patterns. */
bool text_matches_any(const char *text, const char *patterns);

/* Whether `name` occurs with no letter, digit or underscore on either side. */
bool text_has_name(struct bytes text, const char *name);
size_t text_count(struct bytes text, char byte);

/* Runs of digits compare as numbers, however they are padded. */
int text_compare_naturally(const char *a, const char *b);

/* Inline, as comparing an output asks it of every byte. */
static inline bool text_is_space(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}
struct bytes text_trim(struct bytes text);
struct bytes text_trim_end(struct bytes text);
bool text_ends_with(const char *text, const char *ending);

/* "s" unless `count` is 1. */
const char *text_plural(uint64_t count);

/* Finds what a misspelt word was meant to be: offer it each known word, then read `best`. */
struct suggestion {
    const char *typed;
    const char *best;
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *known);
