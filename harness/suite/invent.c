#include "harness/suite/invent.h"

enum { USUAL_LONGEST = 10, MOST_ATOMS = 200 * 1000, MOST_TRIES = 200, MOST_CALLS = 30 };

struct inventor {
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

static void choose_lengths(struct inventor *inventor, size_t longest, bool is_at_longest)
{
    const struct constraint *constraint = inventor->constraint;
    unsigned levels = constraint_levels(inventor->type);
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
            most = smaller(most, invent_variety(constraint, inventor->type));
        size_t length = choose_length(inventor->random, constraint->lengths[level], least, most);
        if (is_at_longest)
            length = greatest_length(constraint->lengths[level], least, most);
        inventor->lengths[level] = length;
        room /= larger(length, 1);
        needed = length ? (needed + length - 1) / length : needed;
    }
}

static void add_hole(struct inventor *inventor, struct hole hole)
{
    buffer_add(&inventor->holes, &hole, sizeof hole);
}

static struct value blank_text(struct inventor *inventor, size_t length)
{
    char *text = arena_allocate(inventor->arena, length, 1);
    for (size_t i = 0; i < length; i++)
        add_hole(inventor, (struct hole){.character = &text[i]});
    return value_string((struct bytes){text, length});
}

static void blank_leaf(struct inventor *inventor, struct value *value, unsigned level)
{
    enum leaf leaf = inventor->type.leaf;
    struct span span = inventor->constraint->lengths[level];
    size_t length = inventor->lengths[level];
    if (level > 0 &&
        constraint_levels(inventor->type) > level) /* strings in a list differ in length */
        length = choose_length(inventor->random, span, least_length(span), length);
    if (leaf == LEAF_CHAR || leaf == LEAF_STRING) {
        *value = blank_text(inventor, leaf == LEAF_CHAR ? 1 : length);
    } else if (leaf < LEAF_FIRST_NODE) {
        add_hole(inventor, (struct hole){.value = value});
    } else {
        *value = invent_nodes(inventor->random, inventor->arena, leaf, length);
        for (size_t i = 0; leaf != LEAF_GRAPH && i < value->count; i++)
            if (value->items[i].kind != VALUE_NULL)
                add_hole(inventor,
                         (struct hole){.value = leaf == LEAF_RANDOM_LIST ? value->items[i].items
                                                                         : &value->items[i]});
    }
}

static void blank_value(struct inventor *inventor, struct value *value, unsigned level)
{
    if (level == inventor->type.depth) {
        blank_leaf(inventor, value, level);
    } else if (level + 1 == inventor->type.depth && inventor->type.leaf == LEAF_CHAR) {
        *value = blank_text(inventor, inventor->lengths[level]);
    } else {
        *value = value_list(inventor->arena, inventor->lengths[level]);
        for (size_t i = 0; i < value->count; i++)
            blank_value(inventor, &value->items[i], level + 1);
    }
}

static void fill_holes(struct inventor *inventor)
{
    const struct constraint *constraint = inventor->constraint;
    const struct hole *holes = (const struct hole *)inventor->holes.data;
    size_t count = inventor->holes.size / sizeof *holes;
    bool is_flat = constraint_levels(inventor->type) == 1;
    SCOPED(release_memory) struct value *atoms = must_allocate(count, sizeof *atoms);
    invent_atoms(inventor->random, constraint, inventor->type, is_flat && constraint->distinct,
                 atoms, count, inventor->type.depth == 2 ? inventor->lengths[1] : count);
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
static void order_items(struct inventor *inventor, struct value *list)
{
    value_sort(list->items, list->count);
    uint32_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!inventor->constraint->distinct || kept == 0 ||
            value_compare(&list->items[kept - 1], &list->items[i]) != 0)
            list->items[kept++] = list->items[i];
    list->count = kept;
    for (size_t i = kept; !inventor->constraint->sorted && i > 1; i--) {
        struct value *other = &list->items[random_up_to(inventor->random, i - 1)], swapped = *other;
        *other = list->items[i - 1];
        list->items[i - 1] = swapped;
    }
}

struct constraint invent_resized(struct constraint constraint, struct type type, size_t size)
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

