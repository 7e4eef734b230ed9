/* A suite's `constraints`. */
#include <ctype.h>

#include "harness/base/text.h"
#include "judge/suite/yaml/suite.h"

enum { MIN, MAX, RANGE, LENGTH, ITEM_LENGTH, ROWS, COLS, ALPHABET, CELLS, COUNT, DISTINCT, SORTED };

static const char *const keys[] = {"min",  "max",      "range", "length", "item_length", "rows",
                                   "cols", "alphabet", "cells", "count",  "distinct",    "sorted"};

static bool read_end(struct yaml_file *file, const struct node *node, bool *is_given,
                     long double *end)
{
    *is_given = *is_given || node;
    return yaml_read_number(file, node, "a bound", end);
}

static bool read_dotted(struct bytes text, struct span *span)
{
    const char *dots = memmem(text.data, text.size, "..", 2);
    struct bytes low =
        text_trim((struct bytes){text.data, dots ? (size_t)(dots - text.data) : text.size});
    struct bytes high = dots ? text_trim(bytes_after(text, (size_t)(dots - text.data) + 2)) : low;
    *span = (struct span){.has_least = low.size > 0, .has_most = high.size > 0};
    return (low.size || high.size) && (!low.size || text_as_number(low, &span->least)) &&
           (!high.size || text_as_number(high, &span->most));
}

static bool check_span(struct yaml_file *file, const struct node *node, struct span span)
{
    return !span.has_least || !span.has_most || span.least <= span.most ||
           yaml_mistake(file, node->place, "the lower bound is above the upper one");
}

/* 8, 1..100, [1, 100] or {min: 1, max: 100}. */
static bool read_span(struct yaml_file *file, const struct node *node, struct span *span)
{
    const struct node *ends[2] = {0};
    if (node->shape == NODE_LIST && node->count == 2) {
        ends[0] = &node->items[0];
        ends[1] = &node->items[1];
    } else if (node->shape == NODE_MAPPING) {
        if (!yaml_read_keys(file, node, "a range", &(struct words){(const char **)keys, 2}, ends))
            return false;
    } else if (node->shape != NODE_SCALAR || !read_dotted(node_text(node), span)) {
        return yaml_wrong_kind(file, node, "this",
                               "a number, or a range such as 1..100 or [1, 100]");
    }
    return read_end(file, ends[0], &span->has_least, &span->least) &&
           read_end(file, ends[1], &span->has_most, &span->most) && check_span(file, node, *span);
}

static bool read_count_span(struct yaml_file *file, const struct node *node, struct span *span)
{
    return !node || (read_span(file, node, span) &&
                     ((span->least >= 0 && span->most >= 0 && span->least <= UINT32_MAX) ||
                      yaml_mistake(file, node->place, "a count is from 0 to %u", UINT32_MAX)));
}

/* "a-z" stands for the letters between; a dash anywhere else is itself. */
static bool read_alphabet(struct suite_reader *reader, const struct node *node,
                          const char **alphabet)
{
    struct bytes text;
    bool is_list = node->shape == NODE_LIST;
    SCOPED_BUFFER(letters);
    for (size_t part = 0; part < (is_list ? node->count : 1); part++) {
        if (!yaml_read_text(reader->file, is_list ? &node->items[part] : node, "an alphabet",
                            &text))
            return false;
        for (size_t i = 0; i < text.size; i++) {
            int first = (unsigned char)text.data[i], last = first;
            if (i + 2 < text.size && text.data[i + 1] == '-' && isalnum(first) &&
                isalnum((unsigned char)text.data[i + 2]) && text.data[i + 2] > first)
                last = (unsigned char)text.data[i += 2];
            if (first == 0 || first > 0x7f)
                return yaml_mistake(reader->file, node->place,
                                    "an alphabet holds ASCII characters");
            for (int letter = first; letter <= last; letter++)
                if (!strchr(buffer_text(&letters), letter))
                    buffer_add_char(&letters, (char)letter);
        }
    }
    *alphabet = arena_text(&reader->suite->arena, buffer_bytes(&letters));
    return letters.size || yaml_mistake(reader->file, node->place, "the alphabet is empty");
}

static bool read_tallies(struct suite_reader *reader, const struct node *node, bool of_characters,
                         struct constraint *constraint)
{
    struct yaml_file *file = reader->file;
    if (node->shape != NODE_MAPPING || node->count > 2 * 256)
        return yaml_wrong_kind(file, node, "\"count\"", "a mapping of up to 256, such as {R: 1}");
    struct tally *tallies = arena_allocate(&reader->suite->arena, node->count / 2, sizeof *tallies);
    constraint->tallies = tallies;
    for (; constraint->tally_count < node->count / 2; constraint->tally_count++) {
        const struct node *key = &node->items[2 * constraint->tally_count];
        struct tally *tally = &tallies[constraint->tally_count];
        if (of_characters && (key->shape != NODE_SCALAR || key->count != 1))
            return yaml_wrong_kind(file, key, "what is counted", "one character");
        if (of_characters)
            tally->of = (unsigned char)key->text[0];
        else if (!yaml_read_number(file, key, "what is counted", &tally->of))
            return false;
        if ((constraint->alphabet && !strchr(constraint->alphabet, key->text[0])) ||
            !span_holds(constraint->values, tally->of))
            return yaml_mistake(file, key->place, "the other constraints rule \"%s\" out",
                                key->text);
        for (const struct tally *earlier = tallies; earlier < tally; earlier++)
            if (earlier->of == tally->of)
                return yaml_mistake(file, key->place, "the key \"%s\" is repeated", key->text);
        if (!read_count_span(file, key + 1, &tally->times))
            return false;
    }
    return true;
}

