#include "harness/language/c/stub.h"

#include "harness/base/text.h"
#include "harness/language/c/binding.h"

/* One function: as it is wanted, and as the source has it. */
struct bound {
    size_t index;
    const struct signature *wanted;
    const struct prototype *own;
    const struct role *roles;
};

/* Our reading of the source is only a guess until the compiler has agreed with it. */
static void write_types(struct c_stub *stub, const struct bound *bound)
{
    struct buffer *out = &stub->types;
    const struct prototype *own = bound->own;
    size_t n = bound->index;
    buffer_printf(out, "typedef %s rookjudge_type_%zu_0;\n", own->result.spelling, n);
    for (size_t i = 0; i < own->parameter_count; i++)
        buffer_printf(out, "typedef %s rookjudge_type_%zu_%zu;\n", own->parameters[i].type.spelling,
                      n, i + 1);
    buffer_printf(out, "typedef rookjudge_type_%zu_0 rookjudge_signature_%zu(", n, n);
    for (size_t i = 0; i < own->parameter_count; i++)
        buffer_printf(out, "%srookjudge_type_%zu_%zu", i ? ", " : "", n, i + 1);
    buffer_printf(out, "%s);\n", own->parameter_count ? "" : "void");
    buffer_printf(out,
                  "ROOKJUDGE_REQUIRE(__builtin_types_compatible_p(__typeof__(%s), "
                  "rookjudge_signature_%zu));\n",
                  own->name, n);
    /* Volatile, so that the function is not compiled a second time into its caller. */
    buffer_printf(out, "static rookjudge_signature_%zu *volatile rookjudge_function_%zu = %s;\n", n,
                  n, own->name);
}

/* An expression of the type that lies `stars` pointers below a parameter; 0 is the result. */
static const char *pointee(struct c_stub *stub, const struct bound *bound, size_t position,
                           unsigned stars)
{
    return arena_printf(stub->arena, "(%.*s(rookjudge_type_%zu_%zu)0)", (int)stars, "********",
                        bound->index, position);
}

/* Of the source's parameter that carries a slot's value, from 1; 0 for the result. */
static size_t position_of(const struct bound *bound, unsigned slot)
{
    for (size_t i = 0; slot && i < bound->own->parameter_count; i++)
        if (bound->roles[i].slot == slot && bound->roles[i].level == 0)
            return i + 1;
    return 0;
}

/* Characters whose count the source does not take have to end as a string does. */
static struct type type_as_called(const struct bound *bound, unsigned slot)
{
    struct type type = bound->wanted->slots[slot].type;
    bool is_string = slot && type.leaf == LEAF_CHAR && type.depth;
    for (size_t i = 0; i < bound->own->parameter_count; i++)
        is_string &= bound->roles[i].slot != slot || bound->roles[i].level != type.depth;
    return is_string ? (struct type){LEAF_STRING, type.depth - 1, 1} : type;
}

static void write_shape(struct c_stub *stub, const struct bound *bound, unsigned slot)
{
    struct buffer *out = &stub->calls;
    struct type type = type_as_called(bound, slot);
    size_t position = position_of(bound, slot);
    struct c_type own = position ? bound->own->parameters[position - 1].type : bound->own->result;
    const struct node_kind *kind = type_node_kind(type.leaf);
    const char *item = pointee(stub, bound, position, type.depth + (kind != NULL));
    /* At the wanted size, bits are read with the wanted sign, as a call through its type would.
     */
    if (leaf_is_integer(type.leaf) && own.size != type.size)
        type.leaf = own.base == C_SIGNED ? LEAF_SIGNED : LEAF_UNSIGNED;
    buffer_printf(out, "    {%d, %u, ", type.leaf, type.depth);
    if (type.leaf == LEAF_VOID || type.leaf == LEAF_OBJECT || type.leaf == LEAF_STRING)
        buffer_add_text(out, "0, 0, {0");
    else if (!kind)
        buffer_printf(out, "sizeof %s, 0, {0", item);
    else
        buffer_printf(out, "sizeof %s, sizeof %s.val, {", item, item);
    for (size_t i = 0; kind && i < COUNT_OF(kind->fields) && kind->fields[i]; i++)
        buffer_printf(out, "__builtin_offsetof(__typeof__%s, %s), ", item, kind->fields[i]);
    buffer_add_text(out, "}},\n");
}

