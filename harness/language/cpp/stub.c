/* The C++ that follows a candidate's own, and calls it. The compiler works out each method's own
 * parameter types; all that is looked for here is the class that has the method. */
#include "harness/language/cpp/recipe.h"
#include "harness/value/c_tokens.h"

enum { MOST_NAMESPACE_DEPTH = 8 };

struct search {
    struct arena *arena;
    const char *method;
    struct words owners; /* "" for a free function */
    struct words classes;
};

static bool declares(const struct c_token *name, const char *method)
{
    bool is_call = c_token_is_any(name - 1, ". return = ( ,") ||
                   (c_token_is(name - 1, ">") && c_token_is(name - 2, "-"));
    return c_token_is(name, method) && c_token_is(name + 1, "(") && !is_call;
}

static bool has_method(const struct c_token *opening, const char *method)
{
    const struct c_token *end = c_tokens_after_group(opening);
    for (const struct c_token *token = opening + 1; token < end;
         token = c_token_is(token, "{") ? c_tokens_after_group(token) : token + 1)
        if (declares(token, method))
            return true;
    return false;
}

static void search_scope(struct search *search, const struct c_token *first,
                         const struct c_token *end, const char *scope, unsigned depth)
{
    for (const struct c_token *token = first; token < end;) {
        const struct c_token *opening = token;
        bool is_named_block =
            c_token_is_any(token, "class struct namespace") && token[1].kind == C_WORD;
        while (is_named_block && opening < end && !c_token_is_any(opening, "{ ; ( > = *"))
            opening++;
        if (is_named_block && c_token_is(opening, "{")) {
            const char *name = arena_printf(search->arena, "%s::%s", scope,
                                            arena_text(search->arena, token[1].text));
            if (!c_token_is(token, "namespace"))
                words_add(search->arena, &search->classes, name + 2);
            if (c_token_is(token, "namespace") && depth < MOST_NAMESPACE_DEPTH)
                search_scope(search, opening + 1, c_tokens_after_group(opening), name, depth + 1);
            else if (has_method(opening, search->method))
                words_add(search->arena, &search->owners, name + 2);
        }
        token =
            c_token_is(opening, "{") ? c_tokens_after_group(opening) : opening + (opening == token);
    }
}

static bool is_free_function(const struct c_tokens *tokens, const char *name)
{
    for (const struct c_token *token = tokens->items; token->kind != C_END;
         token = c_token_is(token, "{") ? c_tokens_after_group(token) : token + 1)
        if (token != tokens->items && c_token_is(token, name) && c_token_is(token + 1, "("))
            return true;
    return false;
}

static void add_canonical_type(struct buffer *out, struct type type)
{
    static const char *const names[LEAF_COUNT] = {
        [LEAF_VOID] = "void",      [LEAF_BOOL] = "bool",   [LEAF_CHAR] = "char",
        [LEAF_STRING] = "string",  [LEAF_REAL] = "double", [LEAF_LIST] = "ListNode*",
        [LEAF_TREE] = "TreeNode*", [LEAF_OBJECT] = ""};
    buffer_repeat(out, "vector<", type.depth);
    if (leaf_is_integer(type.leaf))
        buffer_printf(out, "%s%s", type.leaf == LEAF_UNSIGNED ? "unsigned " : "",
                      type.size == 8 ? "long long" : "int");
    else
        buffer_add_text(out, names[type.leaf]);
    buffer_repeat(out, ">", type.depth);
}

static void add_wanted(struct buffer *out, const struct signature *signature, const char *name)
{
    buffer_add_text(out, "  wanted: ");
    add_canonical_type(out, signature->slots[0].type);
    buffer_printf(out, " %s(", name);
    for (unsigned slot = signature->first_typed; slot <= signature->argument_count; slot++) {
        buffer_repeat(out, ", ", slot > signature->first_typed);
        add_canonical_type(out, signature->slots[slot].type);
        buffer_printf(out, "%s %s", signature->slots[slot].type.depth ? "&" : "",
                      signature->slots[slot].name);
    }
    buffer_add_text(out, ")\n");
}

/* Writes `pattern` for each argument, with its slot in place of each #. */
static void for_arguments(struct buffer *out, const struct signature *signature,
                          const char *separator, const char *pattern)
{
    SCOPED_ARENA(arena);
    for (unsigned slot = signature->first_typed; slot <= signature->argument_count; slot++) {
        buffer_repeat(out, separator, slot > signature->first_typed);
        buffer_add_replacing(out, bytes_of(pattern), "#", arena_printf(&arena, "%u", slot));
    }
}

