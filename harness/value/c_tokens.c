#include "harness/value/c_tokens.h"

#include <ctype.h>

#include "harness/base/map.h"
#include "harness/base/text.h"

enum { MOST_CONDITION_DEPTH = 64, MOST_DIRECTIVE_TOKENS = 4 };

struct lexer {
    struct bytes rest;
    struct place place;
    struct c_tokens found;
    struct map defined;
    unsigned depth;
    unsigned off_depth; /* of the outermost conditional that is off; 0 if none is */
    bool taken[MOST_CONDITION_DEPTH];
};

size_t c_comment_size(struct bytes text)
{
    if (bytes_start_with(text, "/*")) {
        const char *end = memmem(text.data + 2, text.size - 2, "*/", 2);
        return end ? (size_t)(end - text.data) + 2 : text.size;
    }
    size_t size = 0;
    if (bytes_start_with(text, "//"))
        while (size < text.size && (text.data[size] != '\n' || text.data[size - 1] == '\\'))
            size++;
    return size;
}

size_t c_literal_size(struct bytes text)
{
    if (text.size == 0 || (text.data[0] != '"' && text.data[0] != '\''))
        return 0;
    size_t size = 1;
    while (size < text.size && text.data[size] != text.data[0] && text.data[size] != '\n')
        size += text.data[size] == '\\' ? 2 : 1;
    return size < text.size && text.data[size] == text.data[0] ? size + 1
                                                               : smaller(size, text.size);
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static struct bytes take(struct lexer *lexer, size_t size)
{
    struct bytes taken = {lexer->rest.data, size};
    for (size_t i = 0; i < size; i++) {
        if (taken.data[i] == '\n')
            lexer->place = (struct place){lexer->place.line + 1, 1};
        else
            lexer->place.column += (taken.data[i] & 0xc0) != 0x80;
    }
    lexer->rest = bytes_after(lexer->rest, size);
    return taken;
}

/* In a directive, the end of the line is the end. */
static struct c_token next_token(struct lexer *lexer, bool in_directive)
{
    struct bytes *rest = &lexer->rest;
    while (rest->size && !(in_directive && rest->data[0] == '\n')) {
        size_t gap = text_is_space(rest->data[0])      ? 1
                     : bytes_start_with(*rest, "\\\n") ? 2
                                                       : c_comment_size(*rest);
        if (gap) {
            take(lexer, gap);
            continue;
        }
        struct c_token token = {.kind = C_LITERAL, .place = lexer->place};
        size_t size = c_literal_size(*rest);
        if (size == 0) {
            while (size < rest->size && is_word_byte(rest->data[size]))
                size++;
            token.kind = !size ? C_PUNCTUATION : isdigit(rest->data[0] & 0xff) ? C_NUMBER : C_WORD;
        }
        token.text = take(lexer, larger(size, 1));
        return token;
    }
    return (struct c_token){.kind = C_END, .text = {rest->data, 0}, .place = lexer->place};
}

static bool holds(const struct lexer *lexer, const struct c_token *words)
{
    if (c_token_is_any(&words[0], "ifdef ifndef"))
        return map_get(&lexer->defined, words[1].text, NULL) == c_token_is(&words[0], "ifdef");
    return !c_token_is(&words[1], "0");
}

static void follow_condition(struct lexer *lexer, const struct c_token *words)
{
    bool opens = c_token_is_any(&words[0], "if ifdef ifndef");
    lexer->found.is_unsure |= c_token_is_any(&words[0], "if elif else");
    lexer->depth += opens;
    if (lexer->depth == 0)
        return;
    if (lexer->off_depth == lexer->depth)
        lexer->off_depth = 0;
    if (c_token_is(&words[0], "endif")) {
        lexer->depth--;
    } else if (!lexer->off_depth && lexer->depth < MOST_CONDITION_DEPTH) {
        bool *taken = &lexer->taken[lexer->depth];
        bool is_on = (opens || !*taken) && (c_token_is(&words[0], "else") || holds(lexer, words));
        *taken = is_on || (!opens && *taken);
        lexer->off_depth = is_on ? 0 : lexer->depth;
    }
}

static void read_directive(struct lexer *lexer)
{
    struct c_token words[MOST_DIRECTIVE_TOKENS] = {0};
    const char *end = lexer->rest.data;
    size_t count = 0;
    for (struct c_token token; (token = next_token(lexer, true)).kind != C_END; count++) {
        if (count < COUNT_OF(words) - 1)
            words[count] = token;
        end = token.text.data + token.text.size;
    }
    if (c_token_is_any(&words[0], "if ifdef ifndef elif else endif")) {
        follow_condition(lexer, words);
    } else if (words[0].kind == C_NUMBER) { /* the preprocessor's mark for the next line */
        lexer->place.line = (uint32_t)strtoul(words[0].text.data, NULL, 10) - 1;
    } else if (c_token_is(&words[0], "define") && count >= 2 && !lexer->off_depth) {
        struct c_tokens *found = &lexer->found;
        const char *start = count > 2 ? words[2].text.data : end;
        found->macros = must_grow(found->macros, found->macro_count, sizeof *found->macros);
        map_set(&lexer->defined, words[1].text, found->macro_count);
        found->macros[found->macro_count++] =
            (struct c_macro){words[1].text, {start, (size_t)(end - start)}};
    }
}

struct c_tokens c_tokens_of(struct arena *arena, struct bytes text)
{
    struct lexer lexer = {.rest = text, .place = {1, 1}};
    struct c_tokens *found = &lexer.found;
    for (;;) {
        struct c_token token = next_token(&lexer, false);
        if (c_token_is(&token, "#")) {
            read_directive(&lexer);
        } else if (!lexer.off_depth || token.kind == C_END) {
            found->items = must_grow(found->items, found->count, sizeof *found->items);
            found->items[found->count] = token;
            if (token.kind == C_END)
                break;
            found->count++;
        }
    }
    struct c_tokens tokens = *found;
    tokens.items = arena_copy(arena, found->items, found->count + 1, sizeof *found->items);
    tokens.macros = arena_copy(arena, found->macros, found->macro_count, sizeof *found->macros);
    free(found->items);
    free(found->macros);
    map_free(&lexer.defined);
    return tokens;
}

bool c_token_is_any(const struct c_token *token, const char *choices)
{
    struct bytes rest = bytes_of(choices), choice;
    while (text_next_word(&rest, &choice))
        if (bytes_equal(token->text, choice))
            return true;
    return false;
}

const struct c_token *c_tokens_after_group(const struct c_token *opening)
{
    const struct c_token *token = opening;
    for (long depth = 0; token->kind != C_END && (depth > 0 || token == opening); token++)
        if (token->kind == C_PUNCTUATION)
            depth += c_token_is_any(token, "( [ {") - c_token_is_any(token, ") ] }");
    return token;
}

const char *c_tokens_text(struct arena *arena, const struct c_token *first,
                          const struct c_token *end)
{
    SCOPED_BUFFER(text);
    for (const struct c_token *token = first; token < end; token++) {
        bool after_gap =
            token > first && token[-1].text.data + token[-1].text.size < token->text.data;
        if (after_gap)
            buffer_add_text(&text, " ");
        buffer_add_bytes(&text, token->text);
    }
    return arena_text(arena, buffer_bytes(&text));
}