static const char *field_for(struct type type)
{
    if (type.depth || type.leaf >= LEAF_STRING)
        return "as.pointer";
    return type.leaf == LEAF_REAL ? "as.real" : "as.integer";
}

static void write_argument(struct c_stub *stub, const struct bound *bound, size_t index)
{
    static const char *const sizes[] = {NULL, "count", "column_sizes", "inner_sizes"};
    struct buffer *out = &stub->calls;
    struct role role = bound->roles[index];
    buffer_printf(out, "%s(rookjudge_type_%zu_%zu)", index ? ", " : "", bound->index, index + 1);
    if (role.slot == 0 && role.level == 1)
        buffer_add_text(out, "&rookjudge_count");
    else
        buffer_printf(out, "%srookjudge_slots[%u].%s%s", role.slot ? "" : "&", role.slot,
                      role.level ? sizes[role.level]
                                 : field_for(bound->wanted->slots[role.slot].type),
                      role.level == 2 && !bound->own->parameters[index].type.stars ? "[0]" : "");
}

/* A struct of the source's own may use LeetCode's names for fields of other types. */
static void require_node_fields(struct c_stub *stub, const struct bound *bound, unsigned slot)
{
    struct type type = bound->wanted->slots[slot].type;
    const struct node_kind *kind = type_node_kind(type.leaf);
    const char *node = pointee(stub, bound, position_of(bound, slot), type.depth + 1);
    for (size_t i = 0; kind && i < COUNT_OF(kind->fields) && kind->fields[i]; i++) {
        const char *field = kind->fields[i];
        bool is_count = bytes_start_with(bytes_of(field), "num");
        if (i == 0 || is_count)
            buffer_printf(&stub->calls,
                          "ROOKJUDGE_REQUIRE(sizeof(%s.%s %% 2) && sizeof %s.%s %s);\n", node,
                          field, node, field, is_count ? "== 4" : "<= 8");
        else
            buffer_printf(&stub->calls, "ROOKJUDGE_REQUIRE(sizeof *%s.%s);\n", node, field);
    }
}

static void write_call(struct c_stub *stub, const struct bound *bound)
{
    struct buffer *out = &stub->calls;
    const struct prototype *own = bound->own;
    struct type result = bound->wanted->slots[0].type;
    const char *count_type = "0";
    for (size_t i = 0; i < own->parameter_count; i++) {
        if (bound->roles[i].slot == 0 && bound->roles[i].level == 1)
            count_type = pointee(stub, bound, i + 1, 1);
        if (bound->roles[i].level >= 2 && own->parameters[i].type.stars)
            buffer_printf(out, "ROOKJUDGE_REQUIRE(sizeof %s == 4);\n",
                          pointee(stub, bound, i + 1, own->parameters[i].type.stars));
    }
    buffer_printf(out,
                  "static void rookjudge_call_%zu(struct rookjudge_slot *rookjudge_slots)\n{\n"
                  "    __typeof__(%s) rookjudge_count = 0;\n    ",
                  bound->index, count_type);
    if (result.leaf != LEAF_VOID)
        buffer_printf(out, "rookjudge_slots[0].%s = %s", field_for(result),
                      own->result.stars ? "(void *)" : "");
    buffer_printf(out, "rookjudge_function_%zu(", bound->index);
    for (size_t i = 0; i < own->parameter_count; i++)
        write_argument(stub, bound, i);
    buffer_printf(out,
                  ");\n    rookjudge_slots[0].count = rookjudge_count;\n}\n"
                  "static const struct rookjudge_shape rookjudge_shapes_%zu[] = {\n",
                  bound->index);
    for (unsigned slot = 0; slot <= bound->wanted->argument_count; slot++)
        write_shape(stub, bound, slot);
    buffer_add_text(out, "};\n");
}

void c_stub_explain_missing(struct buffer *out, const struct c_outline *outline, const char *name,
                            const char *prototype, const char *file)
{
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < outline->function_count; i++)
        if (outline->functions[i].has_body)
            suggestion_offer(&suggestion, outline->functions[i].name);
    if (suggestion.best) {
        struct place place = c_outline_function(outline, suggestion.best)->place;
        buffer_printf(out, "%s:%u:%u: error: the function %s is missing; is %s meant to be it?\n",
                      file, place.line, place.column, name, suggestion.best);
    } else {
        buffer_printf(out, "%s: error: the function %s is missing\n", file, name);
    }
    buffer_printf(out, "  wanted: %s\n", prototype);
}

