#include "harness/value/c_outline.h"

struct survey {
    struct arena *arena;
    struct c_aliases aliases;
    struct c_outline outline;
};

static void note(struct survey *survey, struct words *list, const struct c_token *name)
{
    words_add(survey->arena, list, arena_text(survey->arena, name->text));
}

/* Such as `#define ll long long`. */
static void note_type_macros(struct survey *survey)
{
    enum { LONGEST_TYPE = 40 };
    const struct c_tokens *tokens = &survey->outline.tokens;
    for (size_t i = 0; i < tokens->macro_count; i++) {
        if (tokens->macros[i].body.size > LONGEST_TYPE)
            continue;
        struct c_tokens body = c_tokens_of(survey->arena, tokens->macros[i].body);
        struct c_parser parser = {survey->arena, &survey->aliases, body.items, NULL};
        struct c_type type;
        if (c_parse_type(&parser, &type) && parser.next->kind == C_END)
            c_aliases_add(&survey->aliases, tokens->macros[i].name, type);
    }
}

static void note_typedef(struct survey *survey, const struct c_token *after_keyword)
{
    struct c_parser parser = {survey->arena, &survey->aliases, after_keyword, NULL};
    struct c_type type;
    if (!c_parse_type(&parser, &type))
        return;
    unsigned base_stars = type.stars;
    for (const struct c_token *star = parser.next - 1; c_token_is(star, "*"); star--)
        base_stars--;
    const struct c_token *name = parser.next;
    if (type.base == C_NAMED && !type.name[0])
        type.name = arena_text(survey->arena, name->text);
    while (name->kind == C_WORD && c_token_is_any(name + 1, ", ;")) {
        c_aliases_add(&survey->aliases, name->text, type);
        if (c_token_is(name + 1, ";"))
            return;
        type.stars = base_stars;
        for (name += 2; c_token_is(name, "*"); name++)
            type.stars++;
    }
}

static void note_function(struct survey *survey, const struct c_token *first,
                          const struct c_token *name)
{
    const struct c_token *after = c_tokens_after_group(name + 1);
    struct c_function function = {
        .name = arena_text(survey->arena, name->text),
        .place = name->place,
        .has_body = c_token_is(after, "{"),
    };
    struct c_parser parser = {survey->arena, &survey->aliases, first, NULL};
    if (!c_parse_prototype(&parser, &function.prototype)) {
        function.problem = parser.problem;
        function.problem_place = parser.next->place;
        function.prototype.text = c_tokens_text(survey->arena, first, after);
    }
    /* Declarations between the parameters and the body make an old-style definition. */
    const struct prototype *prototype = &function.prototype;
    function.is_old_style = !function.problem && prototype->parameter_count &&
                            !prototype->parameters[0].name[0] && after->kind == C_WORD &&
                            prototype->parameters[0].type.base == C_NAMED &&
                            !c_token_is(after, "__attribute__");
    function.has_body |= function.is_old_style;
    struct c_outline *outline = &survey->outline;
    outline->functions = must_grow(outline->functions, outline->function_count, sizeof function);
    outline->functions[outline->function_count++] = function;
    if (function.has_body)
        note(survey, &outline->names, name);
}

/* `opening` is a brace in a declaration that starts at `first`. */
static void note_type_body(struct survey *survey, const struct c_token *first,
                           const struct c_token *opening)
{
    bool is_tagged = opening - first >= 2 && c_token_is_any(opening - 2, "struct union enum");
    const struct c_token *end = c_tokens_after_group(opening);
    if (is_tagged)
        note(survey, &survey->outline.structs, opening - 1);
    if (opening == first || !c_token_is(opening - 1 - is_tagged, "enum"))
        return;
    for (const struct c_token *token = opening + 1; token < end; token++)
        if (token->kind == C_WORD && c_token_is_any(token - 1, "{ ,"))
            note(survey, &survey->outline.names, token);
}

static bool ends_parameters(const struct c_token *first, const struct c_token *brace)
{
    return brace == first || c_token_is(brace - 1, ")");
}

/* Returns where the next declaration starts. */
static const struct c_token *survey_declaration(struct survey *survey, const struct c_token *first)
{
    bool is_typedef = c_token_is(first, "typedef"), in_initialiser = false, has_function = false;
    if (is_typedef)
        note_typedef(survey, first + 1);
    const struct c_token *token = first;
    while (token->kind != C_END && !c_token_is(token, ";")) {
        if (c_token_is(token, "{") && !in_initialiser) {
            if (ends_parameters(first, token))
                return c_tokens_after_group(token);
            note_type_body(survey, first, token);
        }
        if (c_token_is_any(token, "= ,"))
            in_initialiser = c_token_is(token, "=");
        if (token->kind == C_WORD && !in_initialiser && !c_token_is(token, "__attribute__")) {
            bool is_call_shaped = c_token_is(token + 1, "(") && !c_token_is(token + 2, "*");
            if (is_call_shaped && !is_typedef && !has_function)
                note_function(survey, first, token);
            else if (token > first && c_token_is_any(token + 1, "; , = [") &&
                     !c_token_is(first, "extern") &&
                     !c_token_is_any(token - 1, "struct union enum"))
                note(survey, &survey->outline.names, token);
            has_function |= is_call_shaped;
            /* Prototypes pasted one under another, or a macro call, lack their semicolons. */
            const struct c_token *after = is_call_shaped ? c_tokens_after_group(token + 1) : NULL;
            if (after && after->kind == C_WORD && !c_token_is(after, "__attribute__"))
                return after;
        }
        token = c_token_is_any(token, "( [ {") ? c_tokens_after_group(token) : token + 1;
    }
    return token + (token->kind != C_END);
}

struct c_outline c_outline_of(struct arena *arena, struct bytes text)
{
    struct survey survey = {.arena = arena, .outline.tokens = c_tokens_of(arena, text)};
    note_type_macros(&survey);
    for (const struct c_token *token = survey.outline.tokens.items; token->kind != C_END;)
        token = c_token_is(token, "}") ? token + 1 : survey_declaration(&survey, token);
    struct c_outline outline = survey.outline;
    outline.functions =
        arena_copy(arena, outline.functions, outline.function_count, sizeof *outline.functions);
    free(survey.outline.functions);
    c_aliases_free(&survey.aliases);
    return outline;
}

const struct c_function *c_outline_function(const struct c_outline *outline, const char *name)
{
    for (size_t i = 0; i < outline->function_count; i++)
        if (outline->functions[i].has_body && same_text(outline->functions[i].name, name))
            return &outline->functions[i];
    return NULL;
}
