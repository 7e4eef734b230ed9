#include "judge/audit/mutations.h"

#include "harness/base/text.h"
#include "harness/value/lexemes.h"

/* What a word or an operator between two values is mistaken for. */
static const char *const swaps[][3] = {
    {"<", "<=", "+ 1 <"}, {"<=", "<"},       {">", ">=", "- 1 >"}, {">=", ">"},
    {"==", "!=", ">="},   {"!=", "==", ">"}, {"===", "!==", ">="}, {"!==", "===", ">"},
    {"+", "-"},           {"-", "+"},        {"*", "+"},           {"/", "*"},
    {"%", "/"},           {"//", "/"},       {"+=", "=", "-="},    {"-=", "+="},
    {"*=", "+="},         {"|=", "="},       {"^=", "|="},         {"&&", "||"},
    {"||", "&&"},         {"and", "or"},     {"or", "and"},        {"&", "|"},
    {"|", "&"},           {"^", "|"},        {"<<", ">>"},         {">>", "<<"},
};

/* The same for a word or an operator that need not stand between two values. */
static const char *const lone_swaps[][3] = {
    {"true", "false"},      {"false", "true"},     {"True", "False"},
    {"False", "True"},      {"min", "max"},        {"max", "min"},
    {"any", "all"},         {"all", "any"},        {"++", "--"},
    {"--", "++"},           {"break", "continue"}, {"continue", "break"},
    {"while", "if"},        {"floor", "ceil"},     {"ceil", "floor"},
    {"int64_t", "int32_t"}, {"double", "float"},   {"uint64_t", "uint32_t"},
};

struct mutator {
    struct arena *arena;
    struct bytes text;
    enum syntax syntax;
    struct mutations found;
};

static struct bytes span_of(const struct lexeme *first, const struct lexeme *last)
{
    return (struct bytes){first->text.data,
                          (size_t)(last->text.data - first->text.data) + last->text.size};
}

/* Without `change`, it is "OLD to NEW". */
static void add(struct mutator *mutator, const struct lexeme *first, const struct lexeme *last,
                const char *replacement, const char *change)
{
    struct mutations *found = &mutator->found;
    const struct bytes old = span_of(first, last);
    SCOPED_BUFFER(padded);
    buffer_add_text(&padded, replacement);
    buffer_repeat(&padded, mutator->syntax == SYNTAX_OF_PYTHON ? " \\\n" : "\n",
                  text_count(old, '\n'));
    found->items = arena_grow(mutator->arena, found->items, found->count, sizeof *found->items);
    found->items[found->count++] = (struct mutation){
        (size_t)(old.data - mutator->text.data), old.size,
        arena_text(mutator->arena, buffer_bytes(&padded)),
        change ? change
               : arena_printf(mutator->arena, "%.*s to %s", (int)old.size, old.data, replacement),
        first->line};
}

static void swap(struct mutator *mutator, const struct lexeme *at, const char *const (*table)[3],
                 size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 1; j < 3 && table[i][j] && bytes_are(at->text, table[i][0]); j++)
            add(mutator, at, at, table[i][j],
                strchr(table[i][j], '1') ? "the bound is off by one" : NULL);
}

static void change_number(struct mutator *mutator, const struct lexeme *at)
{
    char *suffix = NULL;
    const char *text = arena_text(mutator->arena, at->text);
    unsigned long long number = strtoull(text, &suffix, 0);
    if (suffix[strspn(suffix, "uUlLn")] || number > INT64_MAX)
        return;
    add(mutator, at, at, arena_printf(mutator->arena, "%llu%s", number + 1, suffix), NULL);
    if (number)
        add(mutator, at, at, arena_printf(mutator->arena, "%llu%s", number - 1, suffix), NULL);
    if (strpbrk(suffix, "lL"))
        add(mutator, at, at, arena_printf(mutator->arena, "%llu", number), NULL);
}

static bool ends_line(const struct mutator *mutator, const struct lexeme *next)
{
    if (mutator->syntax == SYNTAX_OF_PYTHON)
        return next->starts_line && !next->inside && !next->partner;
    return mutator->syntax == SYNTAX_OF_JAVASCRIPT && next->starts_line &&
           next->kind == LEXEME_WORD && lexeme_ends_value(next - 1);
}

/* The last lexeme before one of `stops`, or before the end of the statement or the brackets. */
static const struct lexeme *last_before(const struct mutator *mutator, const struct lexeme *at,
                                        const char *stops)
{
    for (;; at++) {
        at = at->partner > at ? at->partner : at;
        if (!at->kind || !at[1].kind || lexeme_is(at + 1, stops) || lexeme_is(at + 1, ") ] } ;") ||
            ends_line(mutator, at + 1))
            return at;
    }
}

#define BETWEEN_OPERANDS "&& || and or ? : , = if elif else while return for =>"

static void lose_operands(struct mutator *mutator, const struct lexeme *at)
{
    const struct lexeme *first = at;
    while (first[-1].kind && !lexeme_is(first - 1, BETWEEN_OPERANDS " ( [ { } ; += |= &=") &&
           !(first < at && ends_line(mutator, first)))
        first = first[-1].partner ? first[-1].partner : first - 1;
    if (first < at && !lexeme_is(first - 1, "&& || and or"))
        add(mutator, first, at, "", "a condition is lost");
    add(mutator, at, last_before(mutator, at + 1, BETWEEN_OPERANDS), "", "a condition is lost");
}

