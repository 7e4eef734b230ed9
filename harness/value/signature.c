#include "harness/value/signature.h"

#include <strings.h>

struct reading {
    struct arena *arena;
    const struct prototype *prototype;
    const struct signature_hints *hints;
    struct signature_problem *problem;
    size_t *owners; /* for each parameter: whose size it is */
    unsigned *levels;
};

/* Values of `owners` that are not a parameter's index. */
#define NO_OWNER SIZE_MAX
#define RESULT_OWNER (SIZE_MAX - 1)

static bool refuse(struct reading *reading, struct place place, const char *cause)
{
    *reading->problem = (struct signature_problem){cause, place};
    return false;
}

static bool is_integer(struct c_type type)
{
    return type.base == C_SIGNED || type.base == C_UNSIGNED;
}

static bool is_array_like(struct c_type type)
{
    return type.stars > (type.base == C_NAMED);
}

static bool ends_in_any(const char *name, const char *const *endings)
{
    size_t size = strlen(name);
    for (; *endings; endings++)
        if (size >= strlen(*endings) && strcasecmp(name + size - strlen(*endings), *endings) == 0)
            return true;
    return false;
}

static const char *const size_endings[] = {"size", "sizes", "len", "length", NULL};

/* Whether `name` is the array's name with a suffix, as in numsSize, nums_len or gridRowSize. */
static bool is_named_after(const char *name, const char *array)
{
    static const char *const suffixes[] = {"size", "len", "length", "rowsize", "row_size"};
    if (strncasecmp(name, array, strlen(array)) != 0)
        return false;
    name += strlen(array);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (strcasecmp(name + (name[0] == '_'), suffixes[i]) == 0)
            return true;
    return false;
}

static size_t parameter_named(const struct prototype *prototype, const char *name)
{
    for (size_t i = 0; i < prototype->parameter_count; i++)
        if (same_text(prototype->parameters[i].name, name))
            return i;
    return same_text(name, "return") ? RESULT_OWNER : NO_OWNER;
}

static unsigned size_count(const struct reading *reading, size_t owner)
{
    unsigned count = 0;
    for (size_t i = 0; i < reading->prototype->parameter_count; i++)
        count += reading->owners[i] == owner;
    return count;
}

static void claim(struct reading *reading, size_t size, size_t owner)
{
    unsigned stars = reading->prototype->parameters[size].type.stars;
    /* A plain integer after the count is the length of every row. */
    reading->levels[size] =
        owner == RESULT_OWNER ? stars : (unsigned)larger(stars, size_count(reading, owner)) + 1;
    reading->owners[size] = owner;
}

static bool claim_hinted_sizes(struct reading *reading)
{
    const struct prototype *prototype = reading->prototype;
    for (size_t i = 0; i < prototype->parameter_count; i++) {
        const struct c_parameter *size = &prototype->parameters[i];
        for (size_t hint = 0; hint < reading->hints->size_count; hint++) {
            size_t owner = parameter_named(prototype, reading->hints->sizes[hint].array);
            if (!same_text(reading->hints->sizes[hint].size, size->name) || owner == NO_OWNER)
                continue;
            bool for_result = owner == RESULT_OWNER;
            if (!is_integer(size->type) || (for_result && !size->type.stars) || owner == i ||
                !is_array_like(for_result ? prototype->result : prototype->parameters[owner].type))
                return refuse(reading, size->place,
                              arena_printf(reading->arena, "\"%s\" cannot be a size of \"%s\"",
                                           size->name, reading->hints->sizes[hint].array));
            claim(reading, i, owner);
        }
    }
    return true;
}

static bool has_own_size(const struct prototype *prototype, size_t index)
{
    const struct c_parameter *parameter = &prototype->parameters[index];
    return index + 1 < prototype->parameter_count &&
           is_named_after(parameter[1].name, parameter->name) && !parameter[1].type.stars;
}

/* An argument's name may end in Size too, so a size has to follow its array at once. After a
 * char *, which may be a string, it also has to bear the array's name. */