static bool invent_value(struct random *random, struct arena *arena,
                         const struct constraint *stated, struct type type,
                         struct invention invention, struct value *value)
{
    const struct constraint constraint = invent_resized(*stated, type, invention.size);
    for (size_t tries = 0, atoms_tried = 0;
         tries < MOST_TRIES && atoms_tried < 50 * (size_t)MOST_ATOMS; tries++) {
        struct inventor inventor = {
            .random = random, .arena = arena, .constraint = &constraint, .type = type};
        choose_lengths(&inventor, invention.longest << smaller(tries / 10, 20),
                       invention.is_at_longest && tries == 0);
        blank_value(&inventor, value, 0);
        fill_holes(&inventor);
        atoms_tried += inventor.holes.size / sizeof(struct hole);
        buffer_free(&inventor.holes);
        if (constraint_levels(type) > 1 && (constraint.sorted || constraint.distinct))
            order_items(&inventor, value);
        if (constraint_holds(&constraint, type, value, NULL))
            return true;
    }
    return false;
}

static size_t choose_method(struct random *random, const struct suite *suite)
{
    for (;;) {
        size_t function = 1 + random_up_to(random, suite->function_count - 2);
        if (!suite->functions[function].is_destructor)
            return function;
    }
}

static size_t choose_call_count(struct random *random, const struct suite *suite,
                                struct invention invention)
{
    size_t methods = 0;
    for (size_t i = 1; i < suite->function_count; i++)
        methods += !suite->functions[i].is_destructor;
    return 1 + (methods == 0     ? 0
                : invention.size ? invention.size
                                 : 1 + random_up_to(random, MOST_CALLS - 1));
}

/* A prototype cannot tell a second tree from a node of the first, but a written case can. */
static bool names_a_node(const struct suite *suite, struct arena *arena, unsigned slot)
{
    const struct function *function = suite->functions;
    struct type type = function->signature.slots[slot].type;
    if (suite->kind != SUITE_FUNCTION || type.leaf != LEAF_TREE || type.depth ||
        !suite->case_count || suite->cases->is_random)
        return false;
    struct value calls = value_decoded(arena, suite->cases->input);
    return call_argument(calls.items, function, slot)->kind == VALUE_INTEGER;
}

/* Different ones, while the tree has enough. */
static bool name_nodes(const struct suite *suite, struct random *random, struct arena *arena,
                       struct value *call)
{
    const struct function *function = suite->functions;
    struct value nodes = {0};
    size_t left = 0;
    for (unsigned slot = 1; slot <= function->signature.argument_count; slot++) {
        struct value *argument = call_argument(call, function, slot);
        struct type type = function->signature.slots[slot].type;
        if (names_a_node(suite, arena, slot)) {
            if (nodes.count == 0)
                return false;
            left = left ? left : nodes.count;
            struct value *chosen = &nodes.items[random_up_to(random, --left)];
            *argument = *chosen;
            *chosen = nodes.items[left];
            nodes.items[left] = *argument;
        } else if (type.leaf == LEAF_TREE && type.depth == 0) {
            nodes = value_list(arena, argument->count);
            nodes.count = 0;
            for (size_t i = 0; i < argument->count; i++)
                if (argument->items[i].kind != VALUE_NULL)
                    nodes.items[nodes.count++] = argument->items[i];
            left = nodes.count;
        }
    }
    return true;
}

bool invent_input(const struct suite *suite, struct invention invention, struct arena *arena,
                  struct bytes *input, struct error *error)
{
    SCOPED_ARENA(values);
    struct random random = {invention.seed};
    struct value calls = value_list(&values, choose_call_count(&random, suite, invention));
    if (suite->kind == SUITE_DESIGN) /* its size is its number of calls */
        invention = (struct invention){.longest = smaller(invention.longest - 1, 999) + 1};
    for (size_t i = 0; i < calls.count; i++) {
        struct value *call = &calls.items[i];
        *call = suite_new_call(&values, suite, i ? choose_method(&random, suite) : 0);
        const struct function *function = suite_function_of(suite, call);
        for (unsigned slot = function->signature.first_typed;
             slot <= function->signature.argument_count; slot++)
            if (!invent_value(&random, &values, &function->constraints[slot],
                              function->signature.slots[slot].type, invention,
                              call_argument(call, function, slot)))
                return error_input(
                    error,
                    "%s: no value of \"%s\"%s could be drawn that keeps its constraints; loosen "
                    "them, or "
                    "give the suite a \"generator\"",
                    suite->path, function->signature.slots[slot].name,
                    invention.size ? arena_printf(&values, " of size %zu", invention.size) : "");
    }
    if (suite->kind == SUITE_FUNCTION && !name_nodes(suite, &random, &values, calls.items))
        return error_input(error, "%s: an empty tree has no node to name; give it a least length",
                           suite->path);
    *input = suite_encode(arena, &calls);
    return true;
}
