#include "judge/suite/constraint.h"

#include "harness/base/text.h"

struct walk {
    const struct constraint *constraint;
    struct type type;
    struct breach *breach;
    size_t *occurrences; /* one for each tally */
    size_t path[MOST_ARRAY_LEVELS + 2];
};

long double value_as_number(const struct value *value)
{
    return value->kind == VALUE_REAL    ? (long double)value->real
           : value->kind == VALUE_LARGE ? (long double)(uint64_t)value->integer
                                        : (long double)value->integer;
}

struct value value_of_number(long double number)
{
    if (number > (long double)INT64_MAX)
        return (struct value){.kind = VALUE_LARGE, .integer = (int64_t)(uint64_t)number};
    return value_integer((int64_t)number);
}

void breach_free(struct breach *breach)
{
    buffer_free(&breach->cause);
}

static struct buffer *breach_at(struct walk *walk, size_t depth)
{
    walk->breach->depth = depth;
    memcpy(walk->breach->path, walk->path, sizeof walk->path);
    return &walk->breach->cause;
}

static void add_number(struct buffer *out, long double number)
{
    bool is_whole = number > -1e19L && number < 1e19L && number == (long double)(int64_t)number;
    buffer_printf(out, is_whole ? "%.0Lf" : "%.15Lg", number);
}

static bool must_be(struct buffer *cause, struct span span)
{
    bool is_exact = span.has_least && span.has_most && span.least == span.most;
    buffer_add_text(cause, is_exact          ? ", but must be "
                           : !span.has_most  ? ", but must be at least "
                           : !span.has_least ? ", but must be at most "
                                             : ", but must be from ");
    add_number(cause, span.has_least ? span.least : span.most);
    if (span.has_least && span.has_most && !is_exact) {
        buffer_add_text(cause, " to ");
        add_number(cause, span.most);
    }
    return false;
}

static bool is_of_characters(struct type type)
{
    return type.leaf == LEAF_CHAR || type.leaf == LEAF_STRING;
}

static void add_atom(struct buffer *out, struct type type, long double atom)
{
    if (is_of_characters(type))
        text_add_visible(out, (struct bytes){&(char){(char)(int)atom}, 1}, TEXT_QUOTED);
    else
        add_number(out, atom);
}

static bool tally_breached(struct walk *walk, size_t index, size_t depth)
{
    const struct tally *tally = &walk->constraint->tallies[index];
    struct buffer *cause = breach_at(walk, depth);
    buffer_add_text(cause, "the count of ");
    add_atom(cause, walk->type, tally->of);
    buffer_printf(cause, " %s %zu", depth ? "reaches" : "is", walk->occurrences[index]);
    return must_be(cause, tally->times);
}

/* An atom is one number, or one character's code. */
static bool check_atom(struct walk *walk, long double atom, size_t depth)
{
    const struct constraint *constraint = walk->constraint;
    const char *alphabet = constraint->alphabet;
    if (alphabet && (atom == 0 || !strchr(alphabet, (int)atom))) {
        struct buffer *cause = breach_at(walk, depth);
        add_atom(cause, walk->type, atom);
        buffer_add_text(cause, " is not one of ");
        text_add_visible(cause, bytes_of(alphabet), TEXT_QUOTED);
        return false;
    }
    if (!span_holds(constraint->values, atom)) {
        buffer_add_text(breach_at(walk, depth), "this value is ");
        add_number(&walk->breach->cause, atom);
        return must_be(&walk->breach->cause, constraint->values);
    }
    for (size_t i = 0; i < constraint->tally_count; i++) {
        struct span times = constraint->tallies[i].times;
        walk->occurrences[i] += atom == constraint->tallies[i].of;
        if (times.has_most && (long double)walk->occurrences[i] > times.most)
            return tally_breached(walk, i, depth);
    }
    return true;
}

