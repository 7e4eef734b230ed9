#include "harness/language/c/preamble.h"

#include <stdio.h>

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

static bool add_once(struct arena *arena, struct words *words, const char *word)
{
    if (words_contain(words, word))
        return false;
    words_add(arena, words, word);
    return true;
}

/* Any other directive could hide a warning, or ask whether one of the headers' macros is there. */
static bool has_only_plain_directives(struct bytes source)
{
    for (struct bytes line; text_next_line(&source, &line);) {
        line = text_trim(line);
        if (bytes_start_with(line, "#") && !bytes_start_with(line, "#include <") &&
            (!bytes_start_with(line, "#define ") || bytes_contain(line, " _") ||
             bytes_contain(line, "NDEBUG")))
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

bool c_preamble_guess(struct c_preamble *preamble)
{
    struct bytes source = preamble->source;
    const struct c_outline *outline = preamble->outline;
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
        if (row < COUNT_OF(common))
            add_once(preamble->arena, &preamble->guessed, common[row].header);
    }
    return true;
}

bool c_preamble_fell_short(struct bytes messages)
{
    return bytes_contain(messages, "implicit") || bytes_contain(messages, "built-in") ||
           bytes_contain(messages, "library function") ||
           bytes_contain(messages, "parameter names");
}

static bool mentions(const struct c_tokens *tokens, const char *word)
{
    for (const struct c_token *token = tokens->items; token->kind != C_END; token++)
        if (token->kind == C_WORD && bytes_start_with(token->text, word))
            return true;
    for (size_t i = 0; i < tokens->macro_count; i++)
        if (bytes_contain(tokens->macros[i].body, word))
            return true;
    return false;
}

/* LeetCode defines these for a solution, but two files in three define them too. */
static void write_structs(const struct c_preamble *preamble, struct buffer *out)
{
    const struct c_dialect *dialect = preamble->dialect;
    for (enum leaf leaf = LEAF_FIRST_NODE; leaf < LEAF_COUNT; leaf++) {
        const struct node_kind *kind = type_node_kind(leaf);
        bool is_due = interface_has_leaf(&preamble->spec->interface, leaf) ||
                      (preamble->headers && leaf <= LEAF_TREE &&
                       mentions(&preamble->outline->tokens, kind->tag));
        if (is_due && !words_contain(&preamble->outline->structs, kind->tag) &&
            !(preamble->header_tags && words_contain(preamble->header_tags, kind->tag)))
            buffer_printf(out, "%sstruct %s { %s };\n",
                          !dialect->is_c && leaf > LEAF_TREE ? "#include <vector>\n" : "",
                          kind->tag, dialect->is_c ? kind->members : dialect->node_members[leaf]);
    }
}

/* A feature macro that follows a system header has no effect in a plain build. */
static bool comes_too_late(struct bytes source, const char *macro)
{
    bool has_header = false;
    for (struct bytes line; text_next_line(&source, &line);) {
        if (!bytes_start_with(text_trim(line), "#"))
            continue;
        if (text_has_name(line, macro))
            return has_header;
        has_header |= text_has_name(line, "include") && bytes_contain(line, "<");
    }
    return false;
}

static void write_headers(const struct c_preamble *preamble, struct buffer *out,
                          struct words *flags)
{
    const struct c_outline *outline = preamble->outline;
    bool has_uthash = false;
    for (size_t i = 0; i < outline->tokens.macro_count; i++) {
        const char *name = arena_text(preamble->arena, outline->tokens.macros[i].name);
        /* Such a macro only works if it comes before the first header. */
        if (text_matches_any(name, "_*_SOURCE* _GLIBCXX_* NDEBUG") &&
            !comes_too_late(preamble->source, name))
            words_add(preamble->arena, flags,
                      arena_printf(preamble->arena, "-D%s=%s", name,
                                   arena_text(preamble->arena, outline->tokens.macros[i].body)));
        else if (preamble->keeps_own_macros)
            buffer_printf(out, "#undef %s\n", name);
        has_uthash |= same_text(name, "UTHASH_H");
    }
    if (preamble->headers == C_HEADERS_ALL)
        words_add_split(preamble->arena, flags,
                        arena_printf(preamble->arena, "-include " STAGE_FROM_WORK "%s",
                                     preamble->dialect->prelude_name));
    for (size_t i = 0; preamble->headers == C_HEADERS_GUESSED && i < preamble->guessed.count; i++)
        buffer_printf(out, "#include <%s>\n", preamble->guessed.items[i]);
    if (!preamble->dialect->is_c)
        return;
    /* It is long, and few need it. */
    if (mentions(&outline->tokens, "UT_hash_handle") && !has_uthash)
        buffer_add_text(out, "#include <uthash.h>\n");
    /* The file's own bool, true or isdigit is not to be taken for the headers' macro. */
    for (size_t i = 0; i < outline->names.count; i++)
        if (!text_matches_any(outline->names.items[i], "defined __*"))
            buffer_printf(out, "#undef %s\n", outline->names.items[i]);
    for (size_t i = 0; i < preamble->renamed.count; i++) {
        const char *name = preamble->renamed.items[i];
        buffer_printf(out, "#define %s " RENAMED_PREFIX "%s\n", name, name);
    }
}

void c_preamble_write(const struct c_preamble *preamble, struct buffer *out, struct words *flags)
{
    /* A compiler puts its own code in place of these, and turns a loop in one into a call of it. */
    for (size_t i = 0; i < preamble->outline->function_count; i++)
        if (preamble->dialect->is_c && preamble->outline->functions[i].has_body &&
            text_matches_any(preamble->outline->functions[i].name,
                             "abs labs memcpy memmove memset strcat strchr strcmp strcpy strlen"))
            add_once(preamble->arena, flags, "-fno-builtin");
    if (preamble->is_permissive)
        add_once(preamble->arena, flags, "-fpermissive");
    buffer_add_text(out, "#pragma GCC system_header\n#include \"" ENTRY_HEADER "\"\n");
    if (preamble->headers)
        write_headers(preamble, out, flags);
    if (preamble->spec->prelude || !preamble->dialect->is_c)
        write_structs(preamble, out);
    for (size_t i = 0; i < preamble->called_early.count; i++)
        buffer_printf(out, "void %s();\n", preamble->called_early.items[i]);
    if (preamble->wraps_main)
        buffer_add_text(out, "void main() __asm__(\"rookjudge_void_main\");\n");
}

static bool is_clash(struct bytes line)
{
    static const char *const phrases[] = {"redeclared",
                                          "conflicting types",
                                          "redefinition",
                                          "redeclaration",
                                          "follows non-static",
                                          "wrong kind of tag",
                                          "conflicting type qualifiers"};
    for (size_t i = 0; bytes_contain(line, "error: ") && i < COUNT_OF(phrases); i++)
        if (bytes_contain(line, phrases[i]))
            return true;
    return false;
}

/* The last word of the first thing that the line quotes: y1, or the tm of 'struct tm'. */
static const char *quoted_name(struct arena *arena, struct bytes line)
{
    const char *text = strstr(arena_text(arena, line), "error: ");
    const char *start = text ? strchr(text, '\'') : NULL,
               *end = start ? strchr(start + 1, '\'') : NULL;
    if (!end)
        return "";
    const char *space = memrchr(start, ' ', (size_t)(end - start));
    start = space ? space : start;
    return arena_text(arena, (struct bytes){start + 1, (size_t)(end - start) - 1});
}

/* Clang quotes the types of a typedef, and only points at its name. */
static const char *name_pointed_at(struct arena *arena, const struct c_tokens *tokens,
                                   struct bytes line)
{
    for (size_t i = 0; i < tokens->count; i++) {
        char place[32];
        snprintf(place, sizeof place, ":%u:%u: error", tokens->items[i].place.line,
                 tokens->items[i].place.column);
        if (bytes_contain(line, place))
            return arena_text(arena, tokens->items[i].text);
    }
    return "";
}

static bool returns_nothing(const struct c_outline *outline, const char *name)
{
    const struct c_function *function = c_outline_function(outline, name);
    return function && bytes_start_with(bytes_of(function->prototype.text), "void") &&
           !function->prototype.result.stars;
}

/* A clash is followed by a note on the other declaration, which tells whose that is. */
bool c_preamble_remedy(struct c_preamble *preamble, struct bytes messages)
{
    const struct c_outline *outline = preamble->outline;
    struct arena *arena = preamble->arena;
    const char *name = "";
    /* LeetCode's clang takes a member such as `stack<char> stack`. */
    bool changed = !preamble->is_permissive && bytes_contain(messages, "changes meaning of");
    preamble->is_permissive |= changed;
    for (struct bytes line; preamble->dialect->is_c && text_next_line(&messages, &line);) {
        if (bytes_contain(line, ": error: typedef redefinition"))
            name = name_pointed_at(arena, &outline->tokens, line);
        else if (bytes_contain(line, "error: ") || bytes_contain(line, ": warning: "))
            name = is_clash(line) ? quoted_name(arena, line) : "";
        if (!name[0] || !bytes_contain(line, ": note: "))
            continue;
        bool is_own = preamble->has_company || words_contain(&outline->names, name) ||
                      words_contain(&outline->structs, name);
        if (is_own && !bytes_start_with(line, STAGE_FROM_WORK))
            changed |= add_once(arena, &preamble->renamed, name);
        else if (bytes_contain(line, "previous implicit") && returns_nothing(outline, name))
            changed |= add_once(arena, &preamble->called_early, name); /* gcc only warns of it */
    }
    return changed;
}
