#include "harness/value/c_condition.h"

#include <stdio.h>

#define PREDEFINED "__GNUC__ __linux__ __unix__ __STDC__ __STDC_VERSION__"

struct evaluation {
    struct c_definitions definitions;
    const struct c_token *next;
    bool is_unsure;
};

bool c_is_defined(struct c_definitions definitions, const struct c_token *name)
{
    return map_get(definitions.index, name->text, NULL) || c_token_is_any(name, PREDEFINED);
}

/* Each character of an operator is a token of its own. */
static bool accept(struct evaluation *evaluation, const char *symbol)
{
    size_t size = strlen(symbol);
    for (size_t i = 0; i < size; i++)
        if (!bytes_equal(evaluation->next[i].text, (struct bytes){symbol + i, 1}))
            return false;
    evaluation->next += size;
    return true;
}

static long long number_in(struct evaluation *evaluation, struct bytes text)
{
    char digits[32], *end = NULL;
    snprintf(digits, sizeof digits, "%.*s", (int)smaller(text.size, sizeof digits), text.data);
    const char *start = digits + strspn(digits, "(");
    long long number = strtoll(start, &end, 0);
    evaluation->is_unsure |= end == start || end[strspn(end, "uUlL)")];
    return number;
}

static long long evaluate_or(struct evaluation *evaluation);

static long long evaluate_term(struct evaluation *evaluation)
{
    if (accept(evaluation, "!"))
        return !evaluate_term(evaluation);
    if (accept(evaluation, "(")) {
        long long value = evaluate_or(evaluation);
        evaluation->is_unsure |= !accept(evaluation, ")");
        return value;
    }
    bool asks = c_token_is(evaluation->next, "defined");
    evaluation->next += asks;
    bool is_bracketed = asks && accept(evaluation, "(");
    const struct c_token *term = evaluation->next;
    evaluation->next += term->kind != C_END;
    evaluation->is_unsure |= is_bracketed && !accept(evaluation, ")");
    if (asks)
        return c_is_defined(evaluation->definitions, term);
    size_t index = 0;
    if (map_get(evaluation->definitions.index, term->text, &index))
        return number_in(evaluation, evaluation->definitions.macros[index].body);
    bool is_undefined = term->kind == C_WORD && !c_token_is_any(term, PREDEFINED " true");
    return is_undefined ? 0 : number_in(evaluation, term->text);
}

static long long evaluate_comparison(struct evaluation *evaluation)
{
    static const struct {
        const char *symbol;
        bool if_less, if_equal, if_greater;
    } comparisons[] = {{"==", 0, 1, 0}, {"!=", 1, 0, 1}, {"<=", 1, 1, 0},
                       {">=", 0, 1, 1}, {"<", 1, 0, 0},  {">", 0, 0, 1}};
    long long left = evaluate_term(evaluation);
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (accept(evaluation, comparisons[i].symbol)) {
            long long right = evaluate_term(evaluation);
            return left < right    ? comparisons[i].if_less
                   : left == right ? comparisons[i].if_equal
                                   : comparisons[i].if_greater;
        }
    }
    return left;
}

static long long evaluate_and(struct evaluation *evaluation)
{
    long long value = evaluate_comparison(evaluation);
    while (accept(evaluation, "&&"))
        value = evaluate_comparison(evaluation) && value;
    return value;
}

static long long evaluate_or(struct evaluation *evaluation)
{
    long long value = evaluate_and(evaluation);
    while (accept(evaluation, "||"))
        value = evaluate_and(evaluation) || value;
    return value;
}

bool c_condition_holds(struct c_definitions definitions, const struct c_token *tokens)
{
    struct evaluation evaluation = {definitions, tokens, false};
    return evaluate_or(&evaluation) || evaluation.is_unsure || evaluation.next->kind != C_END;
}