/* One overload for each way to declare it. Having so many parameters, they also tell it from a
 * helper of the same name. A constructor's types cannot be asked for, so it gets the site's. */
static void write_state(struct buffer *out, const struct signature *signature, const char *owner,
                        const char *method)
{
    static const char *const pointers[][2] = {
        {", class K", "K::*"}, {", class K", "K::*"}, {"", "*"}};
    buffer_add_text(out, "template <class R");
    for_arguments(out, signature, "", ", class A#");
    buffer_add_text(out, "> struct holder { kept<R> result; void *object; ");
    for_arguments(out, signature, "", "kept<A#> a#; using type# = A#; ");
    buffer_add_text(out, "};\n");
    for (size_t i = 0; method && i < COUNT_OF(pointers); i++) {
        buffer_printf(out, "template <class R%s", pointers[i][0]);
        for_arguments(out, signature, "", ", class A#");
        buffer_add_text(out, "> holder<R");
        for_arguments(out, signature, "", ", A#");
        buffer_printf(out, "> describe(R (%s)(", pointers[i][1]);
        for_arguments(out, signature, ", ", "A#");
        buffer_printf(out, ")%s);\n", i == 1 ? " const" : "");
    }
    if (method) {
        buffer_printf(out, "using state = decltype(describe(&%s%s::%s));\n", owner[0] ? "::" : "",
                      owner, method);
        return;
    }
    buffer_add_text(out, "using state = holder<void *");
    for (unsigned slot = 1; slot <= signature->argument_count; slot++) {
        buffer_add_text(out, ", ");
        add_canonical_type(out, signature->slots[slot].type);
        buffer_add_char(out, '&');
    }
    buffer_add_text(out, ">;\n");
}

static void write_function(struct buffer *out, const struct build_spec *spec, size_t index,
                           const char *owner, const char *method)
{
    const struct signature *signature = spec->interface.functions[index];
    const struct slot *slots = signature->slots;
    bool is_design = spec->interface.is_class;
    unsigned answer = signature->answer_slot;
    buffer_printf(out, "namespace rookjudge::function_%zu {\n", index);
    write_state(out, signature, owner, method);
    buffer_add_text(out,
                    "ROOKJUDGE_COLD void prepare(slot *s) { auto *k = new state(); keep(s, k);\n");
    if (!is_design && owner[0])
        buffer_printf(out, "k->object = new ::%s();\n", owner);
    for (unsigned slot = signature->first_typed; slot <= signature->argument_count; slot++)
        buffer_printf(out, "load<%d, %u>(k->a%u, s[%u]);\n", slots[slot].type.leaf,
                      slots[slot].type.depth, slot, slot);
    buffer_add_text(out, "}\nvoid call(slot *s) { auto *k = kept_in<state>(s); ");
    if (!method)
        buffer_printf(out, "s->as.pointer = new ::%s(", owner);
    else if (owner[0])
        buffer_printf(out, "%sstatic_cast<::%s *>(%s)->%s(", slots->type.leaf ? "k->result = " : "",
                      owner, is_design ? "s[1].as.pointer" : "k->object", method);
    else
        buffer_printf(out, "%s::%s(", slots->type.leaf ? "k->result = " : "", method);
    for_arguments(out, signature, ", ", "static_cast<state::type# &&>(k->a#)");
    buffer_add_text(out,
                    "); }\nROOKJUDGE_COLD void finish(slot *s) { auto *k = kept_in<state>(s);\n");
    if (method && slots->type.leaf)
        buffer_printf(out, "store<%d, %u>(k->result, s[0]);\n", slots->type.leaf,
                      slots->type.depth);
    if (answer)
        buffer_printf(out, "store<%d, %u>(k->a%u, s[%u]);\n", slots[answer].type.leaf,
                      slots[answer].type.depth, answer, answer);
    buffer_add_text(out, "}\nconst rookjudge_shape shapes[] = {");
    for (unsigned slot = 0; slot <= signature->argument_count; slot++) {
        const struct node_kind *kind = type_node_kind(slots[slot].type.leaf);
        buffer_printf(out, "shape<%d, %u%s%s>(), ", slots[slot].type.leaf, slots[slot].type.depth,
                      kind ? ", ::" : "", kind ? kind->tag : "");
    }
    buffer_add_text(out, "};\n}\n");
}

