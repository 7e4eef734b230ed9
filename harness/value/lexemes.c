#include "harness/value/lexemes.h"

#include <ctype.h>

#include "harness/base/text.h"
#include "harness/value/c_tokens.h"

enum syntax syntax_of(const char *language)
{
    return same_text(language, "python")       ? SYNTAX_OF_PYTHON
           : same_text(language, "java")       ? SYNTAX_OF_JAVA
           : same_text(language, "javascript") ? SYNTAX_OF_JAVASCRIPT
                                               : SYNTAX_OF_C;
}

bool lexeme_is(const struct lexeme *lexeme, const char *choices)
{
    for (struct bytes rest = bytes_of(choices), word; text_next_word(&rest, &word);)
        if (bytes_equal(word, lexeme->text))
            return true;
    return false;
}

bool lexeme_ends_value(const struct lexeme *lexeme)
{
    if (lexeme->kind == LEXEME_SIGN)
        return lexeme_is(lexeme, ") ] ++ --");
    return lexeme->kind != LEXEME_END &&
           !lexeme_is(lexeme,
                      "return case in and or not if else while yield lambda const void char "
                      "short int long unsigned float double bool auto size_t");
}

static bool is_of_word(char byte)
{
    return isalnum(byte & 0xff) || byte == '_' || byte == '$' || (byte & 0x80);
}

/* Up to and with the first `closing` from `start` on; or all. */
static size_t size_through(struct bytes text, size_t start, const char *closing, bool has_escapes)
{
    for (size_t at = start; at < text.size; at += has_escapes && text.data[at] == '\\' ? 2 : 1)
        if (bytes_start_with(bytes_after(text, at), closing))
            return at + strlen(closing);
    return text.size;
}

static size_t skipped_size(struct bytes text, enum syntax syntax)
{
    if (text_is_space(text.data[0]))
        return 1;
    if (syntax == SYNTAX_OF_PYTHON && (bytes_start_with(text, "\\\n")))
        return 2;
    if (text.data[0] == '#' && (syntax == SYNTAX_OF_PYTHON || syntax == SYNTAX_OF_C)) {
        size_t size = size_through(text, 0, "\n", syntax == SYNTAX_OF_C);
        return size - (text.data[size - 1] == '\n');
    }
    return syntax == SYNTAX_OF_PYTHON ? 0 : c_comment_size(text);
}

static size_t string_size(struct bytes text, enum syntax syntax, const struct lexeme *before)
{
    const char quote[] = {text.data[0], '\0'};
    if (syntax != SYNTAX_OF_C &&
        (bytes_start_with(text, "\"\"\"") || bytes_start_with(text, "'''")))
        return size_through(text, 3, quote[0] == '"' ? "\"\"\"" : "'''", true);
    if (syntax == SYNTAX_OF_C && bytes_start_with(text, "R\"(")) /* C++'s raw string */
        return size_through(text, 3, ")\"", false);
    bool is_regex = syntax == SYNTAX_OF_JAVASCRIPT && quote[0] == '/' && !lexeme_ends_value(before);
    return is_regex || (quote[0] && strchr("\"'`", quote[0])) ? size_through(text, 1, quote, true)
                                                              : 0;
}

static struct lexeme next_lexeme(struct bytes text, enum syntax syntax, const struct lexeme *before)
{
    static const char signs[] = ">>>= === !== <<= >>= >>> //= **= <=> ... == != <= >= && || ++ -- "
                                "+= -= *= /= %= &= |= ^= << >> -> => :: // ** := ??";
    size_t size = string_size(text, syntax, before);
    if (size)
        return (struct lexeme){LEXEME_STRING, .text = {text.data, size}};
    bool is_number = isdigit(text.data[0] & 0xff);
    while (
        size < text.size &&
        (is_of_word(text.data[size]) ||
         (is_number && (text.data[size] == '.' || text.data[size] == '\'' ||
                        (strchr("+-", text.data[size]) && tolower(text.data[size - 1]) == 'e')))))
        size++;
    if (size)
        return (struct lexeme){is_number ? LEXEME_NUMBER : LEXEME_WORD, .text = {text.data, size}};
    for (struct bytes rest = bytes_of(signs), sign; text_next_word(&rest, &sign);)
        if (bytes_equal(sign, (struct bytes){text.data, smaller(sign.size, text.size)}))
            return (struct lexeme){LEXEME_SIGN, .text = {text.data, sign.size}};
    return (struct lexeme){LEXEME_SIGN, .text = {text.data, 1}};
}

static void pair_brackets(struct arena *arena, struct lexeme *all, size_t count)
{
    struct lexeme **open = arena_allocate(arena, count, sizeof(struct lexeme *));
    size_t depth = 0;
    for (struct lexeme *each = all; each < all + count; each++) {
        if (depth && lexeme_is(each, ") ] }")) {
            each->partner = open[--depth];
            open[depth]->partner = each;
        }
        each->inside = (char)(depth ? open[depth - 1]->text.data[0] : '\0');
        if (lexeme_is(each, "( [ {"))
            open[depth++] = each;
    }
}

/* Between a type's angle brackets there is nothing but names and a few signs. */
static void mark_type(struct lexeme *opening)
{
    enum { LONGEST_TYPE = 60 };
    long depth = 0;
    for (struct lexeme *each = opening; each < opening + LONGEST_TYPE && each->kind; each++) {
        if (lexeme_is(each, "< > >> >>>"))
            depth += each->text.data[0] == '<' ? 1 : -(long)each->text.size;
        else if (each->kind == LEXEME_SIGN && !lexeme_is(each, ", :: * & ? [ ] . ( )"))
            return;
        if (depth > 0)
            continue;
        for (; opening <= each; opening++)
            opening->is_of_type = opening->kind == LEXEME_SIGN;
        return;
    }
}

const struct lexeme *lexemes_of(struct arena *arena, struct bytes text, enum syntax syntax)
{
    struct lexeme *all = arena_grow(arena, NULL, 0, sizeof *all);
    size_t count = 1;
    uint32_t line = 1;
    all[0] = (struct lexeme){.text = {text.data, 0}};
    for (bool starts_line = true;;) {
        size_t size = text.size ? skipped_size(text, syntax) : 0;
        if (size) {
            starts_line |= text.data[0] == '\n';
        } else {
            all = arena_grow(arena, all, count, sizeof *all);
            all[count] = text.size ? next_lexeme(text, syntax, &all[count - 1])
                                   : (struct lexeme){.text = text};
            all[count].line = line;
            all[count].starts_line = starts_line;
            starts_line = false;
            if (!(size = all[count++].text.size))
                break;
        }
        line += (uint32_t)text_count((struct bytes){text.data, size}, '\n');
        text = bytes_after(text, size);
    }
    pair_brackets(arena, all, count);
    for (size_t i = 1; syntax <= SYNTAX_OF_JAVA && i < count; i++)
        if (lexeme_is(&all[i], "<") && all[i - 1].kind == LEXEME_WORD)
            mark_type(&all[i]);
    return all + 1;
}
