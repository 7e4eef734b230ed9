#include "judge/analysis/shrink.h"

#include <math.h>

#include "harness/base/interrupt.h"
#include "judge/suite/yaml/cases.h"
#include "judge/suite/yaml/write.h"

/* Like a random input, a shrunk one is empty only where the constraints say that it may be. */
static struct constraint with_implied_lengths(struct constraint constraint)
{
    for (struct span *span = constraint.lengths; span <= constraint.lengths + MOST_ARRAY_LEVELS;
         span++)
        if (!span->has_least && (!span->has_most || span->most >= 1))
            *span = (struct span){true, span->has_most, 1, span->most};
    return constraint;
}

static bool keeps_constraints(const struct shrinker *shrinker)
{
    for (size_t i = 0; i < shrinker->calls.count; i++) {
        const struct value *call = &shrinker->calls.items[i];
        const struct function *function = suite_function_of(shrinker->suite, call);
        for (unsigned slot = function->signature.first_typed;
             slot <= function->signature.argument_count; slot++)
            if (!constraint_holds(
                    (struct constraint[]){with_implied_lengths(function->constraints[slot])},
                    function->signature.slots[slot].type, call_argument(call, function, slot),
                    NULL))
                return false;
    }
    return true;
}

static bool takes_nodes(const struct suite *suite)
{
    for (size_t i = 0; i < suite->function_count; i++) {
        const struct signature *signature = &suite->functions[i].signature;
        for (unsigned slot = signature->first_typed; slot <= signature->argument_count; slot++)
            if (signature->slots[slot].type.leaf >= LEAF_FIRST_NODE)
                return true;
    }
    return false;
}

/* The suite's reader has the last word on what a sound tree or list is. */
static bool would_load(const struct suite *suite, struct bytes input)
{
    if (!takes_nodes(suite))
        return true;
    SCOPED_ARENA(arena);
    SCOPED_BUFFER(text);
    SCOPED_ERROR(mistake);
    struct test_case read = {0};
    yaml_write_case(&text, suite, &(struct test_case){.name = "-", .input = input},
                    CASE_ON_ONE_LINE, 0);
    return yaml_read_lone_case(suite, "", buffer_bytes(&text), &arena, &read, &mistake) &&
           bytes_equal(read.input, input);
}

static bool is_out_of_time(struct shrinker *shrinker)
{
    shrinker->ran_out_of_time |=
        interrupt_is_pending() || (shrinker->deadline_us && monotonic_us() > shrinker->deadline_us);
    return shrinker->ran_out_of_time;
}

bool shrink_try(struct shrinker *shrinker, struct value *place, struct value simpler)
{
    struct value before = *place;
    SCOPED_BUFFER(input);
    *place = simpler;
    if (!is_out_of_time(shrinker) && keeps_constraints(shrinker)) {
        value_encode(&input, &shrinker->calls);
        if (would_load(shrinker->suite, buffer_bytes(&input)) &&
            shrinker->still_fails(shrinker->context, buffer_bytes(&input))) {
            shrinker->steps++;
            return true;
        }
    }
    *place = before;
    return false;
}

/* Of a string or a list. */
static size_t item_size(const struct value *sequence)
{
    return sequence->kind == VALUE_STRING ? 1 : sizeof(struct value);
}

static struct value without(struct arena *arena, struct value sequence, size_t first, size_t count)
{
    size_t size = item_size(&sequence);
    char *items = arena_allocate(arena, sequence.count - count, size);
    memcpy(items, sequence.text, first * size);
    memcpy(items + first * size, sequence.text + (first + count) * size,
           (sequence.count - first - count) * size);
    sequence.count -= (uint32_t)count;
    sequence.text = items;
    return sequence;
}

bool shrink_try_and_keep(struct shrinker *shrinker, struct value *place, struct value simpler)
{
    if (!shrink_try(shrinker, place, simpler))
        return false;
    *place = value_decoded(&shrinker->arena, suite_encode(&shrinker->arena, place));
    return true;
}

static bool remove_part(struct shrinker *shrinker, struct value *sequence, size_t first,
                        size_t count)
{
    SCOPED_ARENA(scratch);
    return shrink_try_and_keep(shrinker, sequence, without(&scratch, *sequence, first, count));
}