/* Returns the class, "" for a free function, or NULL after saying why there is none. */
static const char *find_owner(struct search *search, const struct c_tokens *tokens,
                              const struct build_spec *spec, struct buffer *refusal,
                              const char *file)
{
    search_scope(search, tokens->items, tokens->items + tokens->count, "", 0);
    if (spec->interface.is_class &&
        words_contain(&search->classes, spec->interface.functions[0]->call_name))
        return spec->interface.functions[0]->call_name;
    if (search->owners.count == 1 ||
        (search->owners.count == 0 && (spec->interface.count && !spec->interface.is_class) &&
         is_free_function(tokens, search->method)))
        return search->owners.count ? search->owners.items[0] : "";
    buffer_truncate(refusal, 0);
    buffer_printf(refusal, STAGE_FROM_WORK "%s: error: %s %s", file,
                  search->owners.count ? "several classes define" : "no class defines",
                  search->method);
    for (size_t i = 0; i < search->owners.count; i++)
        buffer_printf(refusal, "%s%s", i ? ", " : ": ", search->owners.items[i]);
    buffer_add_char(refusal, '\n');
    return NULL;
}

static bool write_calls(struct buffer *out, struct buffer *refusal, const struct build_spec *spec,
                        size_t only, const struct c_tokens *tokens, const char *file)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(table);
    buffer_printf(refusal,
                  STAGE_FROM_WORK "%s: error: it cannot be called as the suite calls it; is each "
                                  "method public, with these types?\n",
                  file);
    for (size_t i = 0; i < spec->interface.count; i++) {
        const struct signature *signature = spec->interface.functions[i];
        bool is_constructor = spec->interface.is_class && i == 0;
        if ((only != ALL_FUNCTIONS && only != i) || spec->interface.functions[i]->is_destructor) {
            buffer_add_text(&table, "{}, ");
            continue;
        }
        struct search search = {
            .arena = &arena,
            .method = spec->interface.functions[is_constructor ? smaller(1, spec->interface.count - 1) : i]->call_name};
        const char *owner = find_owner(&search, tokens, spec, refusal, file);
        add_wanted(refusal, signature, signature->call_name);
        if (!owner)
            return false;
        write_function(out, spec, i, owner, is_constructor ? NULL : search.method);
        buffer_printf(&table,
                      "{function_%zu::call, function_%zu::shapes, %u, %u, %d, "
                      "function_%zu::prepare, function_%zu::finish}, ",
                      i, i, signature->argument_count, signature->answer_slot,
                      signature->result_counts_answer, i, i);
    }
    buffer_printf(out,
                  "namespace rookjudge { const rookjudge_function functions[] = {%s}; }\n"
                  "extern \"C\" ROOKJUDGE_ENTRY = {nullptr, rookjudge::functions, nullptr, 0};\n",
                  buffer_text(&table));
    return true;
}

bool cpp_write_unit(struct buffer *unit, struct buffer *refusal, const struct build_spec *spec,
                    size_t only, const struct named_file *entry)
{
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(calls);
    struct c_tokens tokens = c_tokens_of(&arena, entry->content);
    struct search classes = {&arena, "", {0}, {0}};
    search_scope(&classes, tokens.items, tokens.items + tokens.count, "", 0);
    bool is_program = !spec->interface.count;
    buffer_printf(unit, "#include \"%s\"\n", is_program ? CPP_DRIVER_FILE : CPP_PRELUDE_FILE);
    for (enum leaf leaf = LEAF_LIST; !is_program && leaf <= LEAF_TREE; leaf++)
        if (!words_contain(&classes.classes, type_node_kind(leaf)->tag))
            buffer_printf(unit, "ROOKJUDGE_DEFINE_%s;\n", leaf == LEAF_LIST ? "LIST" : "TREE");
    buffer_printf(unit, "#include \"%s\"\n#line 1 \"" STAGE_FROM_WORK GENERATED_PREFIX "calls\"\n",
                  entry->name);
    for (size_t i = 0; i < tokens.macro_count;
         i++) /* none of the candidate's may change our words */
        if (!bytes_are(tokens.macros[i].name, "main"))
            buffer_printf(unit, "#undef %.*s\n", (int)tokens.macros[i].name.size,
                          tokens.macros[i].name.data);
    buffer_add_text(unit, "static const auto rookjudge_earlier_handler = "
                          "std::set_terminate(rookjudge::report_exception);\n");
    if (is_program) {
        buffer_printf(refusal, STAGE_FROM_WORK "%s: error: the function main is missing\n",
                      entry->name);
        buffer_add_text(&calls, "extern \"C\" ROOKJUDGE_ENTRY = {reinterpret_cast<void "
                                "(*)()>(&main), nullptr, nullptr, 0};\n");
    } else if (!write_calls(&calls, refusal, spec, only, &tokens, entry->name)) {
        return false;
    }
    buffer_add_bytes(unit, buffer_bytes(&calls));
    return true;
}
