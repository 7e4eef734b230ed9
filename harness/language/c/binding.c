#include "harness/language/c/binding.h"

enum { MOST_STEPS = 100 * 1000 };

struct search {
    const struct signature *wanted;
    const struct prototype *own;
    struct role *trial;
    struct role *found;
    unsigned readings;
    unsigned steps;
};

static bool is_integer(struct c_type type)
{
    return type.base == C_SIGNED || type.base == C_UNSIGNED;
}

static bool is_same(struct c_type a, struct c_type b)
{
    return a.base == b.base && a.size == b.size && a.stars == b.stars;
}

/* The driver converts numbers to and from whatever size the candidate declares. */
static bool can_carry(struct c_type own, struct c_type wanted, enum leaf leaf, bool is_result)
{
    if (leaf == LEAF_OBJECT)
        return own.stars >= 1;
    if (leaf == LEAF_VOID)
        return true; /* whatever it returns is ignored */
    if (own.stars != wanted.stars)
        return false;
    switch (leaf) {
    case LEAF_BOOL:
        return own.base == C_BOOL || own.base == C_CHAR || is_integer(own);
    case LEAF_SIGNED:
    case LEAF_UNSIGNED:
        return is_integer(own) || (own.base == C_CHAR && wanted.size == 1) ||
               (own.base == C_BOOL && is_result && !own.stars);
    case LEAF_CHAR:
    case LEAF_STRING:
        return own.base == C_CHAR || (is_integer(own) && (own.size == 1 || !own.stars));
    default:
        return own.base == wanted.base;
    }
}

static bool can_play(const struct search *search, struct c_type own, size_t wanted_index)
{
    struct role role = search->wanted->roles[wanted_index];
    struct c_type wanted = search->wanted->prototype.parameters[wanted_index].type;
    if (role.level == 0)
        return can_carry(own, wanted, search->wanted->slots[role.slot].type.leaf, false);
    if (!is_integer(own))
        return false;
    if (role.slot == 0)
        return own.stars == role.level && (role.level == 1 || own.size == sizeof(int));
    /* A plain integer for the column sizes is the length of every row. */
    return own.stars == 0 ? role.level <= 2
                          : own.stars == role.level - 1 && own.size == sizeof(int);
}

/* A count can go only if no number follows that could be mistaken for it. */
static bool can_be_left_out(const struct signature *wanted, size_t index)
{
    struct role role = wanted->roles[index];
    if (role.slot == 0 || role.level == 0)
        return false;
    size_t next = index + 1;
    while (next < wanted->prototype.parameter_count && wanted->roles[next].slot == role.slot)
        next++;
    return role.level >= 2 || next == wanted->prototype.parameter_count ||
           wanted->prototype.parameters[next].type.stars;
}

static bool are_result_sizes(const struct signature *wanted, size_t index)
{
    return index + 1 < wanted->prototype.parameter_count && wanted->roles[index].slot == 0 &&
           wanted->roles[index + 1].slot == 0;
}

/* Counts the ways to match what is left of both lists. `dropped` has lost a size already, so its
 * deeper sizes cannot follow. */
static void match(struct search *search, size_t wanted_index, size_t own_index, unsigned dropped)
{
    const struct signature *wanted = search->wanted;
    size_t own_count = search->own->parameter_count;
    if (search->readings > 1 || ++search->steps > MOST_STEPS)
        return;
    if (wanted_index == wanted->prototype.parameter_count) {
        if (own_index == own_count && search->readings++ == 0)
            memcpy(search->found, search->trial, own_count * sizeof *search->trial);
        return;
    }
    const struct c_parameter *own = &search->own->parameters[own_index];
    struct role role = wanted->roles[wanted_index];
    bool follows_dropped = dropped && role.slot == dropped && role.level;
    if (own_index < own_count && !follows_dropped && can_play(search, own->type, wanted_index)) {
        search->trial[own_index] = role;
        match(search, wanted_index + 1, own_index + 1, 0);
    }
    if (own_index + 1 < own_count && are_result_sizes(wanted, wanted_index) &&
        can_play(search, own[0].type, wanted_index + 1) &&
        can_play(search, own[1].type, wanted_index)) {
        search->trial[own_index] = wanted->roles[wanted_index + 1];
        search->trial[own_index + 1] = role;
        match(search, wanted_index + 2, own_index + 2, 0);
    }
    if (can_be_left_out(wanted, wanted_index))
        match(search, wanted_index + 1, own_index, role.slot);
}

static bool is_identical(const struct prototype *own, const struct prototype *wanted)
{
    bool same =
        own->parameter_count == wanted->parameter_count && is_same(own->result, wanted->result);
    for (size_t i = 0; same && i < own->parameter_count; i++)
        same = is_same(own->parameters[i].type, wanted->parameters[i].type);
    return same;
}

bool c_bind(const struct signature *wanted, const struct prototype *own, bool lenient,
            struct role *roles)
{
    if (is_identical(own, &wanted->prototype)) {
        memcpy(roles, wanted->roles, own->parameter_count * sizeof *roles);
        return true;
    }
    SCOPED(release_memory) struct role *trial = must_allocate(own->parameter_count, sizeof *trial);
    struct search search = {.wanted = wanted, .own = own, .trial = trial, .found = roles};
    if (lenient &&
        can_carry(own->result, wanted->prototype.result, wanted->slots[0].type.leaf, true))
        match(&search, 0, 0, 0);
    return search.readings == 1 && search.steps <= MOST_STEPS;
}