static bool remove_columns(struct shrinker *shrinker, struct value *grid, size_t first,
                           size_t count)
{
    SCOPED_ARENA(scratch);
    struct value narrower = value_list(&scratch, grid->count);
    for (size_t i = 0; i < grid->count; i++)
        narrower.items[i] = without(&scratch, grid->items[i], first, count);
    return shrink_try_and_keep(shrinker, grid, narrower);
}

/* A part that repeats the one before it need not be tried: removing either gives the same input. */
static bool repeats_part_before(const struct value *sequence, size_t first, size_t count)
{
    if (sequence->kind == VALUE_STRING)
        return memcmp(sequence->text + first - count, sequence->text + first, count) == 0;
    for (size_t i = first; i < first + count; i++)
        if (value_compare(&sequence->items[i - count], &sequence->items[i]) != 0)
            return false;
    return true;
}

/* Large parts first, so that a long input takes few runs. */
static void remove_parts(struct shrinker *shrinker, struct value *value, size_t first_removable,
                         bool columns)
{
    size_t length = columns ? value->items[0].count : value->count;
    for (size_t part = length; part > 0 && !is_out_of_time(shrinker);
         part = part == 1 ? 0 : (part + 1) / 2) {
        bool was_kept = false;
        for (size_t first = first_removable; first < length && !is_out_of_time(shrinker);) {
            size_t count = smaller(part, length - first);
            bool was_tried =
                !columns && was_kept && count == part && repeats_part_before(value, first, count);
            was_kept = was_tried ||
                       !(columns ? remove_columns : remove_part)(shrinker, value, first, count);
            if (was_kept)
                first += count;
            else
                length -= count;
        }
    }
}

void shrink_by_removing(struct shrinker *shrinker, struct value *sequence, size_t first_removable)
{
    remove_parts(shrinker, sequence, first_removable, false);
}

static struct value number_like(const struct value *like, long double number)
{
    return like->kind == VALUE_REAL ? value_real((double)number) : value_of_number(number);
}

/* 0, or the allowed number nearest to it. */
static struct value plainest_like(const struct value *number, const struct constraint *constraint)
{
    struct span span = constraint->values;
    long double nearest = span.has_least && span.least > 0 ? span.least
                          : span.has_most && span.most < 0 ? span.most
                                                           : 0;
    if (number->kind != VALUE_REAL)
        nearest = nearest > 0 ? ceill(nearest) : floorl(nearest);
    return number_like(number, nearest);
}

static void drop_decimals(struct shrinker *shrinker, struct value *real)
{
    for (long scale = 10; scale <= 100000; scale *= 10) {
        double rounded = round(real->real * (double)scale) / (double)scale;
        if (rounded == real->real || shrink_try(shrinker, real, value_real(rounded)))
            return;
    }
}

/* Towards the plainest number, by halving the gap between what passes and what fails. */
void shrink_number(struct shrinker *shrinker, struct value *number,
                   const struct constraint *constraint)
{
    struct value plainest = plainest_like(number, constraint);
    long double passes = value_as_number(&plainest), fails = value_as_number(number);
    if (value_compare(&plainest, number) == 0 || shrink_try(shrinker, number, plainest))
        return;
    if (fails < 0 && fails > (long double)INT64_MIN &&
        shrink_try(shrinker, number, number_like(number, -fails)))
        fails = -fails;
    if (truncl(fails) != fails && shrink_try(shrinker, number, number_like(number, truncl(fails))))
        fails = truncl(fails);
    while (fabsl(fails - passes) >= 2 && !is_out_of_time(shrinker)) {
        struct value between = number_like(number, passes + truncl((fails - passes) / 2));
        long double middle = value_as_number(&between);
        if (middle == passes || middle == fails)
            break;
        *(shrink_try(shrinker, number, between) ? &fails : &passes) = middle;
    }
    if (number->kind == VALUE_REAL && trunc(number->real) != number->real)
        drop_decimals(shrinker, number);
}

static bool try_letter(struct shrinker *shrinker, struct value *text, size_t first, size_t count,
                       char letter)
{
    SCOPED_ARENA(scratch);
    char *changed = arena_text(&scratch, value_bytes(text));
    memset(changed + first, letter, count);
    return memcmp(changed + first, text->text + first, count) != 0 &&
           shrink_try_and_keep(shrinker, text, value_string((struct bytes){changed, text->count}));
}