static void explain_mismatch(struct buffer *out, const struct c_function *own,
                             const struct signature *wanted, const char *file)
{
    buffer_printf(out,
                  "%s:%u:%u: error: %s does not have the prototype that is called\n"
                  "  wanted: %s\n  found:  %s\n",
                  file, own->place.line, own->place.column, own->name, wanted->prototype.text,
                  own->prototype.text);
    for (unsigned slot = 0; slot <= wanted->argument_count; slot++) {
        const struct node_kind *kind = type_node_kind(wanted->slots[slot].type.leaf);
        if (kind) {
            buffer_printf(out, "  with:   struct %s { %s };\n", kind->tag, kind->members);
            break;
        }
    }
}

enum c_fit c_stub_write_call(struct c_stub *stub, size_t index, bool is_defined)
{
    const struct signature *wanted = stub->spec->interface.functions[index];
    const struct c_function *own = c_outline_function(stub->outline, wanted->prototype.name);
    struct bound bound = {index, wanted, &wanted->prototype, wanted->roles};
    if (own)
        explain_mismatch(&stub->refusal, own, wanted, stub->path);
    else
        c_stub_explain_missing(&stub->refusal, stub->outline, wanted->prototype.name,
                               wanted->prototype.text, stub->path);
    if (!own && !is_defined)
        return C_FIT_MISSING;
    /* The compiler checks no old-style definition, so only its count of parameters can be. */
    if (own && own->is_old_style &&
        own->prototype.parameter_count != wanted->prototype.parameter_count)
        return C_FIT_WRONG;
    if (own && !own->problem && !own->is_old_style) {
        struct role *roles =
            arena_allocate(stub->arena, own->prototype.parameter_count, sizeof *roles);
        if (!c_bind(wanted, &own->prototype, stub->spec->prelude, roles))
            return C_FIT_WRONG;
        bound = (struct bound){index, wanted, &own->prototype, roles};
    }
    write_types(stub, &bound);
    for (unsigned slot = 0; slot <= wanted->argument_count; slot++)
        require_node_fields(stub, &bound, slot);
    write_call(stub, &bound);
    buffer_printf(&stub->calls,
                  "ROOKJUDGE_ROW " STUB_ROW
                  " = {rookjudge_call_%zu, rookjudge_shapes_%zu, %u, %u, %d};\n",
                  index, index, index, wanted->argument_count, wanted->answer_slot,
                  wanted->result_counts_answer);
    return C_FIT_CALLED;
}

/* The preamble gives the source's own another symbol. */
bool c_stub_wrap_main(struct c_stub *stub)
{
    const struct c_function *own = c_outline_function(stub->outline, "main");
    if (!own || own->problem || own->prototype.result.base != C_VOID || own->prototype.result.stars)
        return false;
    buffer_add_text(&stub->calls, "ROOKJUDGE_WRAP_MAIN\n");
    return true;
}

void c_stub_finish(struct c_stub *stub, const char *start, struct buffer *code)
{
    const struct interface *interface = &stub->spec->interface;
    const struct c_tokens *tokens = &stub->outline->tokens;
    const char *destructor = "0";
    buffer_printf(code, "#pragma GCC system_header\n%s", buffer_text(&stub->types));
    for (size_t i = 0; i < tokens->macro_count; i++)
        buffer_printf(code, "#undef %.*s\n", (int)tokens->macros[i].name.size,
                      tokens->macros[i].name.data);
    buffer_add_text(code, start);
    for (size_t i = 0; i < interface->count; i++)
        buffer_printf(code, "ROOKJUDGE_LINKED ROOKJUDGE_ROW " STUB_ROW ";\n", i);
    buffer_add_bytes(code, buffer_bytes(&stub->calls));
    if (!interface->count)
        return;
    buffer_add_text(code, "static const struct rookjudge_function *const rookjudge_rows[] = {");
    for (size_t i = 0; i < interface->count; i++) {
        buffer_printf(code, "&" STUB_ROW ", ", i);
        if (interface->functions[i]->is_destructor)
            destructor = arena_printf(stub->arena, "&" STUB_ROW, i);
    }
    bool is_c = !start[0];
    buffer_printf(code, "};\nROOKJUDGE_ENTRY = {rookjudge_rows, %s, %d};\n", destructor,
                  !same_text(destructor, "0") && is_c);
}

void c_stub_free(struct c_stub *stub)
{
    buffer_free(&stub->types);
    buffer_free(&stub->calls);
    buffer_free(&stub->refusal);
}