static void claim_sizes_after(struct reading *reading, size_t owner)
{
    const struct prototype *prototype = reading->prototype;
    const struct c_parameter *array = &prototype->parameters[owner];
    bool may_be_string = array->type.base == C_CHAR && array->type.stars == 1;
    unsigned most = array->type.stars - (array->type.base == C_NAMED);
    for (unsigned level = 1; level <= most && owner + level < prototype->parameter_count; level++) {
        const struct c_parameter *size = &array[level];
        bool is_row_size = level > 1 && strcasestr(size->name, "col") &&
                           (size->type.stars == level - 1 || (level == 2 && !size->type.stars)) &&
                           ends_in_any(size->name, size_endings) &&
                           !strcasestr(size->name, "return") &&
                           !has_own_size(prototype, owner + level);
        bool is_count = level == 1 && !size->type.stars &&
                        (is_named_after(size->name, array->name) ||
                         (!may_be_string && ends_in_any(size->name, size_endings)));
        if (reading->owners[owner + level] != NO_OWNER || !is_integer(size->type) ||
            !(is_count || is_row_size))
            return;
        claim(reading, owner + level, owner);
    }
}

static bool is_result_size(const struct reading *reading, size_t index)
{
    const struct prototype *prototype = reading->prototype;
    const struct c_parameter *parameter = &prototype->parameters[index];
    return is_array_like(prototype->result) && is_integer(parameter->type) &&
           parameter->type.stars && ends_in_any(parameter->name, size_endings) &&
           !has_own_size(prototype, index);
}

static void claim_named_sizes(struct reading *reading)
{
    for (size_t i = 0; i < reading->prototype->parameter_count; i++) {
        if (reading->owners[i] != NO_OWNER || size_count(reading, i))
            continue;
        if (is_result_size(reading, i))
            claim(reading, i, RESULT_OWNER);
        else if (is_array_like(reading->prototype->parameters[i].type))
            claim_sizes_after(reading, i);
    }
}

static enum leaf leaf_named(const struct reading *reading, const char *name)
{
    if (reading->hints->object && same_text(name, reading->hints->object))
        return LEAF_OBJECT;
    return same_text(name, "ListNode")   ? LEAF_LIST
           : same_text(name, "TreeNode") ? LEAF_TREE
           : same_text(name, "Node")     ? reading->hints->node
                                         : LEAF_VOID;
}

/* Returns why the type is not supported, or NULL. */
static const char *understand(const struct reading *reading, struct c_type written, unsigned sizes,
                              struct type *type)
{
    static const enum leaf leaves[] = {
        [C_VOID] = LEAF_VOID,     [C_BOOL] = LEAF_BOOL,         [C_CHAR] = LEAF_CHAR,
        [C_SIGNED] = LEAF_SIGNED, [C_UNSIGNED] = LEAF_UNSIGNED, [C_REAL] = LEAF_REAL,
    };
    if (written.base == C_NAMED) {
        *type = (struct type){leaf_named(reading, written.name), written.stars - 1, sizeof(int)};
        if (type->leaf == LEAF_VOID && same_text(written.name, "Node"))
            return "say which struct Node this is, with \"node\": n-ary-tree, "
                   "graph, random-list, next-tree or multilevel-list";
        if (type->leaf == LEAF_VOID || !written.stars || (type->leaf == LEAF_OBJECT && type->depth))
            return "the manual's table of types lists what is";
    } else if (written.base == C_CHAR && written.stars > sizes) {
        *type = (struct type){LEAF_STRING, written.stars - 1, 1};
    } else {
        *type = (struct type){leaves[written.base], written.stars, written.size};
    }
    if (type->leaf == LEAF_VOID && type->depth)
        return "nothing says what it points to";
    return type->depth > MOST_ARRAY_LEVELS ? "arrays go to three levels" : NULL;
}

static bool read_slot(struct reading *reading, size_t owner, struct slot *slot)
{
    const struct prototype *prototype = reading->prototype;
    bool is_result = owner == RESULT_OWNER;
    const struct c_parameter result = {prototype->result, "the result", prototype->place};
    const struct c_parameter *parameter = is_result ? &result : &prototype->parameters[owner];
    unsigned sizes = size_count(reading, owner), levels_seen = 0;
    for (size_t i = 0; i < prototype->parameter_count; i++)
        if (reading->owners[i] == owner)
            levels_seen |= 1U << smaller(reading->levels[i], 31);
    slot->name = parameter->name;
    /* A teacher's `const char *text, size_t n` is still a string. */
    bool stays_string = !is_result && parameter->type.stars == 1 && reading->hints->size_count;
    const char *why = understand(reading, parameter->type, stays_string ? 0 : sizes, &slot->type);
    if (!why && !is_result && slot->type.leaf == LEAF_VOID)
        why = "it has no value";
    if (!why && (sizes > larger(slot->type.depth, 1) || levels_seen != (2U << sizes) - 2))
        why = "its size parameters do not fit it";
    if (!why && is_result && sizes < slot->type.depth)
        why = "a returned array needs int *returnSize, and for rows int **returnColumnSizes; "
              "for other names, say \"sizes: {NAME: return}\"";
    if (why)
        return refuse(reading, parameter->place,
                      arena_printf(reading->arena, "the type %s of %s is not supported: %s",
                                   parameter->type.spelling, parameter->name, why));
    return true;
}