static bool applies(size_t key, struct type type)
{
    bool of_characters = type.leaf == LEAF_CHAR || type.leaf == LEAF_STRING;
    switch (key) {
    case MIN:
    case MAX:
    case RANGE:
        return !of_characters && type.leaf != LEAF_BOOL;
    case ALPHABET:
    case CELLS:
        return of_characters;
    case ITEM_LENGTH:
    case ROWS:
    case COLS:
        return constraint_levels(type) >= 2;
    default:
        return constraint_levels(type) >= 1;
    }
}

static bool check_keys(struct yaml_file *file, const struct node **found, const struct slot *slot)
{
    static const size_t rivals[][2] = {
        {MIN, RANGE}, {MAX, RANGE}, {LENGTH, ROWS}, {ALPHABET, CELLS}};
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        if (!found[key] || applies(key, slot->type))
            continue;
        SCOPED_BUFFER(type);
        type_describe(&type, slot->type);
        return yaml_mistake(file, found[key][-1].place,
                            "\"%s\" does not apply to \"%s\", which is %s", keys[key], slot->name,
                            buffer_text(&type));
    }
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        if (found[rivals[i][0]] && found[rivals[i][1]])
            return yaml_mistake(file, found[rivals[i][1]][-1].place, "\"%s\" says this already",
                                keys[rivals[i][0]]);
    return true;
}

static bool read_constraint(struct suite_reader *reader, const struct node *node,
                            const struct slot *slot, struct constraint *constraint)
{
    struct yaml_file *file = reader->file;
    struct span *values = &constraint->values, *lengths = constraint->lengths;
    if (node->shape != NODE_MAPPING && applies(RANGE, slot->type) && !constraint_levels(slot->type))
        return read_span(file, node, values);
    const struct node *found[COUNT_OF(keys)];
    if (!yaml_read_keys(file, node, "a constraint", KEYS(keys), found) ||
        !check_keys(file, found, slot))
        return false;
    const struct node *outer = found[LENGTH] ? found[LENGTH] : found[ROWS];
    const struct node *alphabet = found[ALPHABET] ? found[ALPHABET] : found[CELLS];
    return read_end(file, found[MIN], &values->has_least, &values->least) &&
           read_end(file, found[MAX], &values->has_most, &values->most) &&
           check_span(file, node, *values) &&
           (!found[RANGE] || read_span(file, found[RANGE], values)) &&
           read_count_span(file, outer, &lengths[0]) &&
           read_count_span(file, found[COLS], &lengths[1]) &&
           (!found[ITEM_LENGTH] || read_count_span(file, found[ITEM_LENGTH],
                                                   &lengths[constraint_levels(slot->type) - 1])) &&
           (!alphabet || read_alphabet(reader, alphabet, &constraint->alphabet)) &&
           (!found[COUNT] ||
            read_tallies(reader, found[COUNT], applies(CELLS, slot->type), constraint)) &&
           yaml_read_bool(file, found[DISTINCT], "\"distinct\"", &constraint->distinct) &&
           yaml_read_bool(file, found[SORTED], "\"sorted\"", &constraint->sorted);
}

/* In a design problem, a name stands for that parameter of every function that has it. */
bool yaml_read_constraints(struct suite_reader *reader, const struct node *node)
{
    reader->suite->has_constraints = true;
    struct suite *suite = reader->suite;
    struct arena *arena = &reader->file->arena;
    struct words names = {0};
    for (size_t i = 0; i < suite->function_count; i++) {
        const struct signature *function = &suite->functions[i].signature;
        for (unsigned slot = function->first_typed; slot <= function->argument_count; slot++)
            if (!words_contain(&names, function->slots[slot].name))
                words_add(arena, &names, function->slots[slot].name);
    }
    const struct node **found = arena_allocate(arena, names.count, sizeof(const struct node *));
    if (!yaml_read_keys(reader->file, node, "\"constraints\"", &names, found))
        return false;
    for (size_t i = 0; i < suite->function_count; i++) {
        struct function *function = &suite->functions[i];
        for (size_t name = 0; name < names.count; name++) {
            unsigned slot = signature_slot_named(&function->signature, names.items[name]);
            if (slot && found[name] &&
                !read_constraint(reader, found[name], &function->signature.slots[slot],
                                 &function->constraints[slot]))
                return false;
        }
    }
    return true;
}
