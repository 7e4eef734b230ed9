#include "judge/suite/yaml/read.h"

#include <strings.h>

#include "harness/base/text.h"

/* What people write for a key, when they have seen other judges' files. */
static const struct {
    const char *typed, *meant;
} synonyms[] = {
    {"output", "expected"}, {"stdout", "expected"},    {"answer", "expected"},
    {"out", "expected"},    {"stdin", "input"},        {"in", "input"},
    {"tests", "cases"},     {"prototype", "function"}, {"signature", "function"},
    {"title", "name"},      {"timeout", "time"},       {"exit_code", "exit"},
};

static bool unknown_word(struct yaml_file *file, const struct node *node, const char *kind,
                         const char *what, const struct words *known)
{
    struct suggestion suggestion = {.typed = node->text};
    for (size_t i = 0; i < known->count; i++)
        suggestion_offer(&suggestion, known->items[i]);
    for (size_t i = 0; i < COUNT_OF(synonyms) && !suggestion.best; i++)
        if (strcasecmp(node->text, synonyms[i].typed) == 0 &&
            words_contain(known, synonyms[i].meant))
            suggestion.best = synonyms[i].meant;
    SCOPED_BUFFER(cause);
    buffer_printf(&cause, "unknown %s ", kind);
    text_add_clipped(&cause, node_text(node), TEXT_QUOTED, 40);
    buffer_printf(&cause, " in %s; ", what);
    if (suggestion.best)
        buffer_printf(&cause, "did you mean \"%s\"?", suggestion.best);
    else if (strchr(node->text, ':'))
        buffer_add_text(&cause, "a colon needs a space after it");
    else
        buffer_printf(&cause, "%s%s", known->count ? "the choices are " : "",
                      words_join(&file->arena, known, ", "));
    return yaml_mistake(file, node->place, "%s", buffer_text(&cause));
}

/* Letter case counts only where it tells two words apart. */
static size_t position_of(const struct words *words, struct bytes word)
{
    for (size_t i = 0; i < words->count; i++)
        if (bytes_are(word, words->items[i]))
            return i;
    size_t position = words->count, matches = 0;
    for (size_t i = 0; i < words->count; i++) {
        if (strlen(words->items[i]) == word.size &&
            strncasecmp(words->items[i], word.data, word.size) == 0) {
            position = i;
            matches++;
        }
    }
    return matches == 1 ? position : words->count;
}

bool yaml_read_keys(struct yaml_file *file, const struct node *mapping, const char *what,
                    const struct words *keys, const struct node **found)
{
    memset(found, 0, keys->count * sizeof(const struct node *));
    if (mapping->shape != NODE_MAPPING)
        return yaml_wrong_kind(file, mapping, what, "a mapping of \"key: value\" lines");
    for (size_t i = 0; i < mapping->count; i += 2) {
        const struct node *key = &mapping->items[i];
        if (key->shape != NODE_SCALAR)
            return yaml_wrong_kind(file, key, "a key", "a word");
        size_t position = position_of(keys, node_text(key));
        if (position == keys->count)
            return unknown_word(file, key, "key", what, keys);
        if (found[position])
            return yaml_mistake(file, key->place,
                                "the key \"%s\" is repeated; it is also on line %u", key->text,
                                found[position][-1].place.line);
        found[position] = key + 1;
    }
    return true;
}

struct words yaml_key_names(struct yaml_file *file, const char *names)
{
    struct words keys = {0};
    for (const char *at = names; *at; at += strcspn(at, ", "), at += strspn(at, ", "))
        words_add(&file->arena, &keys,
                  arena_text(&file->arena, (struct bytes){at, strcspn(at, ", ")}));
    return keys;
}

bool yaml_read_members(struct yaml_file *file, const struct node *mapping, const char *what,
                       const char *names, void *found)
{
    const struct words keys = yaml_key_names(file, names);
    return yaml_read_keys(file, mapping, what, &keys, found);
}

