#include "harness/language/c/headers.h"

#include "harness/base/text.h"

static const struct {
    const char *header;
    const char *names;
} common[] = {
    {"stdbool.h", "bool true false"},
    {"stddef.h", "size_t ptrdiff_t NULL"},
    {"limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN"},
    {"stdint.h", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t"},
    {"ctype.h", "isalnum isalpha isdigit islower isspace isupper tolower toupper"},
    {"stdlib.h", "abs atoi bsearch calloc exit free labs llabs malloc qsort realloc strtol"},
    {"string.h", "memchr memcmp memcpy memmove memset strcat strchr strcmp strcpy strdup strlen "
                 "strncmp strncpy strstr"},
    {"stdio.h", "EOF fflush fgets fprintf fputs getchar printf putchar puts scanf snprintf sprintf "
                "sscanf stderr stdin stdout"},
};

/* Any other directive could hide a warning, or ask whether one of the headers' macros is there. */
static bool has_only_plain_directives(struct bytes source)
{
    for (struct bytes line; text_next_line(&source, &line);) {
        line = text_trim(line);
        if (bytes_start_with(line, "#") && !bytes_start_with(line, "#include <") &&
            !bytes_start_with(line, "#define "))
            return false;
    }
    return true;
}

static bool may_be_from_other_header(const struct c_outline *outline, const struct c_token *token)
{
    SCOPED_ARENA(arena);
    const char *word = arena_text(&arena, token->text);
    if (c_token_is_any(token, "FILE errno UT_hash_handle _Pragma") || text_ends_with(word, "_t") ||
        text_ends_with(word, "_MAX"))
        return true;
    return c_token_is(token + 1, "(") && !bytes_start_with(token->text, "__builtin_") &&
           !c_token_is_any(token, "if for while switch return sizeof else int char void") &&
           !c_outline_function(outline, word);
}

bool c_headers_guess(struct arena *arena, struct bytes source, const struct c_outline *outline,
                     struct words *headers)
{
    enum { LONGEST_SOURCE = 32 * 1024 }; /* beside a longer one, the headers hardly count */
    if (source.size > LONGEST_SOURCE || !has_only_plain_directives(source))
        return false;
    for (const struct c_token *token = outline->tokens.items; token->kind != C_END; token++) {
        size_t row = 0;
        if (token->kind != C_WORD)
            continue;
        while (row < COUNT_OF(common) && !c_token_is_any(token, common[row].names))
            row++;
        if (row == COUNT_OF(common) && may_be_from_other_header(outline, token))
            return false;
        if (row < COUNT_OF(common) && !words_contain(headers, common[row].header))
            words_add(arena, headers, common[row].header);
    }
    return true;
}

bool c_headers_fell_short(struct bytes messages)
{
    return bytes_contain(messages, "implicit") || bytes_contain(messages, "built-in") ||
           bytes_contain(messages, "library function") ||
           bytes_contain(messages, "parameter names");
}
