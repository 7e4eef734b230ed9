/* One reader serves every language, since a type's words say the same in any order. */
#include <ctype.h>

#include "harness/base/text.h"
#include "harness/value/declared/finding.h"

#define CONTAINERS \
    "vector List list ArrayList LinkedList Array Sequence Iterable Collection Tuple tuple Set"
#define FILLERS "Optional Union None null undefined const final std typing java util struct signed"

static const struct {
    const char *words;
    struct type type;
    enum openness openness;
} leaves[] = {
    {"void", {LEAF_VOID, 0, 0}, OPEN_NOTHING},
    {"bool boolean Boolean", {LEAF_BOOL, 0, 1}, OPEN_NOTHING},
    {"int Integer integer int32_t short byte", {LEAF_SIGNED, 0, 4}, OPEN_NOTHING},
    {"long Long int64_t bigint", {LEAF_SIGNED, 0, 8}, OPEN_NOTHING},
    {"unsigned uint32_t", {LEAF_UNSIGNED, 0, 4}, OPEN_NOTHING},
    {"uint64_t size_t", {LEAF_UNSIGNED, 0, 8}, OPEN_NOTHING},
    {"number Number", {LEAF_SIGNED, 0, 4}, OPEN_NUMBER},
    {"double Double float Float", {LEAF_REAL, 0, 8}, OPEN_NOTHING},
    {"char Character character", {LEAF_CHAR, 0, 1}, OPEN_NOTHING},
    {"string String str string_view", {LEAF_STRING, 0, 1}, OPEN_NOTHING},
    {"ListNode", {LEAF_LIST, 0, 4}, OPEN_NOTHING},
    {"TreeNode", {LEAF_TREE, 0, 4}, OPEN_NOTHING},
    {"Node _Node", {LEAF_NARY_TREE, 0, 4}, OPEN_NOTHING}, /* the suite says which */
};

static bool is_in_word(char byte)
{
    return isalnum(byte & 0xff) || byte == '_';
}

static bool take_leaf(struct declared *declared, struct bytes word)
{
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        if (!text_is_one_of(word, leaves[i].words))
            continue;
        struct type *type = &declared->type;
        if (declared->openness == OPEN_ALL) {
            *type = (struct type){leaves[i].type.leaf, type->depth, leaves[i].type.size};
            declared->openness = leaves[i].openness;
        } else if (bytes_are(word, "long")) { /* as in unsigned long */
            type->size = 8;
        }
        return true;
    }
    return false;
}

void declaration_read_type(struct arena *arena, struct declaration *declaration,
                           struct declared *declared, struct bytes written)
{
    written = text_trim(written);
    declared->written = arena_text(arena, written);
    declared->type = (struct type){0};
    declared->openness = text_is_one_of(written, "None undefined") ? OPEN_NOTHING : OPEN_ALL;
    bool is_known = true, follows_word = false;
    for (const char *at = declared->written; *at; at++) {
        struct bytes word = {at, 0};
        while (is_in_word(at[word.size]))
            word.size++;
        if (text_is_one_of(word, CONTAINERS) || (*at == '[' && (!follows_word || at[1] == ']')))
            declared->type.depth++;
        else if (word.size && !text_is_one_of(word, FILLERS))
            is_known &= take_leaf(declared, word);
        follows_word = word.size;
        at += word.size ? word.size - 1 : 0;
    }
    const enum leaf leaf = declared->type.leaf;
    if (declaration->style != STYLE_OF_C && leaf == LEAF_STRING)
        declared->openness = OPEN_TEXT;
    if (declaration->style == STYLE_OF_PYTHON && leaf == LEAF_SIGNED)
        declared->openness = OPEN_WIDTH;
    is_known &= declared->type.depth <= MOST_ARRAY_LEVELS &&
                (leaf >= LEAF_FIRST_NODE || !strchr(declared->written, '*') ||
                 declared->openness == OPEN_ALL);
    if (!is_known && !declaration->problem)
        declaration->problem = arena_printf(
            arena,
            "the type %.80s of %s is not supported: the manual's table of types lists what is",
            declared->written, declared->name);
}

bool declared_next_part(struct bytes *rest, char separator, struct bytes *part)
{
    size_t size = 0;
    if (!text_trim(*rest).size)
        return false;
    for (long depth = 0; size < rest->size && (depth > 0 || rest->data[size] != separator); size++)
        depth +=
            (strchr("([{<", rest->data[size]) != NULL) - (strchr(")]}>", rest->data[size]) != NULL);
    *part = text_trim((struct bytes){rest->data, size});
    *rest = bytes_after(*rest, smaller(size + 1, rest->size));
    return true;
}

struct declared *declaration_add_parameter(struct arena *arena, struct declaration *declaration,
                                           struct bytes name, bool has_default)
{
    declaration->parameters = arena_grow(arena, declaration->parameters,
                                         declaration->parameter_count, sizeof(struct declared));
    struct declared *added = &declaration->parameters[declaration->parameter_count++];
    *added = (struct declared){arena_text(arena, name), "", .openness = OPEN_ALL,
                               .has_default = has_default};
    return added;
}

struct declaration *declarations_add(struct arena *arena, struct declarations *all,
                                     struct declaration declaration)
{
    declaration.result = (struct declared){"the result", "", .openness = OPEN_ALL};
    all->items = arena_grow(arena, all->items, all->count, sizeof declaration);
    all->items[all->count] = declaration;
    return &all->items[all->count++];
}
