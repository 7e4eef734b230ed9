#include "judge/handout/stubs.h"

enum dialect { CPP, JAVA, PYTHON, JAVASCRIPT };

void stub_write_in_c(struct buffer *out, const struct prototype *prototype,
                     const struct signature *signature)
{
    const struct c_type *result = &prototype->result;
    buffer_printf(out, "\n%s\n{\n", prototype->text);
    for (size_t i = 0; i < prototype->parameter_count; i++) {
        const char *name = prototype->parameters[i].name;
        if (signature && signature->roles[i].slot == 0 && signature->roles[i].level)
            buffer_printf(out, "    *%s = 0;\n", name);
        else if (*name)
            buffer_printf(out, "    (void)%s;\n", name);
    }
    if (result->base == C_NAMED && !result->stars)
        buffer_printf(out, "    return (%s){0};\n", result->spelling);
    else if (result->base != C_VOID || result->stars)
        buffer_add_text(out, "    return 0;\n");
    buffer_add_text(out, "}\n");
}

static const char *leaf_name(struct type type, enum dialect dialect)
{
    static const char *const names[LEAF_COUNT][2] = {
        [LEAF_VOID] = {"void", "void"},      [LEAF_BOOL] = {"bool", "boolean"},
        [LEAF_SIGNED] = {"int", "int"},      [LEAF_UNSIGNED] = {"unsigned", "int"},
        [LEAF_REAL] = {"double", "double"},  [LEAF_CHAR] = {"char", "char"},
        [LEAF_STRING] = {"string", "String"}};
    if (type_node_kind(type.leaf))
        return type_node_kind(type.leaf)->tag;
    if (leaf_is_integer(type.leaf) && type.size == 8)
        return dialect == JAVA              ? "long"
               : type.leaf == LEAF_UNSIGNED ? "unsigned long long"
                                            : "long long";
    return names[type.leaf][dialect];
}

static void add_type(struct buffer *out, struct type type, enum dialect dialect)
{
    buffer_repeat(out, "vector<", dialect == CPP ? type.depth : 0);
    buffer_add_text(out, leaf_name(type, dialect));
    buffer_add_text(out, dialect == CPP && type_node_kind(type.leaf) ? "*" : "");
    buffer_repeat(out, dialect == CPP ? ">" : "[]", type.depth);
}

static void add_parameters(struct buffer *out, const struct signature *signature,
                           enum dialect dialect)
{
    buffer_add_text(out, dialect == PYTHON ? "(self" : "(");
    for (unsigned slot = signature->first_typed; slot <= signature->argument_count; slot++) {
        const struct slot *parameter = &signature->slots[slot];
        buffer_add_text(out, dialect == PYTHON || slot > signature->first_typed ? ", " : "");
        if (dialect <= JAVA) {
            add_type(out, parameter->type, dialect);
            buffer_add_text(out, dialect == CPP && parameter->type.depth ? "& " : " ");
        }
        buffer_add_text(out, parameter->name);
    }
    buffer_add_char(out, ')');
}

static const char *nothing_of(struct type type, enum dialect dialect)
{
    return dialect == CPP                                                        ? "{}"
           : type.depth || type.leaf == LEAF_STRING || type_node_kind(type.leaf) ? "null"
           : type.leaf == LEAF_BOOL                                              ? "false"
                                                                                 : "0";
}

static void add_method(struct buffer *out, const struct signature *signature, enum dialect dialect,
                       bool constructs)
{
    static const char *const constructors[] = {[PYTHON] = "__init__", [JAVASCRIPT] = "constructor"};
    const struct type result = signature->slots[0].type;
    buffer_add_text(out, dialect == PYTHON ? "    def " : dialect == JAVA ? "    public " : "    ");
    if (dialect <= JAVA && !constructs) {
        add_type(out, result, dialect);
        buffer_add_char(out, ' ');
    }
    buffer_add_text(out, constructs && constructors[dialect] ? constructors[dialect]
                                                             : signature->call_name);
    add_parameters(out, signature, dialect);
    buffer_add_text(out, dialect == PYTHON ? ":\n        pass\n" : " {\n");
    if (dialect <= JAVA && !constructs && result.leaf != LEAF_VOID)
        buffer_printf(out, "        return %s;\n", nothing_of(result, dialect));
    buffer_add_text(out, dialect == PYTHON ? "" : "    }\n");
}

static void add_class(struct buffer *out, const struct interface *interface, enum dialect dialect)
{
    static const char *const
        openings[] =
            {[CPP] = " {\npublic:\n", [JAVA] = " {\n", [PYTHON] = ":\n", [JAVASCRIPT] = " {\n"},
        *const closings[] = {[CPP] = "};\n", [JAVA] = "}\n", [PYTHON] = "", [JAVASCRIPT] = "}\n"};
    buffer_printf(out, "class %s%s",
                  interface->is_class ? interface->functions[0]->call_name : "Solution",
                  openings[dialect]);
    for (size_t i = 0; i < interface->count; i++) {
        if (interface->functions[i]->is_destructor)
            continue;
        buffer_add_text(out, i ? "\n" : "");
        add_method(out, interface->functions[i], dialect, interface->is_class && i == 0);
    }
    buffer_add_text(out, closings[dialect]);
}

void stubs_write(struct buffer *out, const struct language *language,
                 const struct interface *interface)
{
    static const char *const keys[] = {
        [CPP] = "cpp", [JAVA] = "java", [PYTHON] = "python", [JAVASCRIPT] = "javascript"};
    enum dialect dialect = 0;
    while (dialect < COUNT_OF(keys) && !same_text(keys[dialect], language->key))
        dialect++;
    if (dialect < JAVASCRIPT || (dialect == JAVASCRIPT && interface->is_class)) {
        add_class(out, interface, dialect);
        return;
    }
    for (size_t i = 0; i < interface->count; i++) {
        const struct signature *signature = interface->functions[i];
        if (dialect == JAVASCRIPT) {
            buffer_printf(out, "%sfunction %s", i ? "\n" : "", signature->call_name);
            add_parameters(out, signature, dialect);
            buffer_add_text(out, " {\n}\n");
        } else {
            stub_write_in_c(out, &signature->prototype, signature);
        }
    }
}
