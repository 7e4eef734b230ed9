#include "harness/value/prototype.h"

#include "harness/base/text.h"

enum { MOST_PARAMETERS = 100 };

#define QUALIFIERS "const volatile restrict __restrict __restrict__"
#define NOT_PART_OF_THE_TYPE "static inline extern register __inline __inline__ _Noreturn"
#define BASIC_WORDS "void _Bool char short int long signed unsigned float double"

static const struct {
    const char *names;
    enum c_base base;
    unsigned size;
} standard_types[] = {
    {"bool", C_BOOL, 1},
    {"int8_t", C_SIGNED, 1},
    {"int16_t", C_SIGNED, 2},
    {"int32_t", C_SIGNED, 4},
    {"int64_t intmax_t intptr_t ssize_t ptrdiff_t", C_SIGNED, 8},
    {"uint8_t", C_UNSIGNED, 1},
    {"uint16_t", C_UNSIGNED, 2},
    {"uint32_t uint", C_UNSIGNED, 4},
    {"uint64_t uintmax_t uintptr_t size_t ulong", C_UNSIGNED, 8},
};

void c_aliases_add(struct c_aliases *aliases, struct bytes name, struct c_type type)
{
    aliases->types = must_grow(aliases->types, aliases->count, sizeof *aliases->types);
    map_set(&aliases->index, name, aliases->count);
    aliases->types[aliases->count++] = type;
}

void c_aliases_free(struct c_aliases *aliases)
{
    map_free(&aliases->index);
    free(aliases->types);
}

static bool fail(struct c_parser *parser, const char *problem)
{
    parser->problem = problem;
    return false;
}

static bool accept(struct c_parser *parser, const char *text)
{
    bool found = c_token_is(parser->next, text);
    parser->next += found;
    return found;
}

static void spell(struct c_parser *parser, struct buffer *spelling)
{
    if (spelling->size && !text_ends_with(spelling->data, "*"))
        buffer_add_text(spelling, " ");
    buffer_add_bytes(spelling, parser->next->text);
    parser->next++;
}

static void skip_attributes(struct c_parser *parser)
{
    while (accept(parser, "__attribute__"))
        parser->next = c_tokens_after_group(parser->next);
}

static struct c_type type_called(struct c_parser *parser, const struct c_token *name)
{
    size_t index = 0;
    if (parser->aliases && map_get(&parser->aliases->index, name->text, &index))
        return parser->aliases->types[index];
    for (size_t i = 0; i < COUNT_OF(standard_types); i++)
        if (c_token_is_any(name, standard_types[i].names))
            return (struct c_type){.base = standard_types[i].base, .size = standard_types[i].size};
    return (struct c_type){.base = C_NAMED, .name = arena_text(parser->arena, name->text)};
}

static struct c_type basic_type(struct bytes words)
{
    bool is_long = bytes_contain(words, "long");
    if (bytes_contain(words, "void"))
        return (struct c_type){.base = C_VOID};
    if (bytes_contain(words, "_Bool"))
        return (struct c_type){.base = C_BOOL, .size = 1};
    if (bytes_contain(words, "double"))
        return is_long ? (struct c_type){.base = C_NAMED, .name = "long double"}
                       : (struct c_type){.base = C_REAL, .size = 8};
    if (bytes_contain(words, "float"))
        return (struct c_type){.base = C_REAL, .size = 4};
    bool is_char = bytes_contain(words, "char");
    if (is_char && !bytes_contain(words, "signed"))
        return (struct c_type){.base = C_CHAR, .size = 1};
    return (struct c_type){
        .base = bytes_contain(words, "unsigned") ? C_UNSIGNED : C_SIGNED,
        .size = is_char                         ? 1
                : bytes_contain(words, "short") ? 2
                : is_long                       ? 8
                                                : 4,
    };
}

static void parse_tagged(struct c_parser *parser, struct c_type *type, struct buffer *spelling)
{
    *type = c_token_is(parser->next, "enum") ? (struct c_type){.base = C_SIGNED, .size = 4}
                                             : (struct c_type){.base = C_NAMED, .name = ""};
    spell(parser, spelling);
    if (parser->next->kind == C_WORD) {
        type->name = arena_text(parser->arena, parser->next->text);
        spell(parser, spelling);
    }
    if (c_token_is(parser->next, "{"))
        parser->next = c_tokens_after_group(parser->next);
}

