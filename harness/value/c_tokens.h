/* Just enough of a C lexer to find declarations. The compiler has the last word on all of it. */
#pragma once

#include "harness/base/arena.h"
#include "harness/base/error.h"

enum c_token_kind { C_END, C_WORD, C_NUMBER, C_LITERAL, C_PUNCTUATION };

struct c_token {
    enum c_token_kind kind;
    struct bytes text;
    struct place place;
};

/* An object-like macro. */
struct c_macro {
    struct bytes name;
    struct bytes body;
};

struct c_tokens {
    struct c_token *items; /* then a C_END */
    size_t count;
    struct c_macro *macros;
    size_t macro_count;
    bool is_unsure; /* it chose between branches, as only the preprocessor can */
};

/* Leaves out comments, directives, and conditional code that seems to be off: `#if 0`, `#ifdef` of
 * a macro that the text does not define, and all but one of a conditional's branches. The tokens
 * borrow from `text`. */
struct c_tokens c_tokens_of(struct arena *arena, struct bytes text);

/* The length of the comment, string or character constant that starts `text`, or 0. */
size_t c_comment_size(struct bytes text);
size_t c_literal_size(struct bytes text);

static inline bool c_token_is(const struct c_token *token, const char *text)
{
    return bytes_are(token->text, text);
}

/* `choices` are separated by spaces. */
bool c_token_is_any(const struct c_token *token, const char *choices);

/* From an opening bracket of any kind to the token after its partner, or to the end. */
const struct c_token *c_tokens_after_group(const struct c_token *opening);

/* As written, but on one line and with one space for each gap. */
const char *c_tokens_text(struct arena *arena, const struct c_token *first,
                          const struct c_token *end);
