/* The compiler works out each method's own parameter types. All that is looked for here is the
 * class that has the method. */
#include "harness/language/cpp/stub.h"
#include <ctype.h>

enum { MOST_NAMESPACE_DEPTH = 8 };

struct search {
    struct arena *arena;
    const char *method;
    struct words owners; /* "" for a free function */
    struct words classes;
    const char *solution; /* the class of that name, if it has the method or may inherit it */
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
            if (c_token_is(token + 1, "Solution") && !c_token_is(token, "namespace") &&
                !search->solution && (opening > token + 3 || has_method(opening, search->method)))
                search->solution = name + 2;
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
        if (token != tokens->items && c_token_is(token, name) && c_token_is(token + 1, "(") &&
            !c_token_is_any(token - 1, ": =") && !c_token_is(c_tokens_after_group(token + 1), ";"))
            return true;
    return false;
}

static void add_canonical_type(struct buffer *out, struct type type, const char *scope)
{
    static const char *const names[LEAF_COUNT] = {
        [LEAF_VOID] = "void",      [LEAF_BOOL] = "bool",   [LEAF_CHAR] = "char",
        [LEAF_STRING] = "string",  [LEAF_REAL] = "double", [LEAF_LIST] = "ListNode*",
        [LEAF_TREE] = "TreeNode*", [LEAF_OBJECT] = ""};
    for (unsigned i = 0; i < type.depth; i++)
        buffer_printf(out, "%svector<", scope);
    if (leaf_is_integer(type.leaf))
        buffer_printf(out, "%s%s", type.leaf == LEAF_UNSIGNED ? "unsigned " : "",
                      type.size == 8 ? "long long" : "int");
    else
        buffer_printf(out, "%s%s", type.leaf == LEAF_STRING ? scope : "",
                      type.leaf > LEAF_TREE ? "Node*" : names[type.leaf]);
    buffer_repeat(out, ">", type.depth);
}

static void add_wanted(struct buffer *out, const struct signature *signature, const char *name)
{
    buffer_add_text(out, "  wanted: ");
    add_canonical_type(out, signature->slots[0].type, "");
    buffer_printf(out, " %s(", name);
    for (unsigned slot = signature->first_typed; slot <= signature->argument_count; slot++) {
        if (slot > signature->first_typed)
            buffer_add_text(out, ", ");
        add_canonical_type(out, signature->slots[slot].type, "");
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
        if (slot > signature->first_typed)
            buffer_add_text(out, separator);
        buffer_add_replacing(out, bytes_of(pattern), "#", arena_printf(&arena, "%u", slot));
    }
}

/* One overload for each way to declare it. Having so many parameters, they also tell it from a
 * helper of the same name. A constructor's types cannot be asked for, so it gets LeetCode's. */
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
        add_canonical_type(out, signature->slots[slot].type, "std::");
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
    buffer_add_text(
        out, "static ROOKJUDGE_COLD void prepare(slot *s) { auto *k = new state(); keep(s, k);\n");
    if (!is_design && owner[0])
        buffer_printf(out, "k->object = new ::%s();\n", owner);
    for (unsigned slot = signature->first_typed; slot <= signature->argument_count; slot++)
        buffer_printf(out, "load<%d, %u>(k->a%u, s[%u]);\n", slots[slot].type.leaf,
                      slots[slot].type.depth, slot, slot);
    buffer_add_text(out, "}\nstatic void call(slot *s) { auto *k = kept_in<state>(s); ");
    if (!method)
        buffer_printf(out, "s->as.pointer = new ::%s(", owner);
    else if (owner[0])
        buffer_printf(out, "%sstatic_cast<::%s *>(%s)->%s(", slots->type.leaf ? "k->result = " : "",
                      owner, is_design ? "s[1].as.pointer" : "k->object", method);
    else
        buffer_printf(out, "%s::%s(", slots->type.leaf ? "k->result = " : "", method);
    for_arguments(out, signature, ", ", "static_cast<state::type# &&>(k->a#)");
    buffer_add_text(
        out, "); }\nstatic ROOKJUDGE_COLD void finish(slot *s) { auto *k = kept_in<state>(s);\n");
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

/* Returns the class, "" for a free function, or NULL if there is none or several. */
static const char *find_owner(struct search *search, const struct c_tokens *tokens,
                              const struct interface *interface)
{
    search_scope(search, tokens->items, tokens->items + tokens->count, "", 0);
    if (interface->is_class && words_contain(&search->classes, interface->functions[0]->call_name))
        return interface->functions[0]->call_name;
    if (search->solution || search->owners.count == 1)
        return search->solution ? search->solution : search->owners.items[0];
    return !search->owners.count && !interface->is_class && is_free_function(tokens, search->method)
               ? ""
               : NULL;
}

/* A prototype in C does not show whether a method starts with a capital. */
static const char *as_spelt(const struct c_stub *stub, const char *method)
{
    char *capital = arena_text(stub->arena, bytes_of(method));
    capital[0] = (char)toupper(capital[0] & 0xff);
    const struct c_tokens *tokens = &stub->outline->tokens;
    bool is_found[2] = {false, false};
    for (size_t i = 2; i < tokens->count; i++) {
        is_found[0] |= declares(&tokens->items[i], method) &&
                       c_token_is_any(c_tokens_after_group(&tokens->items[i + 1]), "{ const");
        is_found[1] |= declares(&tokens->items[i], capital) &&
                       !c_token_is_any(&tokens->items[i - 1], "{ } ; : new explicit");
    }
    return is_found[1] && !is_found[0] ? capital : method;
}

enum c_fit cpp_stub_write_call(struct c_stub *stub, size_t index, bool is_defined)
{
    const struct interface *interface = &stub->spec->interface;
    const struct signature *signature = interface->functions[index];
    bool is_constructor = interface->is_class && index == 0;
    if (signature->is_destructor)
        return C_FIT_MISSING;
    struct search search = {
        .arena = stub->arena,
        .method = interface->functions[is_constructor ? smaller(1, interface->count - 1) : index]
                      ->call_name};
    if (interface->is_class)
        search.method = as_spelt(stub, search.method);
    const char *owner = find_owner(&search, &stub->outline->tokens, interface);
    owner = !owner && is_defined && !interface->is_class ? "" : owner;
    buffer_printf(
        &stub->refusal, "%s: error: %s%s", stub->path,
        owner ? "it cannot be called with these arguments; is each method public, with these types?"
        : search.owners.count ? "several classes define "
                              : "no class defines ",
        owner ? "" : search.method);
    for (size_t i = 0; !owner && i < search.owners.count; i++)
        buffer_printf(&stub->refusal, "%s%s", i ? ", " : ": ", search.owners.items[i]);
    buffer_add_char(&stub->refusal, '\n');
    add_wanted(&stub->refusal, signature, signature->call_name);
    if (!owner)
        return search.owners.count ? C_FIT_WRONG : C_FIT_MISSING;
    write_function(&stub->calls, stub->spec, index, owner, is_constructor ? NULL : search.method);
    const char *scope = arena_printf(stub->arena, "rookjudge::function_%zu", index);
    buffer_printf(&stub->calls,
                  "ROOKJUDGE_LINKED ROOKJUDGE_ROW " STUB_ROW
                  " = {%s::call, %s::shapes, %u, %u, %d, %s::prepare, %s::finish};\n",
                  index, scope, scope, signature->argument_count, signature->answer_slot,
                  signature->result_counts_answer, scope, scope);
    return C_FIT_CALLED;
}