static bool read_slots(struct reading *reading, struct signature *signature)
{
    const struct prototype *prototype = reading->prototype;
    for (size_t i = 0; i < prototype->parameter_count; i++) {
        const struct c_parameter *parameter = &prototype->parameters[i];
        size_t owner = reading->owners[i];
        if (!parameter->name[0])
            return refuse(reading, parameter->place, "each parameter needs a type and a name");
        if (parameter_named(prototype, parameter->name) != i)
            return refuse(reading, parameter->place, "two parameters have this name");
        if (owner < RESULT_OWNER && reading->owners[owner] != NO_OWNER)
            return refuse(reading, parameter->place, "this is the size of a size");
        if (owner != NO_OWNER)
            continue;
        if (signature->argument_count == MOST_ARGUMENTS)
            return refuse(reading, parameter->place, "a function may have at most 32 arguments");
        signature->roles[i].slot = ++signature->argument_count;
        if (!read_slot(reading, i, &signature->slots[signature->argument_count]))
            return false;
    }
    for (size_t i = 0; i < prototype->parameter_count; i++) {
        size_t owner = reading->owners[i];
        if (owner != NO_OWNER)
            signature->roles[i] = (struct role){
                owner == RESULT_OWNER ? 0 : signature->roles[owner].slot, reading->levels[i]};
    }
    return read_slot(reading, RESULT_OWNER, &signature->slots[0]);
}

bool signature_of(struct arena *arena, const struct prototype *prototype,
                  const struct signature_hints *hints, struct signature *signature,
                  struct signature_problem *problem)
{
    size_t count = prototype->parameter_count;
    struct reading reading = {arena,
                              prototype,
                              hints,
                              problem,
                              arena_allocate(arena, count, sizeof *reading.owners),
                              arena_allocate(arena, count, sizeof *reading.levels)};
    for (size_t i = 0; i < count; i++)
        reading.owners[i] = NO_OWNER;
    *signature = (struct signature){
        .prototype = *prototype,
        .roles = arena_allocate(arena, count, sizeof *signature->roles),
        .slots = arena_allocate(arena, count + 1, sizeof *signature->slots),
    };
    if (!claim_hinted_sizes(&reading))
        return false;
    claim_named_sizes(&reading);
    if (!read_slots(&reading, signature))
        return false;
    bool is_method = signature->argument_count && signature->slots[1].type.leaf == LEAF_OBJECT;
    signature->first_typed = 1 + is_method;
    for (unsigned slot = signature->first_typed; slot <= signature->argument_count; slot++)
        if (signature->slots[slot].type.leaf == LEAF_OBJECT)
            return refuse(&reading, prototype->place, "only the first parameter can be the object");
    return true;
}

unsigned signature_slot_named(const struct signature *signature, const char *name)
{
    for (unsigned slot = signature->first_typed; slot <= signature->argument_count; slot++)
        if (same_text(signature->slots[slot].name, name))
            return slot;
    return 0;
}

const char *signature_answer_in(struct signature *signature, unsigned slot)
{
    struct type type = signature->slots[slot].type, result = signature->slots[0].type;
    if (type.depth == 0 && type.leaf < LEAF_STRING)
        return "it is passed by value, so the function cannot change it";
    signature->result_counts_answer = result.depth == 0 && leaf_is_integer(result.leaf);
    if (signature->result_counts_answer && type.depth == 0 && type.leaf != LEAF_STRING)
        return "the function's result would be its length, but it is not an array";
    signature->answer_slot = slot;
    return NULL;
}

bool interface_has_leaf(const struct interface *interface, enum leaf leaf)
{
    for (size_t i = 0; i < interface->count; i++)
        for (unsigned slot = 0; slot <= interface->functions[i]->argument_count; slot++)
            if (interface->functions[i]->slots[slot].type.leaf == leaf)
                return true;
    return false;
}