/* Each character becomes the alphabet's first, which on a board takes a piece off; failing that,
 * one of the next few. */
static void simplify_letters(struct shrinker *shrinker, struct value *text,
                             const struct constraint *constraint)
{
    enum { LETTERS_TRIED = 4 };
    const char *alphabet = constraint->alphabet ? constraint->alphabet : "abcd";
    for (size_t part = text->count; part > 1; part = (part + 1) / 2)
        for (size_t first = 0; first < text->count && !is_out_of_time(shrinker); first += part)
            try_letter(shrinker, text, first, smaller(part, text->count - first), alphabet[0]);
    for (size_t i = 0; i < text->count && !is_out_of_time(shrinker); i++)
        for (size_t letter = 0;
             letter < LETTERS_TRIED && alphabet[letter] && alphabet[letter] != text->text[i];
             letter++)
            if (try_letter(shrinker, text, i, 1, alphabet[letter]))
                break;
}

/* Where only the length matters, this spares a run for each item. */
static void try_all_plainest(struct shrinker *shrinker, struct value *value,
                             const struct constraint *constraint)
{
    if (value->count < 2)
        return;
    if (value->kind == VALUE_STRING) {
        try_letter(shrinker, value, 0, value->count,
                   *(constraint->alphabet ? constraint->alphabet : "a"));
    } else if (value->items->kind >= VALUE_INTEGER && value->items->kind <= VALUE_REAL) {
        SCOPED_ARENA(scratch);
        struct value plain = value_list(&scratch, value->count);
        for (size_t i = 0; i < plain.count; i++)
            plain.items[i] = plainest_like(value->items, constraint);
        if (value_compare(&plain, value) != 0)
            shrink_try_and_keep(shrinker, value, plain);
    }
}

static bool is_rectangle(const struct value *value, struct type type)
{
    bool is = type.depth >= 2 && value->count > 0;
    for (size_t i = 1; is && i < value->count; i++)
        is = value->items[i].count == value->items[0].count;
    return is;
}

/* An input is not made empty or ragged unless the constraints allow that in so many words, or it
 * was so already: a solution may rightly count on it. */
static void shrink_value(struct shrinker *shrinker, struct value *value, struct type type,
                         struct constraint *constraint, bool keeps_length)
{
    if (type.depth == 0 && type.leaf >= LEAF_FIRST_NODE) {
        shrink_nodes(shrinker, value, type.leaf, constraint);
    } else if (value->kind == VALUE_BOOL) {
        if (value->integer)
            shrink_try(shrinker, value, (struct value){.kind = VALUE_BOOL});
    } else if (value->kind != VALUE_STRING && value->kind != VALUE_LIST) {
        shrink_number(shrinker, value, constraint);
    } else {
        try_all_plainest(shrinker, value, constraint);
        if (!keeps_length && (type.depth || type.leaf == LEAF_STRING))
            shrink_by_removing(shrinker, value, 0);
        bool is_grid = is_rectangle(value, type);
        if (is_grid)
            remove_parts(shrinker, value, 0, true);
        if (value->kind == VALUE_STRING)
            simplify_letters(shrinker, value, constraint);
        for (size_t i = 0;
             value->kind == VALUE_LIST && i < value->count && !is_out_of_time(shrinker); i++)
            shrink_value(shrinker, &value->items[i], type_of_item(type), constraint, is_grid);
    }
}

void shrink(struct shrinker *shrinker, struct bytes input)
{

    struct value *calls = &shrinker->calls;

    *calls = value_decoded(&shrinker->arena, arena_bytes(&shrinker->arena, input));
    size_t steps_before;
    do {
        steps_before = shrinker->steps;
        shrink_by_removing(shrinker, calls, 1);
        for (size_t i = 0; i < calls->count; i++) {
            const struct function *function = suite_function_of(shrinker->suite, &calls->items[i]);
            for (unsigned slot = function->signature.first_typed;
                 slot <= function->signature.argument_count; slot++)
                shrink_value(
                    shrinker, call_argument(&calls->items[i], function, slot),
                    function->signature.slots[slot].type,
                    (struct constraint[]){with_implied_lengths(function->constraints[slot])},
                    false);
        }
    } while (shrinker->steps > steps_before && !is_out_of_time(shrinker));

    arena_free(&shrinker->arena);
}
