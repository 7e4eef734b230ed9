/* A suite's `languages`: how each is built, and how its limits are scaled. */
#include "harness/base/text.h"
#include "harness/language/table.h"
#include "judge/suite/yaml/suite.h"

/* 3, or 3x. */
static bool read_factor(struct yaml_file *file, const struct node *node, double *factor)
{
    long double number = 1;
    struct bytes text =
        node && node->shape == NODE_SCALAR ? text_trim(node_text(node)) : bytes_of("");
    text.size -= text.size && text.data[text.size - 1] == 'x';
    if (node && (!text_as_number(text, &number) || number < 0.01L || number > 100))
        return yaml_wrong_kind(file, node, "a language's limit",
                               "a factor from 0.01 to 100, such as 3x");
    *factor = (double)number;
    return true;
}

static bool read_setting(struct suite_reader *reader, const struct node *node,
                         struct language_setting *setting)
{
    YAML_KEYS(setting_keys, compiler, flags, time, memory);
    struct yaml_file *file = reader->file;
    struct arena *arena = &reader->suite->arena;
    struct setting_keys found;
    struct bytes compiler = {0};
    if (!yaml_read_members(file, node, "a language", setting_keys_names, &found) ||
        !yaml_read_text(file, found.compiler, "\"compiler\"", &compiler))
        return false;
    setting->compiler = compiler.size ? arena_text(arena, compiler) : NULL;
    return yaml_read_words(file, found.flags, "\"flags\"", arena, &setting->flags) &&
           read_factor(file, found.time, &setting->time_factor) &&
           read_factor(file, found.memory, &setting->memory_factor);
}

bool yaml_read_languages(struct suite_reader *reader, const struct node *node)
{
    struct suite *suite = reader->suite;
    struct words keys = language_keys(&reader->file->arena);
    const struct node **found =
        arena_allocate(&reader->file->arena, keys.count, sizeof(struct node *));
    if (!yaml_read_keys(reader->file, node, "\"languages\"", &keys, found))
        return false;
    suite_add_languages(suite);
    for (size_t i = 0; i < keys.count; i++)
        if (found[i] && !read_setting(reader, found[i], &suite->languages[i]))
            return false;
    return true;
}
