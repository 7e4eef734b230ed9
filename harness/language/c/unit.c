#include "harness/language/c/unit.h"

#include <stdio.h>

#include "harness/base/text.h"
#include "harness/language/c/compiler.h"
#include "harness/language/c/messages.h"

/* Such a macro only works if it comes before the first header. */
static void write_feature_macros(struct buffer *out, const struct c_tokens *tokens)
{
    for (size_t i = 0; i < tokens->macro_count; i++) {
        struct bytes name = tokens->macros[i].name, body = tokens->macros[i].body;
        if ((bytes_start_with(name, "_") && bytes_contain(name, "_SOURCE")) ||
            bytes_are(name, "NDEBUG"))
            buffer_printf(out, "#define %.*s %.*s\n", (int)name.size, name.data, (int)body.size,
                          body.data);
    }
}

static bool interface_uses(const struct build_spec *spec, enum leaf leaf)
{
    for (size_t i = 0; i < spec->interface.count; i++)
        for (unsigned slot = 0; slot <= spec->interface.functions[i]->argument_count; slot++)
            if (spec->interface.functions[i]->slots[slot].type.leaf == leaf)
                return true;
    return false;
}

static bool mentions(const struct c_candidate *candidate, const char *word)
{
    for (const struct c_token *token = candidate->outline.tokens.items; token->kind != C_END;
         token++)
        if (token->kind == C_WORD && bytes_start_with(token->text, word))
            return true;
    for (size_t i = 0; i < candidate->outline.tokens.macro_count; i++)
        if (bytes_contain(candidate->outline.tokens.macros[i].body, word))
            return true;
    return false;
}

/* The site defines these for a solution, but two files in three define them too. */
static void write_structs(struct buffer *out, const struct c_candidate *candidate,
                          const struct c_attempt *attempt)
{
    for (enum leaf leaf = LEAF_FIRST_NODE; leaf < LEAF_COUNT; leaf++) {
        const struct node_kind *kind = type_node_kind(leaf);
        bool is_due = interface_uses(candidate->spec, leaf) ||
                      (leaf <= LEAF_TREE && mentions(candidate, kind->tag));
        if (is_due && !words_contain(&candidate->outline.structs, kind->tag) &&
            !words_contain(&attempt->unwanted_tags, kind->tag))
            buffer_printf(out, "struct %s { %s };\n", kind->tag, kind->members);
    }
}

static void write_headers(struct buffer *out, const struct c_candidate *candidate,
                          const struct c_attempt *attempt)
{
    const struct c_outline *outline = &candidate->outline;
    write_feature_macros(out, &outline->tokens);
    buffer_repeat(out, "#include \"" PRELUDE_FILE "\"\n", !attempt->guesses_headers);
    for (size_t i = 0; attempt->guesses_headers && i < attempt->headers.count; i++)
        buffer_printf(out, "#include <%s>\n", attempt->headers.items[i]);
    /* It is long, and few need it. A file that includes it may set its options first. */
    if (mentions(candidate, "UT_hash_handle") &&
        !bytes_contain(candidate->source, "#define UTHASH_H"))
        buffer_add_text(out, "#include <uthash.h>\n");
    /* The file's own bool, true or isdigit is not to be taken for the headers' macro. */
    for (size_t i = 0; i < outline->names.count; i++)
        if (!same_text(outline->names.items[i], "defined") &&
            !bytes_start_with(bytes_of(outline->names.items[i]), "__"))
            buffer_printf(out, "#undef %s\n", outline->names.items[i]);
    for (size_t i = 0; i < attempt->renamed.count; i++)
        buffer_printf(out, "#define %s " RENAMED_PREFIX "%s\n", attempt->renamed.items[i],
                      attempt->renamed.items[i]);
}

struct c_attempt c_unit_first_attempt(struct arena *arena, const struct c_candidate *candidate)
{
    /* A compiler puts its own code in place of these, and turns a loop in one into a call of it. */
    static const char *const builtins[] = {"abs",    "labs",   "memcpy", "memmove", "memset",
                                           "strcat", "strchr", "strcmp", "strcpy",  "strlen"};
    struct c_attempt attempt = {.with_headers = candidate->spec->prelude};
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (!c_outline_function(&candidate->outline, builtins[i]))
            continue;
        if (attempt.with_headers)
            words_add(arena, &attempt.renamed, builtins[i]);
        else if (!attempt.flags.count)
            words_add(arena, &attempt.flags, "-fno-builtin");
    }
    return attempt;
}

void c_unit_write(struct buffer *out, const struct c_candidate *candidate,
                  const struct c_attempt *attempt)
{
    if (attempt->with_headers)
        write_headers(out, candidate, attempt);
    if (candidate->spec->prelude)
        write_structs(out, candidate, attempt);
    for (size_t i = 0; i < attempt->called_early.count; i++)
        buffer_printf(out, "void %s();\n", attempt->called_early.items[i]);
    if (attempt->is_linked && c_outline_function(&candidate->outline, "main"))
        buffer_add_text(out, "#pragma weak main\n");
    buffer_printf(out, "#include \"" ENTRY_HEADER "\"\n#include \"%s\"\n", candidate->name);
    if (attempt->with_stub)
        buffer_add_text(out, "#include \"" STUB_FILE "\"\n");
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

static bool add_once(struct arena *arena, struct words *words, const char *word)
{
    if (words_contain(words, word))
        return false;
    words_add(arena, words, word);
    return true;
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
static bool avoid_clashes(struct arena *arena, const struct c_candidate *candidate,
                          struct bytes messages, struct c_attempt *attempt)
{
    const struct c_outline *outline = &candidate->outline;
    const char *name = "";
    bool changed = false;
    for (struct bytes line; text_next_line(&messages, &line);) {
        if (bytes_contain(line, ": error: typedef redefinition"))
            name = name_pointed_at(arena, &outline->tokens, line);
        else if (bytes_contain(line, "error: ") || bytes_contain(line, ": warning: "))
            name = is_clash(line) ? quoted_name(arena, line) : "";
        if (!name[0] || !bytes_contain(line, ": note: "))
            continue;
        bool is_own =
            words_contain(&outline->names, name) || words_contain(&outline->structs, name);
        if (bytes_start_with(line, STAGE_FROM_WORK UNIT_FILE))
            changed |= add_once(arena, &attempt->unwanted_tags, name);
        else if (is_own && !bytes_start_with(line, STAGE_FROM_WORK))
            changed |= add_once(arena, &attempt->renamed, name);
        else if (bytes_contain(line, "previous implicit") && returns_nothing(outline, name))
            changed |= add_once(arena, &attempt->called_early, name); /* gcc only warns of it */
    }
    return changed;
}

bool c_unit_remedy(struct arena *arena, const struct c_candidate *candidate, struct bytes messages,
                   struct c_attempt *attempt)
{
#if defined(__x86_64__)
    /* Static arrays of more than 2 GiB in all. Whether they are too large is for the run to show.
     */
    if (bytes_contain(messages, "relocation truncated to fit") ||
        bytes_contain(messages, "R_X86_64_PC32 out of range"))
        return add_once(arena, &attempt->flags, "-mcmodel=medium");
#endif
    if (!candidate->spec->prelude)
        return false;
    /* C99's `extern inline` means the opposite of GNU's. */
    if (bytes_contain(messages, "undefined") && bytes_contain(candidate->source, "extern inline"))
        return add_once(arena, &attempt->flags, "-fno-gnu89-inline");
    return avoid_clashes(arena, candidate, messages, attempt);
}
