/* Python's functions, with their types from annotations or else from LeetCode's docstrings. */
#include "harness/base/text.h"
#include "harness/value/declared/finding.h"

enum { LONGEST_HEADING = 4096 };

static size_t indent_of(struct bytes line)
{
    return (size_t)(text_trim(line).data - line.data);
}

static struct bytes until_any(struct bytes text, const char *stops)
{
    size_t size = 0;
    while (size < text.size && !strchr(stops, text.data[size]))
        size++;
    return text_trim((struct bytes){text.data, size});
}

/* Such as ":type nums: List[int]". Prose may follow, as in "None Do not return anything". */
static void read_documented(struct arena *arena, struct declaration *function,
                            struct declared *declared, const char *label)
{
    const char *at = memmem(function->extent.data, function->extent.size, label, strlen(label));
    struct bytes rest =
                     bytes_after(function->extent, at ? (size_t)(at - function->extent.data) : 0),
                 type;
    if (!at || declared->written[0])
        return;
    rest = until_any(bytes_after(rest, strlen(label)), "\n");
    if (declared_next_part(&rest, ' ', &type))
        declaration_read_type(arena, function, declared,
                              bytes_are(type, "void") ? bytes_of("None") : type);
}

static void read_heading(struct arena *arena, struct declaration *function, struct bytes heading)
{
    struct bytes parameters = {0}, each, name, type;
    declared_next_part(&heading, ')', &parameters);
    while (declared_next_part(&parameters, ',', &each)) {
        declared_next_part(&each, '=', &type);
        if (!declared_next_part(&type, ':', &name) || text_is_one_of(name, "self cls * /"))
            continue;
        struct declared *parameter =
            declaration_add_parameter(arena, function, name, text_trim(each).size);
        declaration_read_type(arena, function, parameter, type);
    }
    heading = text_trim(heading);
    if (bytes_start_with(heading, "->"))
        declaration_read_type(arena, function, &function->result,
                              until_any(bytes_after(heading, 2), ":\n#"));
}

static void finish(struct arena *arena, struct declaration *function, const char *end)
{
    function->extent.size = (size_t)(end - function->extent.data);
    for (size_t i = 0; i < function->parameter_count; i++)
        read_documented(arena, function, &function->parameters[i],
                        arena_printf(arena, ":type %s:", function->parameters[i].name));
    read_documented(arena, function, &function->result, ":rtype:");
}

static bool toggles_string(struct bytes line)
{
    size_t count = 0;
    for (size_t i = 0; i + 2 < line.size && line.data[i] != '#'; i++)
        if (bytes_start_with(bytes_after(line, i), "\"\"\"") ||
            bytes_start_with(bytes_after(line, i), "'''")) {
            count++;
            i += 2;
        }
    return count % 2;
}

void declarations_find_in_python(struct arena *arena, struct declarations *all)
{
    struct bytes rest = all->text, line, word;
    struct declaration *open = NULL;
    const char *owner = NULL;
    size_t open_indent = 0;
    bool is_in_string = false;
    for (uint32_t number = 1; text_next_line(&rest, &line); number++) {
        struct bytes words = text_trim(line);
        bool is_code = !is_in_string && words.size && !strchr("#)]", words.data[0]);
        is_in_string ^= toggles_string(line);
        if (!is_code || (open && indent_of(line) > open_indent) || !text_next_word(&words, &word))
            continue;
        if (open)
            finish(arena, open, line.data);
        open = NULL;
        struct bytes name = until_any(words, "(:");
        if (bytes_are(word, "class") && (!owner || !indent_of(line)))
            owner = arena_text(arena, name);
        const char *parenthesis = memchr(words.data, '(', words.size);
        if (!bytes_are(word, "def") || !parenthesis)
            continue;
        struct bytes heading = bytes_after(all->text, (size_t)(parenthesis + 1 - all->text.data));
        heading.size = smaller(heading.size, LONGEST_HEADING);
        bool is_method = indent_of(line) || bytes_start_with(heading, "self");
        open_indent = indent_of(line);
        open =
            declarations_add(arena, all,
                             (struct declaration){STYLE_OF_PYTHON,
                                                  is_method ? owner : NULL,
                                                  arena_text(arena, name),
                                                  {number, (uint32_t)(name.data - line.data) + 1},
                                                  line,
                                                  bytes_are(name, "__init__"),
                                                  .is_private = bytes_start_with(name, "_")});
        read_heading(arena, open, heading);
    }
    if (open)
        finish(arena, open, all->text.data + all->text.size);
}
