/* A suite's `languages`: how each is built, how its limits are scaled, and any of its own. */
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

static bool read_endings(struct suite_reader *reader, const struct node *node, const char **all)
{
    struct suite *suite = reader->suite;
    struct words endings = {0};
    if (!yaml_read_words(reader->file, node, "\"endings\"", &reader->file->arena, &endings))
        return false;
    *all = "";
    for (size_t i = 0; i < endings.count; i++) {
        const char *bare = endings.items[i] + strspn(endings.items[i], "*."),
                   *file = arena_printf(&reader->file->arena, "a.%s", bare);
        const struct language *other = suite_language_of(suite, file);
        if (!bare[0] || strpbrk(bare, "./ *"))
            return yaml_wrong_kind(reader->file, node, "\"endings\"", "a list such as [.lua]");
        if (other)
            return yaml_mistake(reader->file, node->place, "%s is already an ending of %s",
                                file + 1, other->name);
        *all = arena_printf(&suite->arena, "%s%s%s", *all, i ? " " : "", file + 1);
    }
    return endings.count ||
           yaml_wrong_kind(reader->file, node, "\"endings\"", "a list such as [.lua]");
}

static bool read_own(struct suite_reader *reader, const struct node *name, const struct node *node)
{
    YAML_KEYS(own_keys, endings, run, compile, time, memory);
    struct yaml_file *file = reader->file;
    struct suite *suite = reader->suite;
    struct language_setting *setting =
        &suite->languages[language_count + suite->own_language_count];
    struct own_keys found;
    struct bytes run = bytes_of(""), compile = bytes_of("");
    const char *endings = NULL;
    if (!yaml_read_members(file, node, "a suite's own language", own_keys_names, &found) ||
        !yaml_read_text(file, found.run, "\"run\"", &run) ||
        !yaml_read_text(file, found.compile, "\"compile\"", &compile))
        return false;
    if (!found.endings || !text_trim(run).size)
        return yaml_mistake(file, name->place,
                            "a suite's own language needs \"endings\" and \"run\", as in {endings: "
                            "[.lua], run: \"lua {entry}\"}");
    if (suite->interface.count || suite->tests)
        return yaml_mistake(file, name->place, "a suite's own language is for whole programs only");
    if (!read_endings(reader, found.endings, &endings))
        return false;
    setting->language = language_define(&suite->arena, arena_text(&suite->arena, node_text(name)),
                                        endings, arena_text(&suite->arena, text_trim(compile)),
                                        arena_text(&suite->arena, text_trim(run)));
    suite->own_language_count++;
    return read_factor(file, found.time, &setting->time_factor) &&
           read_factor(file, found.memory, &setting->memory_factor);
}

/* A suite defines a language by `endings` or `run`. Without them, an unknown name is a typo. */
static bool is_own(const struct node *name, const struct node *node, const struct words *keys)
{
    return name->shape == NODE_SCALAR && !words_contain(keys, name->text) &&
           (yaml_find(node, "endings") || yaml_find(node, "run"));
}

bool yaml_read_languages(struct suite_reader *reader, const struct node *node)
{
    struct suite *suite = reader->suite;
    struct arena *arena = &reader->file->arena;
    const struct words keys = language_keys(arena);
    struct node known = *node;
    size_t count = node->shape == NODE_MAPPING ? node->count : 0;
    suite->languages =
        arena_allocate(&suite->arena, language_count + count, sizeof *suite->languages);
    for (size_t i = 0; i < language_count; i++)
        suite->languages[i].language = languages[i];
    struct node *rest = arena_allocate(arena, count + 1, sizeof *rest);
    if (count)
        known = (struct node){.shape = NODE_MAPPING, .place = node->place, .items = rest};
    for (size_t i = 0; i < count; i += 2) {
        if (!is_own(&node->items[i], &node->items[i + 1], &keys)) {
            rest[known.count++] = node->items[i];
            rest[known.count++] = node->items[i + 1];
        } else if (!read_own(reader, &node->items[i], &node->items[i + 1])) {
            return false;
        }
    }
    const struct node **found = arena_allocate(arena, keys.count, sizeof(struct node *));
    if (!yaml_read_keys(reader->file, &known, "\"languages\"", &keys, found))
        return false;
    for (size_t i = 0; i < keys.count; i++)
        if (found[i] && !read_setting(reader, found[i], &suite->languages[i]))
            return false;
    return true;
}
