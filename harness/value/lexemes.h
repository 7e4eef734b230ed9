/* A source as words, numbers and operators, in any of our languages. It is a guess, and
 * never decides a verdict. */
#pragma once

#include "harness/base/arena.h"

enum syntax {
    SYNTAX_OF_C, /* and of every other language with braces and semicolons */
    SYNTAX_OF_JAVA,
    SYNTAX_OF_JAVASCRIPT,
    SYNTAX_OF_PYTHON,
};

/* By a language's key. */
enum syntax syntax_of(const char *language);

struct lexeme {
    enum { LEXEME_END, LEXEME_WORD, LEXEME_NUMBER, LEXEME_STRING, LEXEME_SIGN } kind;
    struct bytes text;
    uint32_t line;
    bool starts_line;
    char inside;                  /* the bracket that is open around it; or 0 */
    bool is_of_type;              /* one of the angle brackets of a template or a generic */
    const struct lexeme *partner; /* of a bracket; or NULL */
};

/* Comments and directives are left out. There is a LEXEME_END before the first, and one after the
 * last. They borrow from the text. */
const struct lexeme *lexemes_of(struct arena *arena, struct bytes text, enum syntax syntax);

/* `choices` are separated by spaces. */
bool lexeme_is(const struct lexeme *lexeme, const char *choices);

/* Whether the lexeme can end an operand, so that an operator after it is binary. */
bool lexeme_ends_value(const struct lexeme *lexeme);
