#include <ctype.h>

#include "harness/value/declared/declaration.h"

static void add_c_type(struct buffer *out, struct type type)
{
    static const char *const names[LEAF_COUNT] = {[LEAF_VOID] = "void",
                                                  [LEAF_BOOL] = "bool",
                                                  [LEAF_REAL] = "double",
                                                  [LEAF_CHAR] = "char",
                                                  [LEAF_STRING] = "char*"};
    if (type_node_kind(type.leaf))
        buffer_printf(out, "struct %s*", type_node_kind(type.leaf)->tag);
    else if (leaf_is_integer(type.leaf))
        buffer_printf(out, "%s%s", type.leaf == LEAF_UNSIGNED ? "unsigned " : "",
                      type.size == 8 ? "long long" : "int");
    else
        buffer_add_text(out, names[type.leaf]);
    buffer_repeat(out, "*", type.depth);
}

static void add_comma(struct buffer *out)
{
    buffer_add_text(out, out->data[out->size - 1] == '(' ? "" : ", ");
}

void declaration_write_as_c(struct buffer *out, const struct declaration *declaration,
                            const char *object)
{
    static const char *const sizes[] = {"int %sSize", "int* %sColSize", "int** %sColColSize"},
                             *const result_sizes[] = {"int* returnSize", "int** returnColumnSizes",
                                                      "int*** returnColumnColumnSizes"};
    const char *name = declaration->is_constructor ? "Create" : declaration->name;
    if (object && declaration->is_constructor)
        buffer_printf(out, "%s*", object);
    else
        add_c_type(out, declaration->result.type);
    if (object)
        buffer_printf(out, " %c%s%c%s(", tolower(object[0] & 0xff), object + 1,
                      toupper(name[0] & 0xff), name + 1);
    else
        buffer_printf(out, " %s(", name);
    if (object && !declaration->is_constructor)
        buffer_printf(out, "%s* obj", object);
    for (size_t i = 0; i < declaration->parameter_count; i++) {
        const struct declared *parameter = &declaration->parameters[i];
        add_comma(out);
        add_c_type(out, parameter->type);
        buffer_printf(out, " %s", parameter->name);
        for (unsigned level = 0; level < parameter->type.depth && level < COUNT_OF(sizes);
             level++) {
            add_comma(out);
            buffer_add_replacing(out, bytes_of(sizes[level]), "%s", parameter->name);
        }
    }
    for (unsigned level = 0;
         level < declaration->result.type.depth && level < COUNT_OF(result_sizes); level++) {
        add_comma(out);
        buffer_add_text(out, result_sizes[level]);
    }
    buffer_add_text(out, ");\n");
}

const char *declaration_spell(struct arena *arena, const struct declaration *declaration,
                              struct type type)
{
    static const char *const names[][2] = {
        [LEAF_VOID] = {"void", "None"},    [LEAF_BOOL] = {"boolean", "bool"},
        [LEAF_SIGNED] = {"number", "int"}, [LEAF_UNSIGNED] = {"number", "int"},
        [LEAF_REAL] = {"number", "float"}, [LEAF_CHAR] = {"character", "str"},
        [LEAF_STRING] = {"string", "str"}, [LEAF_OBJECT] = {"", ""}};
    bool is_python = declaration->style == STYLE_OF_PYTHON;
    const char *text =
        type_node_kind(type.leaf) ? type_node_kind(type.leaf)->tag : names[type.leaf][is_python];
    for (unsigned i = 0; i < type.depth; i++)
        text = arena_printf(arena, is_python ? "List[%s]" : "%s[]", text);
    return text;
}

void declaration_write(struct buffer *out, const struct declaration *declaration)
{
    const char *result = declaration->result.written, *name = declaration->name;
    bool is_python = declaration->style == STYLE_OF_PYTHON,
         is_like_c = declaration->style == STYLE_OF_C;
    if (is_python)
        buffer_printf(out, "def %s(%s", declaration->is_constructor ? "__init__" : name,
                      declaration->owner ? "self" : "");
    else if (is_like_c)
        buffer_printf(out, "%s%s%s(", result, result[0] ? " " : "", name);
    else
        buffer_printf(out, "%s%s(", declaration->owner ? "" : "function ",
                      declaration->is_constructor ? "constructor" : name);
    for (size_t i = 0; i < declaration->parameter_count; i++) {
        const struct declared *parameter = &declaration->parameters[i];
        add_comma(out);
        if (is_like_c)
            buffer_printf(out, "%s %s", parameter->written, parameter->name);
        else
            buffer_printf(out, "%s%s%s", parameter->name, parameter->written[0] ? ": " : "",
                          parameter->written);
    }
    buffer_add_char(out, ')');
    if (!is_like_c && result[0])
        buffer_printf(out, "%s%s", is_python ? " -> " : ": ", result);
}
