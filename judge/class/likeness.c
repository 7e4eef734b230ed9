#include "judge/class/likeness.h"

#include <ctype.h>

#include "harness/base/text.h"
#include "harness/language/table.h"
#include "harness/value/lexemes.h"

enum { FEWEST_TOKENS = 25, KEPT_DIGITS = 32, MOST_INDENTS = 100 };

/* Words that no student chose. Languages that the suite defines count as C. */
static const char common_words[] =
    "assert break case catch class const continue default do else enum false finally for if import "
    "new null return static switch this throw true try void while";
#define TYPED_WORDS "char double float int long private protected public short volatile "
static const char *const own_words[] = {
    [SYNTAX_OF_C] = TYPED_WORDS
    "and auto bool define delete extern fn func goto impl let loop match mut namespace not NULL "
    "nullptr or signed size_t sizeof struct template typedef typeof union unsigned using var",
    [SYNTAX_OF_JAVA] = TYPED_WORDS "boolean byte extends final instanceof interface var yield",
    [SYNTAX_OF_JAVASCRIPT] =
        "as await delete extends from function in instanceof let of typeof undefined var yield",
    [SYNTAX_OF_PYTHON] = "and as await bool def del elif except False float from global in int is "
                         "lambda match None nonlocal not or pass raise True with yield",
};

struct piece {
    const char *digest;
    size_t tokens;
};

struct cutting {
    struct arena arena;
    struct map fixed;     /* those words */
    struct map own_names; /* those that the student chose */
    struct piece *pieces;
    size_t piece_count;

    /* Of the piece in hand. */
    enum syntax syntax;
    struct map numbers; /* of its names, in the order in which they first come */
    struct buffer text;
    size_t tokens;
};

static void cutting_free(struct cutting *cutting)
{
    map_free(&cutting->fixed);
    map_free(&cutting->own_names);
    map_free(&cutting->numbers);
    buffer_free(&cutting->text);
    arena_free(&cutting->arena);
}

static bool is_sign(const struct lexeme *lexeme, char sign)
{
    return lexeme->kind == LEXEME_SIGN && lexeme->text.size == 1 && lexeme->text.data[0] == sign;
}

static bool is_name(const struct cutting *cutting, const struct lexeme *lexeme)
{
    return lexeme->kind == LEXEME_WORD && !map_get(&cutting->fixed, lexeme->text, NULL);
}

/* The brace that opens the body, if this name starts a function's definition; or NULL. */
static const struct lexeme *body_after(const struct cutting *cutting, const struct lexeme *name)
{
    if (!is_name(cutting, name) || !is_sign(name + 1, '(') || !name[1].partner)
        return NULL;
    const struct lexeme *next = name[1].partner + 1;
    for (int words = 0; words < 8 && (next->kind == LEXEME_WORD || lexeme_is(next, "->")); words++)
        next++; /* const, throws, or the result's type */
    return is_sign(next, '{') ? next : NULL;
}

static bool looks_declared(const struct lexeme *name)
{
    return is_sign(name + 1, '=') || is_sign(name - 1, '}') ||
           (name->inside == '{' && lexeme_is(name - 1, "{ ,") && lexeme_is(name + 1, ", }")) ||
           (name[-1].kind == LEXEME_WORD && !name->starts_line &&
            !lexeme_is(name - 1, "return in of case else new and or not const static if while"));
}

static bool looks_like_a_librarys(const struct lexeme *name)
{
    const struct bytes text = name->text;
    return is_sign(name + 1, '(') || name[1].is_of_type || lexeme_is(name - 1, ". ::") ||
           (text.size > 1 && isupper(text.data[0] & 0xff)) ||
           lexeme_is(name, "min max sum abs len sorted") ||
           (text.size > 2 && bytes_are(bytes_after(text, text.size - 2), "_t"));
}

/* A library's names stay, and so tell min from max. */
static void find_own_names(struct cutting *cutting, const struct lexeme *all)
{
    for (const struct lexeme *each = all; each->kind; each++)
        if (is_name(cutting, each) &&
            (looks_declared(each) || body_after(cutting, each) || !looks_like_a_librarys(each)))
            map_set(&cutting->own_names, each->text, 0);
}

/* Without its kind of quotes, or the names that are filled into it. */
static void add_script_string(struct buffer *out, const struct lexeme *string)
{
    bool is_template = string->text.data[0] == '`' || lexeme_is(string - 1, "f F"),
         is_inside = false;
    for (size_t i = 1; i + 1 < string->text.size; i++) {
        char byte = string->text.data[i];
        is_inside = is_template && (byte == '{' || (is_inside && byte != '}'));
        if (!is_inside || !(isalnum(byte & 0xff) || byte == '_'))
            buffer_add_char(out, byte);
    }
}

