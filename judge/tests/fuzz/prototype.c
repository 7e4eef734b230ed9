/* The grader reads each candidate's source outside the sandbox. The input's first few functions
 * stand for the wanted ones, and each is matched against all of them. */
#include <assert.h>

#include "harness/language/c/binding.h"
#include "harness/value/c_outline.h"

enum { MOST_FUNCTIONS = 6 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void bind(const struct signature *wanted, const struct prototype *own, bool lenient)
{
    /* Not from an arena, so that ASan sees a write past the end. */
    SCOPED(release_memory) struct role *roles = must_allocate(own->parameter_count, sizeof *roles);
    if (!c_bind(wanted, own, lenient, roles))
        return;
    for (size_t i = 0; i < own->parameter_count; i++)
        assert(roles[i].slot <= wanted->argument_count && roles[i].level <= MOST_ARRAY_LEVELS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED_ARENA(arena);
    struct c_outline outline = c_outline_of(&arena, (struct bytes){(const char *)data, size});
    const struct signature_hints hints = {.node = size % 2 ? LEAF_GRAPH : LEAF_VOID,
                                          .object = size % 3 ? NULL : "MinStack"};
    size_t count = smaller(outline.function_count, MOST_FUNCTIONS);
    for (size_t i = 0; i < count; i++) {
        struct signature wanted;
        struct signature_problem problem;
        if (outline.functions[i].problem ||
            !signature_of(&arena, &outline.functions[i].prototype, &hints, &wanted, &problem))
            continue;
        for (size_t j = 0; j < 2 * count; j++)
            if (!outline.functions[j / 2].problem)
                bind(&wanted, &outline.functions[j / 2].prototype, j % 2);
    }
    return 0;
}