static bool check_length(struct walk *walk, const struct value *value, size_t depth)
{
    size_t length = value->count;
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->count; i++)
        length -= value->items[i].kind == VALUE_NULL;
    struct span span = walk->constraint->lengths[depth];
    if (span_holds(span, (long double)length))
        return true;
    bool is_linked = depth == walk->type.depth && walk->type.leaf >= LEAF_FIRST_NODE;
    buffer_printf(breach_at(walk, depth), "%s is %zu",
                  is_linked                             ? "the number of nodes"
                  : depth == 0 && walk->type.depth >= 2 ? "the number of rows"
                  : depth == 1 && walk->type.depth >= 2 ? "the number of columns"
                                                        : "the length",
                  length);
    return must_be(&walk->breach->cause, span);
}

static bool check(struct walk *walk, const struct value *value, size_t depth)
{
    if (value->kind == VALUE_NULL)
        return true;
    if (value->kind != VALUE_LIST && value->kind != VALUE_STRING)
        return check_atom(walk, value_as_number(value), depth);
    bool has_length = depth < constraint_levels(walk->type);
    if (has_length && !check_length(walk, value, depth))
        return false;
    /* Beyond the levels lie a graph's neighbours, or a node's value and then its random pointer. */
    size_t count = has_length || value->kind == VALUE_STRING ? value->count
                                                             : walk->type.leaf == LEAF_RANDOM_LIST;
    for (size_t i = 0; i < count; i++) {
        walk->path[depth] = i;
        if (value->kind == VALUE_STRING
                ? !check_atom(walk, (unsigned char)value->text[i], depth + 1)
                : !check(walk, &value->items[i], depth + 1))
            return false;
    }
    return true;
}

struct positioned {
    struct value value;
    size_t position;
};

static int compare_positioned(const void *a, const void *b)
{
    const struct positioned *first = a, *second = b;
    int order = value_compare(&first->value, &second->value);
    return order ? order : first->position < second->position ? -1 : 1;
}

static bool out_of_order(struct walk *walk, const struct positioned *item, const char *how)
{
    walk->path[0] = item->position;
    value_print(breach_at(walk, 1), &item->value, 40);
    buffer_add_text(&walk->breach->cause, how);
    return false;
}

static bool check_order(struct walk *walk, const struct value *value)
{
    SCOPED(release_memory) struct positioned *items = must_allocate(value->count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < value->count; i++) {
        struct value item = value->kind == VALUE_STRING
                                ? value_string((struct bytes){value->text + i, 1})
                                : value->items[i];
        if (item.kind != VALUE_NULL)
            items[count++] = (struct positioned){item, i};
    }
    for (size_t i = 1; walk->constraint->sorted && i < count; i++)
        if (value_compare(&items[i - 1].value, &items[i].value) > 0)
            return out_of_order(walk, &items[i], " follows a greater item, but it must be sorted");
    if (!walk->constraint->sorted)
        qsort(items, count, sizeof *items, compare_positioned);
    for (size_t i = 1; walk->constraint->distinct && i < count; i++)
        if (value_compare(&items[i - 1].value, &items[i].value) == 0)
            return out_of_order(walk, &items[i], " is repeated, but the items must be distinct");
    return true;
}

bool constraint_holds(const struct constraint *constraint, struct type type,
                      const struct value *value, struct breach *breach)
{
    SCOPED(breach_free) struct breach unwanted = {0};
    SCOPED(release_memory)
    size_t *occurrences = must_allocate(constraint->tally_count, sizeof(size_t));
    struct walk walk = {constraint, type, breach ? breach : &unwanted, occurrences, {0}};
    if (!check(&walk, value, 0))
        return false;
    for (size_t i = 0; i < constraint->tally_count; i++)
        if (!span_holds(constraint->tallies[i].times, (long double)occurrences[i]))
            return tally_breached(&walk, i, 0);
    return !(constraint->distinct || constraint->sorted) || check_order(&walk, value);
}
