#include "judge/suite/statement/signature.h"

#include <strings.h>

#include "harness/base/text.h"
#include "harness/value/c_outline.h"
#include "harness/value/declared/declaration.h"

#define NO_SIGNATURE \
    "--function should be a signature, such as \"int add(int a, int b)\", or a file that has one"

/* The names in the examples' lists of calls; none unless it is a design problem. */
static struct words calls_of(struct arena *arena, const struct statement *statement)
{
    struct words calls = {0};
    for (size_t i = 0; i < statement->example_count; i++) {
        const struct stated_values *input = &statement->examples[i].input;
        if (input->count != 2 || input->items[0].name ||
            !text_matches_any(input->items[0].yaml, "[[]\"[A-Z]*") ||
            !bytes_start_with(bytes_of(input->items[1].yaml), "[["))
            continue;
        char *rest = arena_text(arena, bytes_of(input->items[0].yaml));
        for (const char *name; (name = strsep(&rest, "[]\", "));)
            if (name[0])
                words_add(arena, &calls, name);
    }
    return calls;
}

static struct words argument_names(struct arena *arena, const struct statement *statement)
{
    struct words names = {0};
    const struct stated_values *input = &statement->examples->input;
    for (size_t i = 0; i < input->count; i++)
        words_add(arena, &names, input->items[i].name ? input->items[i].name : "");
    return names;
}

static const char *quoted_if_needed(struct arena *arena, const char *line)
{
    return strstr(line, ": ") ? arena_printf(arena, strchr(line, '"') ? ">-\n  %s" : "\"%s\"", line)
                              : line;
}

static void write_class(struct buffer *out, struct declarations class)
{
    bool is_python = class.items->style == STYLE_OF_PYTHON;
    buffer_printf(out, "functions: |\n  class %s%s\n", class.items->owner, is_python ? ":" : " {");
    for (size_t i = 0; i < class.count; i++) {
        buffer_add_text(out, "      ");
        declaration_write(out, &class.items[i]);
        buffer_add_text(out, is_python ? "\n" : ";\n");
    }
    buffer_add_text(out, is_python ? "" : "  }\n");
}

static const char *yaml_of(struct arena *arena, struct declarations declared)
{
    SCOPED_BUFFER(text);
    if (declared.items->is_constructor) {
        write_class(&text, declared);
        return arena_text(arena, buffer_bytes(&text));
    }
    declaration_write(&text, declared.items);
    return arena_printf(arena, "function: %s\n", quoted_if_needed(arena, text.data));
}

void statement_complete_signature(struct arena *arena, struct stated_signature *signature,
                                  const struct interface *interface)
{
    for (size_t i = 0; i < signature->declared.count && i < interface->count; i++) {
        struct declaration *each = &signature->declared.items[i];
        const struct signature *found = interface->functions[i];
        for (size_t j = 0; j <= each->parameter_count && each->style != STYLE_OF_C; j++) {
            struct declared *declared = j ? &each->parameters[j - 1] : &each->result;
            size_t slot = j ? found->first_typed + j - 1 : 0;
            if (declared->openness == OPEN_ALL && slot <= found->argument_count)
                declared->written = declaration_spell(arena, each, found->slots[slot].type);
        }
    }
    if (signature->declared.count)
        signature->yaml = yaml_of(arena, signature->declared);
}

static bool find_foreign(struct arena *arena, const struct statement *statement,
                         struct bytes source, struct stated_signature *signature,
                         struct error *error)
{
    const struct declarations all = declarations_of(arena, source);
    const struct words calls = calls_of(arena, statement), names = argument_names(arena, statement);
    struct declarations chosen =
        calls.count ? declarations_choose_class(arena, all, &calls) : (struct declarations){0};
    if (chosen.count) {
        words_add_split(arena, &signature->keys, "calls args");
    } else if ((chosen.items = declarations_choose_function(all, &names))) {
        struct declaration *function = chosen.items;
        chosen.count = 1;
        while (function->parameter_count > names.count &&
               function->parameters[function->parameter_count - 1].has_default)
            function->parameter_count--;
        function->owner = function->style == STYLE_OF_PYTHON ? function->owner : NULL;
        for (size_t i = 0; i < function->parameter_count; i++)
            words_add(arena, &signature->keys, function->parameters[i].name);
        function->is_constructor = false;
        declaration_learn_from_body(arena, function);
    } else {
        return error_input(error, NO_SIGNATURE);
    }
    signature->name = chosen.items->name;
    signature->declared = chosen;
    signature->yaml = yaml_of(arena, chosen);
    return true;
}

/* A solution's helpers come before it, and its own main after it. */
static bool is_wanted_in_c(const struct c_function *function, const struct c_outline *outline,
                           const struct words *calls, const struct words *names)
{
    const struct c_function *best = NULL;
    size_t most = 0;
    bool has_bodies = false;
    for (const struct c_function *each = outline->functions;
         each < outline->functions + outline->function_count; each++) {
        size_t merits = !same_text(each->name, "main");
        for (size_t i = 0; !each->problem && i < each->prototype.parameter_count; i++)
            merits += words_contain(names, each->prototype.parameters[i].name);
        best = merits >= most ? each : best;
        most = larger(most, merits);
        has_bodies |= each->has_body;
    }
    if (!calls->count)
        return !has_bodies || function == best;
    return !has_bodies ||
           !strcasestr(outline->functions[outline->function_count - 1].name, calls->items[0]) ||
           strncasecmp(function->name, calls->items[0], strlen(calls->items[0])) == 0;
}

static bool find_in_c(struct arena *arena, const struct statement *statement, struct bytes source,
                      struct stated_signature *signature, struct error *error)
{
    const struct c_outline outline = c_outline_of(arena, source);
    const struct words calls = calls_of(arena, statement), names = argument_names(arena, statement);
    struct words prototypes = {0};
    for (size_t i = 0; i < outline.function_count && i < 1000; i++) {
        const struct c_function *function = &outline.functions[i];
        if (!is_wanted_in_c(function, &outline, &calls, &names))
            continue;
        if (function->problem)
            return error_input(error, "--function: %s", function->problem);
        signature->name = signature->name ? signature->name : function->name;
        words_add(arena, &prototypes, function->prototype.text);
    }
    signature->yaml =
        arena_printf(arena, "%s%s\n", prototypes.count > 1 ? "functions:\n  - " : "function: ",
                     words_join(arena, &prototypes, "\n  - "));
    return prototypes.count || error_input(error, NO_SIGNATURE);
}

bool statement_find_signature(struct arena *arena, const struct statement *statement,
                              struct bytes source, struct stated_signature *signature,
                              struct error *error)
{
    *signature = (struct stated_signature){0};
    return (declarations_are_foreign(source) ? find_foreign : find_in_c)(arena, statement, source,
                                                                         signature, error);
}
