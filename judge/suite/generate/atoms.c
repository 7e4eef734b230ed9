/* The numbers and characters of a random argument. Every kind of atom is counted off from the least
 * one, so one method draws them all. */
#include "judge/suite/generate/generate.h"

#define USUAL_LETTERS "abcdefghijklmnopqrstuvwxyz"

enum { USUAL_MAGNITUDE = 100, REAL_STEPS = 1000 * 1000, MOST_LETTERS = 128 };

struct domain {
    struct type type;
    const char *letters; /* for characters */
    long double least, most;
    uint64_t last; /* the greatest atom's index */
};

/* How one argument's atoms are spread. */
struct spread {
    uint64_t first, width; /* a window of indexes */
    unsigned ends_percent; /* how many lie at the ends of the whole range */
    unsigned blank_percent;
    unsigned weights[MOST_LETTERS];
    unsigned total_weight;
};

static long double whole_at_least(long double number)
{
    long double whole = value_as_number((struct value[]){value_of_number(number)});
    return whole + (whole < number);
}

static struct domain domain_of(const struct constraint *constraint, struct type type)
{
    struct domain domain = {.type = type, .most = 1, .last = 1};
    struct span span = constraint->values;
    if (type.leaf == LEAF_CHAR || type.leaf == LEAF_STRING) {
        domain.letters = constraint->alphabet ? constraint->alphabet : USUAL_LETTERS;
        domain.last = strlen(domain.letters) - 1;
    }
    if (domain.letters || type.leaf == LEAF_BOOL)
        return domain;
    domain.least = span.has_least
                       ? span.least
                       : (span.has_most && span.most < 0 ? span.most : 0) - USUAL_MAGNITUDE;
    domain.most =
        span.has_most ? span.most : (domain.least > 0 ? domain.least : 0) + USUAL_MAGNITUDE;
    domain.last = REAL_STEPS;
    if (type.leaf == LEAF_REAL)
        return domain;
    if (type.leaf >= LEAF_FIRST_NODE)
        type.leaf = LEAF_SIGNED;
    long double lowest = (long double)type_least(type), highest = (long double)type_greatest(type);
    domain.least = whole_at_least(domain.least < lowest    ? lowest
                                  : domain.least > highest ? highest
                                                           : domain.least);
    domain.most = domain.most > highest        ? highest
                  : domain.most < domain.least ? domain.least
                                               : domain.most;
    domain.last = (uint64_t)(domain.most - domain.least);
    return domain;
}

static struct value atom_at(const struct domain *domain, uint64_t index)
{
    if (domain->letters)
        return value_integer(domain->letters[index]);
    if (domain->type.leaf == LEAF_BOOL)
        return (struct value){.kind = VALUE_BOOL, .integer = (int64_t)index};
    if (domain->type.leaf != LEAF_REAL)
        return value_of_number(domain->least + (long double)index);
    /* One rounding at a time, so that no machine fuses two. */
    volatile double low = (double)domain->least * (double)(REAL_STEPS - index),
                    high = (double)domain->most * (double)index;
    return value_real(index == 0            ? (double)domain->least
                      : index == REAL_STEPS ? (double)domain->most
                                            : (low + high) / REAL_STEPS);
}

uint64_t generate_variety(const struct constraint *constraint, struct type type)
{
    return smaller(domain_of(constraint, type).last, UINT32_MAX - 1) + 1;
}

/* An atom that may occur only so many times is placed afterwards, and is not drawn. */
static bool is_rationed(const struct constraint *constraint, struct value atom)
{
    for (size_t i = 0; i < constraint->tally_count; i++)
        if (constraint->tallies[i].times.has_most &&
            constraint->tallies[i].of == value_as_number(&atom))
            return true;
    return false;
}

static void weigh_letters(struct random *random, const struct constraint *constraint,
                          const struct domain *domain, struct spread *spread)
{
    static const unsigned blank_percents[] = {0, 20, 40, 60, 70, 80, 88, 94};
    static const unsigned weights[] = {0, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4, 4, 4, 8, 8, 8, 8, 8, 8};
    bool has_blank = type_is_board(domain->type) && domain->last > 0 &&
                     !is_rationed(constraint, atom_at(domain, 0));
    uint64_t last =
        domain->last > 4 && random_chance(random, 50) ? random_up_to(random, 3) : domain->last;
    spread->blank_percent =
        has_blank ? blank_percents[random_up_to(random, COUNT_OF(blank_percents) - 1)] : 0;
    for (int pass = 0; pass < 2 && spread->total_weight == 0; pass++) {
        for (uint64_t i = has_blank; i <= (pass ? domain->last : last); i++) {
            if (!is_rationed(constraint, atom_at(domain, i)))
                spread->weights[i] =
                    pass ? 1 : weights[random_up_to(random, COUNT_OF(weights) - 1)];
            spread->total_weight += spread->weights[i];
        }
    }
}