static void lose_branch(struct mutator *mutator, const struct lexeme *at)
{
    static const char *const truths[][2] = {[SYNTAX_OF_C] = {"(0)", "(1)"},
                                            [SYNTAX_OF_JAVA] = {"(false)", "(true)"},
                                            [SYNTAX_OF_JAVASCRIPT] = {"(false)", "(true)"},
                                            [SYNTAX_OF_PYTHON] = {"(False)", "(True)"}};
    const struct lexeme *last = mutator->syntax == SYNTAX_OF_PYTHON
                                    ? last_before(mutator, at + 1, ": else for if")
                                : lexeme_is(at + 1, "(") ? at[1].partner
                                                         : NULL;
    if (!last)
        return;
    add(mutator, at + 1, last, truths[mutator->syntax][0], "the branch is lost");
    add(mutator, at + 1, last, truths[mutator->syntax][1], "the branch is always taken");
}

static bool starts_statement(const struct mutator *mutator, const struct lexeme *at)
{
    const struct lexeme *before = at - 1;
    if (mutator->syntax == SYNTAX_OF_PYTHON)
        return !at->inside && (at->starts_line || lexeme_is(before, ";"));
    return at->inside == '{' && (lexeme_is(before, "; { } else") || ends_line(mutator, at) ||
                                 (lexeme_is(before, ")") && before->partner &&
                                  lexeme_is(before->partner - 1, "if for while")));
}

static void lose_statement(struct mutator *mutator, const struct lexeme *at)
{
    bool is_jump = lexeme_is(at, "break continue"), is_python = mutator->syntax == SYNTAX_OF_PYTHON,
         declares = at[1].kind == LEXEME_WORD || at[1].is_of_type ||
                    lexeme_is(at + 1, "* & :: :") ||
                    (lexeme_is(at + 1, "[") && lexeme_is(at + 2, "]"));
    if (!is_jump &&
        (declares || !(at->kind == LEXEME_WORD || lexeme_is(at, "++ -- * [ (")) ||
         lexeme_is(at, "if elif else for while do switch case default return try except "
                       "finally catch with def class function import from pass assert "
                       "const let var constructor")))
        return;
    const struct lexeme *last = is_jump ? at : last_before(mutator, at, "");
    if (!is_python && (lexeme_is(last, "}") ||
                       (mutator->syntax != SYNTAX_OF_JAVASCRIPT && !lexeme_is(last + 1, ";"))))
        return;
    add(mutator, at, last,
        is_python                  ? "pass"
        : lexeme_is(last + 1, ";") ? ""
                                   : ";",
        is_jump ? arena_printf(mutator->arena, "%.*s is lost", (int)at->text.size, at->text.data)
                : "the statement is lost");
}

static void mutate_at(struct mutator *mutator, const struct lexeme *at)
{
    bool is_python = mutator->syntax == SYNTAX_OF_PYTHON;
    if (at->kind == LEXEME_STRING || at->is_of_type)
        return;
    bool is_only_a_name = lexeme_is(at, "min max any all floor ceil") && !lexeme_is(at + 1, "(");
    if (starts_statement(mutator, at))
        lose_statement(mutator, at);
    if (lexeme_ends_value(at - 1) && (at->inside || mutator->syntax != SYNTAX_OF_C))
        swap(mutator, at, swaps, COUNT_OF(swaps));
    /* Outside braces, a type is likely to be in a prototype, which has to stay. */
    if (!is_only_a_name && (at->inside == '{' || !lexeme_is(at, "double int64_t uint64_t")))
        swap(mutator, at, lone_swaps, COUNT_OF(lone_swaps));
    if (at->kind == LEXEME_NUMBER)
        change_number(mutator, at);
    else if (lexeme_is(at, "&& || and or") && at[1].kind && lexeme_ends_value(at - 1))
        lose_operands(mutator, at);
    else if (lexeme_is(at, "if elif") && at[1].kind)
        lose_branch(mutator, at);
    else if (lexeme_is(at, is_python ? "not" : "!"))
        add(mutator, at, at, "", "a negation is lost");
    else if (lexeme_is(at, "long") && !lexeme_is(at - 1, "long") && !is_python && at->inside)
        add(mutator, at, at + lexeme_is(at + 1, "long"), "int", NULL);
    else if (lexeme_is(at, "abs fabs llabs") && lexeme_is(at + 1, "("))
        add(mutator, at - (lexeme_is(at - 1, ". ::") ? 2 : 0), at, "", "abs is lost");
    else if (is_python && lexeme_is(at, ")") && at->partner && lexeme_is(at->partner - 1, "range"))
        add(mutator, at, at, " - 1)", "the range is off by one");
}

struct mutations mutations_of(struct arena *arena, struct bytes text,
                              const struct language *language)
{
    SCOPED_ARENA(scratch);
    struct mutator mutator = {arena, text, .syntax = syntax_of(language->key)};
    for (const struct lexeme *at = lexemes_of(&scratch, text, mutator.syntax); at->kind; at++)
        mutate_at(&mutator, at);
    return mutator.found;
}
