#include "judge/suite/generate/generate.h"

enum { USUAL_LONGEST = 10, MOST_ATOMS = 200 * 1000, MOST_TRIES = 200 };

struct generator {
    struct random *random;
    struct arena *arena;
    const struct constraint *constraint;
    struct type type;
    size_t lengths[MOST_ARRAY_LEVELS +
                   1];   /* the same for every row, since most grids are rectangles */
    struct buffer holes; /* where the atoms go */
};

/* One of the two is set. */
struct hole {
    struct value *value;
    char *character;
};

static size_t least_length(struct span span)
{
    if (!span.has_least) /* few problems allow an empty input without saying so */
        return !span.has_most || span.most >= 1;
    return (size_t)span.least + ((long double)(size_t)span.least < span.least);
}

static size_t greatest_length(struct span span, size_t least, size_t longest)
{
    size_t most = span.has_most ? (size_t)(span.most < UINT32_MAX ? span.most : UINT32_MAX)
                                : least + USUAL_LONGEST;
    return larger(least, smaller(most, longest));
}

/* The ends of the range come up often, and short lengths more often than long ones. */
static size_t choose_length(struct random *random, struct span span, size_t least, size_t longest)
{
    size_t most = greatest_length(span, least, longest);
    uint64_t kind = random_up_to(random, 19);
    if (kind < 3)
        return kind == 0 ? most : least;
    return least + (kind < 11 ? random_up_to(random, smaller(most - least, USUAL_LONGEST))
                              : random_of_any_scale(random, most - least));
}

static void choose_lengths(struct generator *generator, size_t longest, bool is_at_longest)
{
    const struct constraint *constraint = generator->constraint;
    unsigned levels = constraint_levels(generator->type);
    size_t room = MOST_ATOMS, needed = 0;
    for (size_t i = 0; i < constraint->tally_count; i++)
        needed +=
            constraint->tallies[i].times.has_least ? least_length(constraint->tallies[i].times) : 0;
    for (unsigned level = 0; level < levels; level++) {
        size_t least = least_length(constraint->lengths[level]),
               most = smaller(room, longest ? longest : SIZE_MAX);
        if (level + 1 == levels)
            least = larger(least, needed);
        if (levels == 1 && constraint->distinct)
            most = smaller(most, generate_variety(constraint, generator->type));
        size_t length = choose_length(generator->random, constraint->lengths[level], least, most);
        if (is_at_longest)
            length = greatest_length(constraint->lengths[level], least, most);
        generator->lengths[level] = length;
        room /= larger(length, 1);
        needed = length ? (needed + length - 1) / length : needed;
    }
}

static void add_hole(struct generator *generator, struct hole hole)
{
    buffer_add(&generator->holes, &hole, sizeof hole);
}

static struct value blank_text(struct generator *generator, size_t length)
{
    char *text = arena_allocate(generator->arena, length, 1);
    for (size_t i = 0; i < length; i++)
        add_hole(generator, (struct hole){.character = &text[i]});
    return value_string((struct bytes){text, length});
}

static void blank_leaf(struct generator *generator, struct value *value, unsigned level)
{
    enum leaf leaf = generator->type.leaf;
    struct span span = generator->constraint->lengths[level];
    size_t length = generator->lengths[level];
    if (level > 0 &&
        constraint_levels(generator->type) > level) /* strings in a list differ in length */
        length = choose_length(generator->random, span, least_length(span), length);
    if (leaf == LEAF_CHAR || leaf == LEAF_STRING) {
        *value = blank_text(generator, leaf == LEAF_CHAR ? 1 : length);
    } else if (leaf < LEAF_FIRST_NODE) {
        add_hole(generator, (struct hole){.value = value});
    } else {
        *value = generate_nodes(generator->random, generator->arena, leaf, length);
        for (size_t i = 0; leaf != LEAF_GRAPH && i < value->count; i++)
            if (value->items[i].kind != VALUE_NULL)
                add_hole(generator,
                         (struct hole){.value = leaf == LEAF_RANDOM_LIST ? value->items[i].items
                                                                         : &value->items[i]});
    }
}