bool c_parse_type(struct c_parser *parser, struct c_type *type)
{
    SCOPED_BUFFER(spelling);
    bool is_basic = false, is_named = false;
    for (skip_attributes(parser); parser->next->kind == C_WORD; skip_attributes(parser)) {
        if (c_token_is_any(parser->next, NOT_PART_OF_THE_TYPE)) {
            parser->next++;
        } else if (c_token_is_any(parser->next, QUALIFIERS " " BASIC_WORDS)) {
            is_basic |= c_token_is_any(parser->next, BASIC_WORDS);
            spell(parser, &spelling);
        } else if (is_basic || is_named) {
            break;
        } else if (c_token_is_any(parser->next, "struct union enum")) {
            parse_tagged(parser, type, &spelling);
            is_named = true;
        } else {
            *type = type_called(parser, parser->next);
            spell(parser, &spelling);
            is_named = true;
        }
    }
    if (!is_basic && !is_named)
        return fail(parser, "a type is due here");
    if (is_basic)
        *type = basic_type(buffer_bytes(&spelling));
    while (c_token_is_any(parser->next, "* " QUALIFIERS)) {
        type->stars += c_token_is(parser->next, "*");
        spell(parser, &spelling);
    }
    skip_attributes(parser);
    type->spelling = arena_text(parser->arena, buffer_bytes(&spelling));
    return true;
}

static bool parse_parameter(struct c_parser *parser, struct c_parameter *parameter)
{
    *parameter = (struct c_parameter){.name = "", .place = parser->next->place};
    if (c_token_is(parser->next, "."))
        return fail(parser, "a variable number of arguments (...) is not supported");
    if (!c_parse_type(parser, &parameter->type))
        return false;
    if (parser->next->kind == C_WORD)
        parameter->name = arena_text(parser->arena, parser->next++->text);
    if (c_token_is(parser->next, "[")) {
        parser->next = c_tokens_after_group(parser->next);
        parameter->type.stars++;
        parameter->type.spelling = arena_printf(parser->arena, "%s *", parameter->type.spelling);
    }
    skip_attributes(parser);
    if (c_token_is(parser->next, "["))
        return fail(parser, "an array of fixed-size rows is not supported: use a pointer to "
                            "pointers, such as int **grid");
    if (c_token_is(parser->next, "("))
        return fail(parser, "a pointer to a function or to a fixed-size array is not supported");
    if (c_token_is_any(parser->next, "< & :"))
        return fail(parser, "this is not C, nor a signature in another language that can be read");
    return true;
}

static bool parse_parameters(struct c_parser *parser, struct prototype *prototype)
{
    struct c_parameter parameters[MOST_PARAMETERS];
    size_t count = 0;
    if (c_token_is(parser->next, "void") && c_token_is(parser->next + 1, ")"))
        parser->next++;
    while (!accept(parser, ")")) {
        if (count && !accept(parser, ","))
            return fail(parser, "a comma or a closing parenthesis is due here");
        if (count == MOST_PARAMETERS)
            return fail(parser, "there are too many parameters");
        if (!parse_parameter(parser, &parameters[count++]))
            return false;
    }
    prototype->parameters = arena_copy(parser->arena, parameters, count, sizeof *parameters);
    prototype->parameter_count = count;
    return true;
}

bool c_parse_prototype(struct c_parser *parser, struct prototype *prototype)
{
    const struct c_token *first = parser->next;
    *prototype = (struct prototype){0};
    if (!c_parse_type(parser, &prototype->result))
        return false;
    if (c_token_is_any(parser->next, "< & :"))
        return fail(parser, "this is not C, nor a signature in another language that can be read");
    if (parser->next->kind != C_WORD)
        return fail(parser, "a prototype starts with the result's type and the function's name, "
                            "as in int add(int a, int b)");
    prototype->place = parser->next->place;
    prototype->name = arena_text(parser->arena, parser->next++->text);
    if (!accept(parser, "("))
        return fail(parser, "an opening parenthesis is due here");
    if (!parse_parameters(parser, prototype))
        return false;
    prototype->text = c_tokens_text(parser->arena, first, parser->next);
    return true;
}
