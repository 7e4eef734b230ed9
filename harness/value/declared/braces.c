/* The functions of C++, Java and JavaScript. JavaScript's types are in JSDoc, or as in TypeScript.
 */
#include "harness/base/text.h"
#include "harness/value/c_tokens.h"
#include "harness/value/declared/finding.h"

#define MODIFIERS                                                                                  \
    "public private protected static final inline virtual constexpr explicit synchronized export " \
    "async"

enum { MOST_NESTING = 8 };

struct finder {
    struct arena *arena;
    struct declarations *all;
    const struct c_token *first;
};

static struct bytes span(const struct c_token *from, const struct c_token *to)
{
    return from < to
               ? (struct bytes){from->text.data,
                                (size_t)(to[-1].text.data + to[-1].text.size - from->text.data)}
               : bytes_of("");
}

static void read_parameter(struct arena *arena, struct declaration *function, struct bytes whole)
{
    struct bytes part = {0};
    declared_next_part(&whole, '=', &part);
    const struct c_tokens tokens = c_tokens_of(arena, part);
    const struct c_token *first = tokens.items, *name = first + tokens.count;
    bool is_name_first = tokens.count == 1 || (tokens.count > 2 && c_token_is(first + 1, ":") &&
                                               !c_token_is(first + 2, ":"));
    while (name > first && (is_name_first || name->kind != C_WORD))
        name--;
    if (name->kind != C_WORD || c_token_is(name, "void"))
        return;
    function->style = is_name_first ? STYLE_OF_JAVASCRIPT : function->style;
    struct bytes before = span(first, name),
                 after = span(name + 1 + is_name_first, first + tokens.count);
    declaration_read_type(
        arena, function,
        declaration_add_parameter(arena, function, name->text, text_trim(whole).size),
        bytes_of(arena_printf(arena, "%.*s%.*s", (int)before.size, before.data, (int)after.size,
                              after.data)));
}

/* JSDoc's parameters are matched by position, as solutions rename them but keep the comment. */
static void read_comment(struct arena *arena, struct declaration *function, struct bytes comment)
{
    size_t position = 0;
    for (struct bytes line, type; text_next_line(&comment, &line);) {
        for (const char *at; (at = memchr(line.data, '@', line.size));) {
            line = bytes_after(line, (size_t)(at - line.data) + 1);
            struct declared *declared =
                bytes_start_with(line, "return") ? &function->result
                : bytes_start_with(line, "param") && position < function->parameter_count
                    ? &function->parameters[position++]
                    : NULL;
            const char *brace = memchr(line.data, '{', line.size);
            struct bytes rest =
                brace ? bytes_after(line, (size_t)(brace - line.data) + 1) : bytes_of("");
            if (declared && !declared->written[0] && declared_next_part(&rest, '}', &type))
                declaration_read_type(arena, function, declared, type);
        }
    }
}

/* Of JavaScript's `NAME = function (` and `NAME = (`, or else the word before the parenthesis. */
static const struct c_token *name_before(const struct c_token *start, const struct c_token *opening)
{
    const struct c_token *name = opening - 1;
    for (const struct c_token *token = start + 1; token < opening; token++)
        if (c_token_is(token, "="))
            return c_token_is_any(token + 1, "function async") ||
                           (token + 1 == opening && c_token_is(c_tokens_after_group(opening), "="))
                       ? token - 1
                       : NULL;
    return name >= start && name->kind == C_WORD &&
                   (name == start || !c_token_is_any(name - 1, ". new @")) &&
                   !c_token_is_any(name, "if for while switch catch function")
               ? name
               : NULL;
}