static void blank_value(struct generator *generator, struct value *value, unsigned level)
{
    if (level == generator->type.depth) {
        blank_leaf(generator, value, level);
    } else if (level + 1 == generator->type.depth && generator->type.leaf == LEAF_CHAR) {
        *value = blank_text(generator, generator->lengths[level]);
    } else {
        *value = value_list(generator->arena, generator->lengths[level]);
        for (size_t i = 0; i < value->count; i++)
            blank_value(generator, &value->items[i], level + 1);
    }
}

static void fill_holes(struct generator *generator)
{
    const struct constraint *constraint = generator->constraint;
    const struct hole *holes = (const struct hole *)generator->holes.data;
    size_t count = generator->holes.size / sizeof *holes;
    bool is_flat = constraint_levels(generator->type) == 1;
    SCOPED(release_memory) struct value *atoms = must_allocate(count, sizeof *atoms);
    generate_atoms(generator->random, constraint, generator->type, is_flat && constraint->distinct,
                   atoms, count, generator->type.depth == 2 ? generator->lengths[1] : count);
    if (is_flat && constraint->sorted)
        value_sort(atoms, count);
    for (size_t i = 0; i < count; i++) {
        if (holes[i].character)
            *holes[i].character = (char)atoms[i].integer;
        else
            *holes[i].value = atoms[i];
    }
}

/* For lists of strings or of rows. */
static void order_items(struct generator *generator, struct value *list)
{
    value_sort(list->items, list->count);
    uint32_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!generator->constraint->distinct || kept == 0 ||
            value_compare(&list->items[kept - 1], &list->items[i]) != 0)
            list->items[kept++] = list->items[i];
    list->count = kept;
    for (size_t i = kept; !generator->constraint->sorted && i > 1; i--) {
        struct value *other = &list->items[random_up_to(generator->random, i - 1)],
                     swapped = *other;
        *other = list->items[i - 1];
        list->items[i - 1] = swapped;
    }
}

struct constraint generate_resized(struct constraint constraint, struct type type, size_t size)
{
    unsigned levels = type.depth ? (unsigned)smaller(type.depth, 2) : constraint_levels(type);
    for (unsigned level = 0; size && level < levels; level++) {
        struct span *span = &constraint.lengths[level];
        /* Rows of a fixed few items are pairs or triples, and not a second dimension. */
        bool is_tuple = level == 1 && !type_is_board(type) && span->has_most &&
                        span->least == span->most && span->most <= 4;
        if (!is_tuple)
            *span = (struct span){true, true, (long double)size, (long double)size};
    }
    return constraint;
}

static bool generate_value(struct random *random, struct arena *arena,
                           const struct constraint *stated, struct type type,
                           struct generation generation, struct value *value)
{
    const struct constraint constraint = generate_resized(*stated, type, generation.size);
    for (size_t tries = 0, atoms_tried = 0;
         tries < MOST_TRIES && atoms_tried < 50 * (size_t)MOST_ATOMS; tries++) {
        struct generator generator = {
            .random = random, .arena = arena, .constraint = &constraint, .type = type};
        choose_lengths(&generator, generation.longest << smaller(tries / 10, 20),
                       generation.is_at_longest && tries == 0);
        blank_value(&generator, value, 0);
        fill_holes(&generator);
        atoms_tried += generator.holes.size / sizeof(struct hole);
        buffer_free(&generator.holes);
        if (constraint_levels(type) > 1 && (constraint.sorted || constraint.distinct))
            order_items(&generator, value);
        if (constraint_holds(&constraint, type, value, NULL))
            return true;
    }
    return false;
}

bool generate_call(const struct suite *suite, size_t index, struct random *random,
                   struct generation generation, struct arena *arena, struct value *call,
                   struct error *error)
{
    const struct function *function = &suite->functions[index];
    *call = suite_new_call(arena, suite, index);
    for (unsigned slot = function->signature.first_typed;
         slot <= function->signature.argument_count; slot++)
        if (!generate_value(random, arena, &function->constraints[slot],
                            function->signature.slots[slot].type, generation,
                            call_argument(call, function, slot)))
            return error_input(
                error,
                "%s: no value of \"%s\"%s could be drawn that keeps its constraints; loosen "
                "them, or give the suite a \"generator\"",
                suite->path, function->signature.slots[slot].name,
                generation.size ? arena_printf(arena, " of size %zu", generation.size) : "");
    return true;
}