const struct node *yaml_find(const struct node *mapping, const char *key)
{
    for (size_t i = 0; mapping->shape == NODE_MAPPING && i < mapping->count; i += 2)
        if (mapping->items[i].shape == NODE_SCALAR && bytes_are(node_text(&mapping->items[i]), key))
            return &mapping->items[i + 1];
    return NULL;
}

bool yaml_wrong_kind(struct yaml_file *file, const struct node *node, const char *what,
                     const char *due)
{
    SCOPED_BUFFER(found);
    if (node->shape != NODE_SCALAR)
        buffer_add_text(&found, node->shape == NODE_LIST ? "a list" : "a mapping");
    else if (node->count == 0 && node->style == STYLE_PLAIN)
        buffer_add_text(&found, "empty");
    else
        text_add_clipped(&found, node_text(node), TEXT_QUOTED, 40);
    return yaml_mistake(file, node->place, "%s should be %s, not %s", what, due,
                        buffer_text(&found));
}

bool yaml_read_text(struct yaml_file *file, const struct node *node, const char *what,
                    struct bytes *text)
{
    if (!node || node->shape != NODE_SCALAR)
        return !node ||
               yaml_wrong_kind(file, node, what, "text (in quotes, if it starts with a bracket)");
    *text = node_text(node);
    return true;
}

bool node_is_null(const struct node *node)
{
    return node->shape == NODE_SCALAR &&
           (node->count == 0 ? node->style == STYLE_PLAIN
                             : text_is_one_of(node_text(node), "null ~ none nil #"));
}

bool node_as_bool(const struct node *node, bool *value)
{
    struct bytes text = node->shape == NODE_SCALAR ? text_trim(node_text(node)) : bytes_of("");
    *value = text_is_one_of(text, "true yes on 1");
    return *value || text_is_one_of(text, "false no off 0");
}

bool yaml_read_bool(struct yaml_file *file, const struct node *node, const char *what, bool *value)
{
    return !node || node_as_bool(node, value) || yaml_wrong_kind(file, node, what, "true or false");
}

bool yaml_read_number(struct yaml_file *file, const struct node *node, const char *what,
                      long double *number)
{
    return !node || (node->shape == NODE_SCALAR && text_as_number(node_text(node), number)) ||
           yaml_wrong_kind(file, node, what, "a number");
}

bool yaml_read_count(struct yaml_file *file, const struct node *node, const char *what,
                     uint64_t most, uint64_t *count)
{
    long double number = 0;
    if (!node)
        return true;
    if (node->shape != NODE_SCALAR || !text_as_number(node_text(node), &number) || number < 0 ||
        number > (long double)most || number != (long double)(uint64_t)number)
        return yaml_wrong_kind(
            file, node, what,
            arena_printf(&file->arena, "a whole number from 0 to %llu", (unsigned long long)most));
    *count = (uint64_t)number;
    return true;
}

bool yaml_read_choice(struct yaml_file *file, const struct node *node, const char *what,
                      const struct words *choices, size_t *choice)
{
    if (!node || node->shape != NODE_SCALAR)
        return !node || yaml_wrong_kind(file, node, what, "a word");
    *choice = position_of(choices, text_trim(node_text(node)));
    return *choice < choices->count || unknown_word(file, node, "word", what, choices);
}

bool yaml_read_words(struct yaml_file *file, const struct node *node, const char *what,
                     struct arena *arena, struct words *words)
{
    bool is_list = node && node->shape == NODE_LIST;
    for (size_t i = 0; node && i < (is_list ? node->count : 1); i++) {
        const struct node *item = is_list ? &node->items[i] : node;
        if (item->shape != NODE_SCALAR || strlen(item->text) != item->count)
            return yaml_wrong_kind(file, item, what, "a list of words");
        if (is_list)
            words_add(arena, words, arena_text(arena, node_text(item)));
        else
            words_add_split(arena, words, item->text);
    }
    return true;
}