/* The whole range, a narrow part of it so that values repeat, or the part around zero. */
static void choose_window(struct random *random, const struct domain *domain, uint64_t narrowest,
                          struct spread *spread)
{
    uint64_t kind = random_up_to(random, 5);
    uint64_t width = kind == 0  ? domain->last
                     : kind < 3 ? random_of_any_scale(random, domain->last)
                                : 1 + random_up_to(random, 20);
    spread->width = smaller(larger(width, narrowest), domain->last);
    spread->ends_percent = kind == 0 ? 10 : kind == 1 ? 30 : 0;
    long double zero = domain->least >= 0  ? 0
                       : domain->most <= 0 ? 1
                                           : -domain->least / (domain->most - domain->least);
    uint64_t centre = domain->type.leaf == LEAF_REAL ? (uint64_t)((double)zero * REAL_STEPS)
                      : domain->least >= 0           ? 0
                      : domain->most <= 0            ? domain->last
                                                     : (uint64_t)-domain->least;
    spread->first = kind == 3 ? random_up_to(random, domain->last - spread->width)
                              : smaller(centre - smaller(centre, spread->width / 2),
                                        domain->last - spread->width);
}

static uint64_t draw_index(struct random *random, const struct domain *domain,
                           const struct spread *spread)
{
    if (!domain->letters && random_chance(random, spread->ends_percent)) {
        uint64_t inset = smaller(random_up_to(random, 3) == 0, domain->last);
        return random_chance(random, 50) ? inset : domain->last - inset;
    }
    if (!domain->letters)
        return spread->first + random_up_to(random, spread->width);
    if (spread->total_weight == 0 || random_chance(random, spread->blank_percent))
        return 0;
    uint64_t index = 0;
    for (uint64_t left = random_up_to(random, spread->total_weight - 1);
         left >= spread->weights[index]; index++)
        left -= spread->weights[index];
    return index;
}

static int compare_indexes(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Sorted draws from a window that is count - 1 narrower become distinct once each is moved up by
 * its position. */
static void draw_distinct(struct random *random, const struct domain *domain,
                          const struct spread *spread, struct value *atoms, size_t count)
{
    SCOPED(release_memory) uint64_t *indexes = must_allocate(count, sizeof *indexes);
    for (size_t i = 0; i < count; i++)
        indexes[i] = spread->first + random_up_to(random, spread->width - (count - 1));
    qsort(indexes, count, sizeof *indexes, compare_indexes);
    if (spread->ends_percent && count > 1) {
        indexes[0] = 0;
        indexes[count - 1] = domain->last - (count - 1);
    }
    for (size_t i = 0; i < count; i++) {
        size_t other = random_up_to(random, i);
        atoms[i] = atoms[other];
        atoms[other] = atom_at(domain, indexes[i] + i);
    }
}

static size_t coordinate(struct random *random, size_t count)
{
    uint64_t kind = random_up_to(random, 7);
    return kind == 0 ? 0 : kind == 1 ? count - 1 : random_up_to(random, count - 1);
}

/* Edges and corners get more than their share. */
static void place_tallied(struct random *random, const struct constraint *constraint,
                          const struct domain *domain, struct value *atoms, size_t count,
                          size_t row_length)
{
    SCOPED(release_memory) bool *is_taken = must_allocate(count, sizeof *is_taken);
    size_t free_count = count;
    row_length = row_length && count % row_length == 0 ? row_length : count;
    for (size_t i = 0; i < constraint->tally_count; i++) {
        const struct tally *tally = &constraint->tallies[i];
        uint64_t least = (uint64_t)whole_at_least(tally->times.least);
        uint64_t most = !tally->times.has_most      ? least
                        : tally->times.most < count ? (uint64_t)tally->times.most
                                                    : count;
        uint64_t times = least + random_of_any_scale(random, larger(most, least) - least);
        for (; times && free_count; times--, free_count--) {
            size_t row = coordinate(random, count / row_length),
                   at = row * row_length + coordinate(random, row_length);
            for (size_t probes = 0; is_taken[at]; probes++)
                at = probes < 16 ? random_up_to(random, count - 1) : (at + 1) % count;
            is_taken[at] = true;
            atoms[at] = domain->type.leaf == LEAF_REAL   ? value_real((double)tally->of)
                        : domain->type.leaf == LEAF_BOOL ? atom_at(domain, tally->of != 0)
                                                         : value_of_number(tally->of);
        }
    }
}

void generate_atoms(struct random *random, const struct constraint *constraint, struct type type,
                    bool distinct, struct value *atoms, size_t count, size_t row_length)
{
    enum { MOST_REDRAWS = 20 };
    if (count == 0)
        return;
    const struct domain domain = domain_of(constraint, type);
    struct spread spread = {0};
    choose_window(random, &domain, distinct ? count - 1 : 0, &spread);
    if (domain.letters)
        weigh_letters(random, constraint, &domain, &spread);
    bool can_be_distinct = distinct && spread.width >= count - 1;
    if (can_be_distinct)
        draw_distinct(random, &domain, &spread, atoms, count);
    for (size_t i = 0; !can_be_distinct && i < count; i++) {
        atoms[i] = atom_at(&domain, draw_index(random, &domain, &spread));
        for (int redraws = 0; redraws < MOST_REDRAWS && is_rationed(constraint, atoms[i]);
             redraws++)
            atoms[i] = atom_at(&domain, random_up_to(random, domain.last));
    }
    place_tallied(random, constraint, &domain, atoms, count, row_length);
}