static void read_function(const struct finder *finder, const struct c_token *start,
                          const struct c_token *opening, struct declaration found)
{
    struct arena *arena = finder->arena;
    const struct c_token *name = name_before(start, opening),
                         *after = c_tokens_after_group(opening);
    if (!name)
        return;
    const char *comment =
        start > finder->first ? start[-1].text.data + start[-1].text.size : finder->all->text.data;
    const struct bytes before = {comment, (size_t)(start->text.data - comment)};
    for (; start < name && c_token_is_any(start, MODIFIERS); start++)
        found.is_private |= c_token_is_any(start, "private protected");
    if (name - start >= 4 && c_token_is(name - 2, "prototype"))
        found.owner = arena_text(arena, name[-4].text);
    found.name = arena_text(arena, name->text);
    found.place = name->place;
    found.is_constructor =
        same_text(found.name, "constructor") || (found.owner && same_text(found.name, found.owner));
    bool is_script = name + 1 != opening || c_token_is_any(start, "function constructor") ||
                     (name == start && !found.is_constructor);
    if (name == start && !found.owner && !c_token_is_any(after, "{ :") && after->kind != C_END)
        return; /* a call */
    found.style = is_script ? STYLE_OF_JAVASCRIPT : STYLE_OF_C;
    found.extent = span(name, c_token_is(after, "{") ? c_tokens_after_group(after) : after);
    struct declaration *function = declarations_add(arena, finder->all, found);
    struct bytes parameters = bytes_of(
                     c_tokens_text(arena, opening + 1, after - c_token_is(after - 1, ")"))),
                 each;
    while (declared_next_part(&parameters, ',', &each))
        read_parameter(arena, function, each);
    const struct c_token *end = after;
    while (end->kind != C_END && !c_token_is_any(end, "{ } ; =") &&
           end->place.line == after->place.line)
        end++;
    if (!found.is_constructor)
        declaration_read_type(arena, function, &function->result,
                              !is_script               ? span(start, name)
                              : c_token_is(after, ":") ? span(after + 1, end)
                                                       : bytes_of(""));
    if (function->style == STYLE_OF_JAVASCRIPT)
        read_comment(arena, function, before);
}

/* JavaScript, and a list of signatures, may end a statement by its line alone. */
static bool starts_statement(const struct c_token *token)
{
    return c_token_is_any(token - 1, "; { }") ||
           (token->place.line > token[-1].place.line && token->kind == C_WORD &&
            (c_token_is_any(token, "var let function class public private") ||
             c_token_is(token - 1, ")")));
}

static void read_scope(const struct finder *finder, const struct c_token *token,
                       const struct c_token *end, struct declaration scope, unsigned depth)
{
    bool has_function = false;
    for (const struct c_token *start = token, *named = NULL; token < end;) {
        if (token > start && starts_statement(token)) {
            start = token;
            named = NULL;
            has_function = false;
        }
        if (c_token_is_any(token, "public private protected") && c_token_is(token + 1, ":")) {
            scope.is_private = !c_token_is(token, "public");
            start = token += 2;
            continue;
        }
        if (c_token_is_any(token, "class struct interface namespace") && token[1].kind == C_WORD)
            named = token;
        /* In a list of signatures, a class has no braces. */
        if (named && named == token && !depth && token[2].kind == C_WORD &&
            token[2].place.line > token->place.line &&
            !c_token_is_any(token + 2, "extends implements final")) {
            scope.owner = arena_text(finder->arena, token[1].text);
            start = token += 2;
            named = NULL;
            continue;
        }
        if (c_token_is(token, "(") && !has_function) {
            read_function(finder, start, token, scope);
            has_function = true;
        }
        const struct c_token *next =
            c_token_is_any(token, "( {") ? c_tokens_after_group(token) : token + 1;
        if (c_token_is(token, "{") && named && !has_function && depth < MOST_NESTING)
            read_scope(
                finder, token + 1, next,
                (struct declaration){.owner = c_token_is(named, "namespace")
                                                  ? NULL
                                                  : arena_text(finder->arena, named[1].text)},
                depth + 1);
        token = next;
    }
}

void declarations_find_in_braces(struct arena *arena, struct declarations *all)
{
    const struct c_tokens tokens = c_tokens_of(arena, all->text);
    read_scope(&(struct finder){arena, all, tokens.items}, tokens.items,
               tokens.items + tokens.count, (struct declaration){0}, 0);
}