static void end_piece(struct cutting *cutting)
{
    if (cutting->tokens) {
        struct hasher hasher = hasher_start();
        hasher_add(&hasher, buffer_bytes(&cutting->text));
        cutting->pieces = arena_grow(&cutting->arena, cutting->pieces, cutting->piece_count,
                                     sizeof *cutting->pieces);
        cutting->pieces[cutting->piece_count++] = (struct piece){
            arena_text(&cutting->arena, bytes_of(hasher_finish(&hasher).hex)), cutting->tokens};
    }
    map_free(&cutting->numbers);
    cutting->numbers = (struct map){0};
    buffer_truncate(&cutting->text, 0);
    cutting->tokens = 0;
}

/* In System.in or Math.max it is the library's, whatever else has that name. */
static bool is_own_name(const struct cutting *cutting, const struct lexeme *word)
{
    bool is_librarys_member = lexeme_is(word - 1, ". ::") && is_name(cutting, word - 2) &&
                              !map_get(&cutting->own_names, word[-2].text, NULL);
    return word->kind == LEXEME_WORD && map_get(&cutting->own_names, word->text, NULL) &&
           !is_librarys_member;
}

static void add_token(struct cutting *cutting, const struct lexeme *lexeme)
{
    size_t number = cutting->numbers.count;
    cutting->tokens++;
    if (is_own_name(cutting, lexeme)) {
        if (!map_get(&cutting->numbers, lexeme->text, &number))
            map_set(&cutting->numbers, lexeme->text, number);
        buffer_printf(&cutting->text, "\1%zu", number);
    } else if (lexeme->kind == LEXEME_STRING && cutting->syntax >= SYNTAX_OF_JAVASCRIPT) {
        buffer_add_char(&cutting->text, '\4');
        add_script_string(&cutting->text, lexeme);
    } else {
        buffer_add_char(&cutting->text, '\2');
        buffer_add_bytes(&cutting->text, lexeme->text);
    }
}

/* Prototypes are left out, since they depend only on the order of the functions. */
static bool is_prototype(const struct lexeme *semicolon)
{
    const struct lexeme *opening = is_sign(semicolon - 1, ')') ? semicolon[-1].partner : NULL;
    return opening && !semicolon->inside && opening[-1].kind == LEXEME_WORD &&
           (opening[-2].kind == LEXEME_WORD || is_sign(opening - 2, '*'));
}

static bool opens_class(const struct lexeme *brace)
{
    return is_sign(brace, '{') && brace[-1].kind == LEXEME_WORD && lexeme_is(brace - 2, "class");
}

static void cut_at_braces(struct cutting *cutting, const struct lexeme *all)
{
    const struct lexeme *end_of_body = NULL;
    for (const struct lexeme *each = all; each->kind; each++) {
        const struct lexeme *body = end_of_body ? NULL : body_after(cutting, each);
        if (body)
            end_of_body = body->partner;
        bool ends_statement = is_sign(each, ';'),
             is_optional = cutting->syntax == SYNTAX_OF_JAVASCRIPT;
        if (!ends_statement || !is_optional)
            add_token(cutting, each);
        if (!end_of_body && ends_statement && is_prototype(each))
            cutting->tokens = 0;
        if (each == end_of_body || (!end_of_body && each->inside != '(' &&
                                    ((ends_statement && !is_optional) || opens_class(each)))) {
            end_piece(cutting);
            end_of_body = NULL;
        }
    }
}

static size_t indentation_of(const struct lexeme *lexeme, const char *text)
{
    size_t width = 0;
    for (const char *at = lexeme->text.data; at > text && at[-1] != '\n'; at--)
        width += at[-1] == '\t' ? 8 : 1;
    return width;
}

/* In Python the depth of a line is part of its meaning, but the width of a level is not. */
static void cut_at_indents(struct cutting *cutting, const struct lexeme *all, const char *text)
{
    size_t widths[MOST_INDENTS] = {0}, depth = 0, depth_of_rest = 0;
    bool is_import = false, opens_block = false;
    for (const struct lexeme *each = all; each->kind; each++) {
        if (each->starts_line && !each->inside && !lexeme_is(each, ") ] }")) {
            if (each->kind == LEXEME_STRING && (each[1].starts_line || !each[1].kind))
                continue; /* a docstring */
            size_t width = indentation_of(each, text), before = depth;
            while (depth && width < widths[depth])
                depth--;
            if (width > widths[depth] && depth + 1 < MOST_INDENTS)
                widths[++depth] = width;
            is_import = lexeme_is(each, "import from");
            opens_block =
                lexeme_is(each, "if elif else for while try except finally with def class");
            depth_of_rest = depth;
            if (lexeme_is(each, "def class") ||
                (!depth && before && !lexeme_is(each, "else elif except finally")))
                end_piece(cutting);
            if (!is_import)
                buffer_printf(&cutting->text, "\3%zu", depth);
        }
        bool goes_on = !each->inside && each[1].kind && !each[1].starts_line;
        if (is_import) /* as with an #include */
            continue;
        if (!is_sign(each, ';'))
            add_token(cutting, each);
        /* Statements that share a line count as if each had its own. */
        if (goes_on && is_sign(each, ':') && opens_block) {
            opens_block = false;
            depth_of_rest++;
            buffer_printf(&cutting->text, "\3%zu", depth_of_rest);
        } else if (goes_on && is_sign(each, ';')) {
            buffer_printf(&cutting->text, "\3%zu", depth_of_rest);
        }
    }
}

