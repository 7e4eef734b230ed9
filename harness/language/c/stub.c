#include "harness/language/c/stub.h"

#include "harness/base/text.h"
#include "harness/language/c/binding.h"

/* The candidate's macros are in force, and its types may depend on them. So those types get names
 * of ours first, and the rest follows once no macro can stand for one of our fields. */
struct writing {
    struct buffer types;
    struct buffer calls;
    struct arena arena;
};

/* One function: the suite's view of it, and the candidate's. */
struct bound {
    size_t index;
    const struct signature *wanted;
    const struct prototype *own;
    const struct role *roles;
};

static void release_writing(struct writing *writing)
{
    buffer_free(&writing->types);
    buffer_free(&writing->calls);
    arena_free(&writing->arena);
}

/* Our reading of the candidate is only a guess until the compiler has agreed with it. */
static void write_types(struct writing *writing, const struct bound *bound)
{
    struct buffer *out = &writing->types;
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
static const char *pointee(struct writing *writing, const struct bound *bound, size_t position,
                           unsigned stars)
{
    return arena_printf(&writing->arena, "(%.*s(rookjudge_type_%zu_%zu)0)", (int)stars, "********",
                        bound->index, position);
}

/* Of the candidate's parameter that carries a slot's value, from 1; 0 for the result. */
static size_t position_of(const struct bound *bound, unsigned slot)
{
    for (size_t i = 0; slot && i < bound->own->parameter_count; i++)
        if (bound->roles[i].slot == slot && bound->roles[i].level == 0)
            return i + 1;
    return 0;
}

/* Characters whose count the candidate does not take have to end as a string does. */
static struct type type_as_called(const struct bound *bound, unsigned slot)
{
    struct type type = bound->wanted->slots[slot].type;
    bool is_string = slot && type.leaf == LEAF_CHAR && type.depth;
    for (size_t i = 0; i < bound->own->parameter_count; i++)
        is_string &= bound->roles[i].slot != slot || bound->roles[i].level != type.depth;
    return is_string ? (struct type){LEAF_STRING, type.depth - 1, 1} : type;
}

static void write_shape(struct writing *writing, const struct bound *bound, unsigned slot)
{
    struct buffer *out = &writing->calls;
    struct type type = type_as_called(bound, slot);
    size_t position = position_of(bound, slot);
    struct c_type own = position ? bound->own->parameters[position - 1].type : bound->own->result;
    const struct node_kind *kind = type_node_kind(type.leaf);
    const char *item = pointee(writing, bound, position, type.depth + (kind != NULL));
    /* At the suite's size, bits are read with the suite's sign, as a call through its type would.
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

static void write_argument(struct writing *writing, const struct bound *bound, size_t index)
{
    static const char *const sizes[] = {NULL, "count", "column_sizes", "inner_sizes"};
    struct buffer *out = &writing->calls;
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

/* A struct of the candidate's own may use the site's names for fields of other types. */
static void require_node_fields(struct writing *writing, const struct bound *bound, unsigned slot)
{
    struct type type = bound->wanted->slots[slot].type;
    const struct node_kind *kind = type_node_kind(type.leaf);
    const char *node = pointee(writing, bound, position_of(bound, slot), type.depth + 1);
    for (size_t i = 0; kind && i < COUNT_OF(kind->fields) && kind->fields[i]; i++) {
        const char *field = kind->fields[i];
        bool is_count = bytes_start_with(bytes_of(field), "num");
        if (i == 0 || is_count)
            buffer_printf(&writing->calls,
                          "ROOKJUDGE_REQUIRE(sizeof(%s.%s %% 2) && sizeof %s.%s %s);\n", node,
                          field, node, field, is_count ? "== 4" : "<= 8");
        else
            buffer_printf(&writing->calls, "ROOKJUDGE_REQUIRE(sizeof *%s.%s);\n", node, field);
    }
}

static void write_call(struct writing *writing, const struct bound *bound)
{
    struct buffer *out = &writing->calls;
    const struct prototype *own = bound->own;
    struct type result = bound->wanted->slots[0].type;
    const char *count_type = "0";
    for (size_t i = 0; i < own->parameter_count; i++) {
        if (bound->roles[i].slot == 0 && bound->roles[i].level == 1)
            count_type = pointee(writing, bound, i + 1, 1);
        if (bound->roles[i].level >= 2 && own->parameters[i].type.stars)
            buffer_printf(out, "ROOKJUDGE_REQUIRE(sizeof %s == 4);\n",
                          pointee(writing, bound, i + 1, own->parameters[i].type.stars));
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
        write_argument(writing, bound, i);
    buffer_printf(out,
                  ");\n    rookjudge_slots[0].count = rookjudge_count;\n}\n"
                  "static const struct rookjudge_shape rookjudge_shapes_%zu[] = {\n",
                  bound->index);
    for (unsigned slot = 0; slot <= bound->wanted->argument_count; slot++)
        write_shape(writing, bound, slot);
    buffer_add_text(out, "};\n");
}

static void explain_missing(struct buffer *out, const struct c_outline *outline, const char *name,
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
                  "%s:%u:%u: error: %s does not have the prototype that the suite calls\n"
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

/* A function that we cannot find may still be there, made by a macro. Declared hidden, it cannot
 * turn out to be libc's function of that name. */
static void insist_on_own(struct writing *writing, const char *name)
{
    buffer_printf(&writing->types,
                  "extern __typeof__(%s) %s __attribute__((__visibility__(\"hidden\")));\n", name,
                  name);
}

struct problems {
    struct buffer certain;  /* these rule the call out */
    struct buffer likely;   /* functions that we did not find */
    struct buffer possible; /* all the others, whose types the compiler may yet reject */
};

static void write_function(struct writing *writing, const struct build_spec *spec, size_t index,
                           const struct c_outline *outline, const char *file,
                           struct problems *problems)
{
    const struct signature *wanted = spec->interface.functions[index];
    const struct c_function *own = c_outline_function(outline, wanted->prototype.name);
    struct bound bound = {index, wanted, &wanted->prototype, wanted->roles};
    if (!own) {
        explain_missing(&problems->likely, outline, wanted->prototype.name, wanted->prototype.text,
                        file);
        insist_on_own(writing, wanted->prototype.name);
    } else if (!own->problem || own->is_old_style) {
        struct role *roles =
            arena_allocate(&writing->arena, own->prototype.parameter_count, sizeof *roles);
        bool fits = !own->is_old_style && c_bind(wanted, &own->prototype, spec->prelude, roles);
        explain_mismatch(fits ? &problems->possible : &problems->certain, own, wanted, file);
        if (!fits)
            return;
        bound = (struct bound){index, wanted, &own->prototype, roles};
    } else {
        explain_mismatch(&problems->likely, own, wanted, file);
    }
    write_types(writing, &bound);
    for (unsigned slot = 0; slot <= wanted->argument_count; slot++)
        require_node_fields(writing, &bound, slot);
    write_call(writing, &bound);
}

static void write_functions(struct writing *writing, const struct build_spec *spec, size_t only,
                            const struct c_outline *outline, const char *file,
                            struct problems *problems)
{
    SCOPED_BUFFER(table);
    const char *destructor = "0";
    for (size_t i = 0; i < spec->interface.count; i++) {
        const struct signature *wanted = spec->interface.functions[i];
        if ((only != ALL_FUNCTIONS && only != i) ||
            (spec->interface.functions[i]->is_destructor &&
             !c_outline_function(outline, wanted->prototype.name))) {
            buffer_add_text(&table, "    {0},\n");
            continue;
        }
        if (spec->interface.functions[i]->is_destructor)
            destructor = arena_printf(&writing->arena, "&rookjudge_functions[%zu]", i);
        write_function(writing, spec, i, outline, file, problems);
        buffer_printf(&table, "    {rookjudge_call_%zu, rookjudge_shapes_%zu, %u, %u, %d},\n", i, i,
                      wanted->argument_count, wanted->answer_slot, wanted->result_counts_answer);
    }
    buffer_printf(&writing->calls,
                  "static const struct rookjudge_function rookjudge_functions[] = {\n%s};\n"
                  "ROOKJUDGE_ENTRY = {0, rookjudge_functions, %s, 0};\n",
                  buffer_text(&table), destructor);
}

static void write_main(struct writing *writing, const struct build_spec *spec,
                       const struct c_outline *outline, const char *file, struct problems *problems)
{
    const struct c_function *own = c_outline_function(outline, "main");
    explain_missing(&problems->likely, own ? &(struct c_outline){0} : outline, "main",
                    "int main(void)", file);
    bool returns_nothing =
        spec->prelude && own && !own->problem && own->prototype.result.base == C_VOID;
    buffer_printf(&writing->calls, "ROOKJUDGE_ENTRY = {(void (*)(void))main, 0, 0, %d};\n",
                  returns_nothing);
}

void c_stub_write(struct c_stub *stub, const struct build_spec *spec, size_t only,
                  const struct c_outline *outline, const char *file)
{
    static const char *const our_fields[] = {"as",    "integer",      "real",       "pointer",
                                             "count", "column_sizes", "inner_sizes"};
    SCOPED(release_writing) struct writing writing = {0};
    struct problems problems = {0};
    if (!spec->interface.count)
        write_main(&writing, spec, outline, file, &problems);
    else
        write_functions(&writing, spec, only, outline, file, &problems);
    const struct buffer *refusal = problems.certain.size  ? &problems.certain
                                   : problems.likely.size ? &problems.likely
                                                          : &problems.possible;
    buffer_add_bytes(&stub->refusal, buffer_bytes(refusal));
    if (!problems.certain.size) {
        buffer_printf(&stub->code, "#pragma GCC system_header\n%s", buffer_text(&writing.types));
        for (size_t i = 0; i < COUNT_OF(our_fields); i++)
            buffer_printf(&stub->code, "#undef %s\n", our_fields[i]);
        /* atexit needs this from the start-up files, which are left out. */
        buffer_printf(&stub->code, "%s__attribute__((__weak__)) void *__dso_handle = 0;\n",
                      buffer_text(&writing.calls));
    }
    buffer_free(&problems.certain);
    buffer_free(&problems.likely);
    buffer_free(&problems.possible);
}

void c_stub_free(struct c_stub *stub)
{
    buffer_free(&stub->code);
    buffer_free(&stub->refusal);
}