/* The lexer passes over directives, but a macro is code. */
static struct bytes with_macros(struct arena *arena, struct bytes text)
{
    SCOPED_BUFFER(out);
    bool goes_on = false;
    for (struct bytes line; text_next_line(&text, &line);) {
        const struct bytes rest = text_trim(line);
        struct bytes words = bytes_after(rest, rest.size > 0), word, name, value;
        bool starts = bytes_start_with(rest, "#") && text_next_word(&words, &word) &&
                      bytes_are(word, "define") && text_next_word(&words, &name) &&
                      text_next_word(&words, &value); /* an include guard has no value */
        bool is_macro = goes_on || starts;
        goes_on = is_macro && rest.size && rest.data[rest.size - 1] == '\\';
        if (is_macro)
            line = (struct bytes){rest.data + starts, rest.size - starts - goes_on};
        buffer_add_bytes(&out, line);
        buffer_add_text(&out, is_macro && !goes_on ? "\n;\n" : "\n");
    }
    return arena_bytes(arena, buffer_bytes(&out));
}

static void fix_words(struct cutting *cutting, const char *words)
{
    for (struct bytes rest = bytes_of(words), word; text_next_word(&rest, &word);)
        map_set(&cutting->fixed, word, 0);
}

static void cut(struct cutting *cutting, struct named_files files)
{
    fix_words(cutting, common_words);
    const struct lexeme **lexemes =
        arena_allocate(&cutting->arena, files.count, sizeof(struct lexeme *));
    enum syntax *syntaxes = arena_allocate(&cutting->arena, files.count, sizeof *syntaxes);
    for (size_t i = 0; i < files.count; i++) {
        const struct language *language = language_of(files.items[i].name);
        const struct bytes text = files.items[i].content;
        syntaxes[i] = syntax_of(language ? language->key : "c");
        fix_words(cutting, own_words[syntaxes[i]]);
        lexemes[i] = lexemes_of(
            &cutting->arena, syntaxes[i] == SYNTAX_OF_C ? with_macros(&cutting->arena, text) : text,
            syntaxes[i]);
        find_own_names(cutting, lexemes[i]);
    }
    for (size_t i = 0; i < files.count; i++) {
        cutting->syntax = syntaxes[i];
        if (syntaxes[i] == SYNTAX_OF_PYTHON)
            cut_at_indents(cutting, lexemes[i], files.items[i].content.data);
        else
            cut_at_braces(cutting, lexemes[i]);
        end_piece(cutting);
    }
}

void given_code_add(struct given_code *given, struct named_files files)
{
    SCOPED(cutting_free) struct cutting cutting = {0};
    SCOPED_ARENA(arena);
    struct named_files code = {0};
    for (size_t i = 0; i < files.count; i++)
        if (language_of(files.items[i].name) || path_is_header(files.items[i].name))
            named_files_add(&arena, &code, files.items[i]);
    cut(&cutting, code);
    for (size_t i = 0; i < cutting.piece_count; i++)
        map_set(&given->pieces, arena_bytes(&given->arena, bytes_of(cutting.pieces[i].digest)), 0);
}

void given_code_free(struct given_code *given)
{
    map_free(&given->pieces);
    arena_free(&given->arena);
}

static int by_digest(const void *a, const void *b)
{
    return strcmp(((const struct piece *)a)->digest, ((const struct piece *)b)->digest);
}

const char *likeness_of(struct arena *arena, const struct given_code *given,
                        struct named_files files)
{
    SCOPED(cutting_free) struct cutting cutting = {0};
    struct hasher hasher = hasher_start();
    size_t tokens = 0;
    cut(&cutting, files);
    if (cutting.piece_count)
        qsort(cutting.pieces, cutting.piece_count, sizeof *cutting.pieces, by_digest);
    for (size_t i = 0; i < cutting.piece_count; i++) {
        const struct piece *piece = &cutting.pieces[i];
        if (map_get(&given->pieces, bytes_of(piece->digest), NULL))
            continue;
        hasher_add_text(&hasher, piece->digest);
        tokens += piece->tokens;
    }
    return tokens < FEWEST_TOKENS
               ? NULL
               : arena_text(arena, (struct bytes){hasher_finish(&hasher).hex, KEPT_DIGITS});
}
