/* A suite's `random`. Its cases get names and seeds here, and inputs only if they are to be run. */
#include "harness/base/random.h"
#include "judge/suite/yaml/suite.h"

#define RANDOM_NAME "random "

static bool check_names_are_free(struct suite_reader *reader, uint64_t count)
{
    const struct suite *suite = reader->suite;
    for (size_t i = 0; i < suite->case_count; i++) {
        const char *name = suite->cases[i].name;
        char *end = NULL;
        uint64_t number = bytes_start_with(bytes_of(name), RANDOM_NAME)
                              ? strtoull(name + strlen(RANDOM_NAME), &end, 10)
                              : 0;
        if (number >= 1 && number <= count && !*end)
            return yaml_mistake(reader->file, suite->cases[i].place,
                                "\"random\" makes a case called \"%s\" too", name);
    }
    return true;
}

bool yaml_read_random(struct suite_reader *reader, const struct node *node)
{
    YAML_KEYS(random_keys, count, seed, group);
    struct suite *suite = reader->suite;
    struct yaml_file *file = reader->file;
    struct random_keys found = {.count = node};
    uint64_t count = 100, seed = 1;
    if ((node->shape != NODE_SCALAR &&
         !yaml_read_members(file, node, "\"random\"", random_keys_names, &found)) ||
        !yaml_read_count(file, found.count, "\"count\"", SUITE_MOST_CASES - suite->case_count,
                         &count) ||
        !yaml_read_count(file, found.seed, "\"seed\"", UINT64_MAX, &seed) ||
        !check_names_are_free(reader, count))
        return false;
    size_t group = 0;
    if (found.group && !yaml_read_membership(file, suite, found.group, &group))
        return false;
    if (group && suite->groups[group - 1].function)
        return yaml_mistake(
            file, found.group->place,
            "random cases call the suite's first function, and this group has another");
    if (!suite->reference)
        return yaml_mistake(file, node[-1].place,
                            "random cases need a \"reference\" to give their answers");
    if (!suite->kind->generate && !suite->generator)
        return yaml_mistake(file, node[-1].place, "%s's random cases need a \"generator\"",
                            suite->kind->noun);
    struct random seeds = {seed};
    for (uint64_t number = 1; number <= count; number++)
        *suite_add_case(suite) = (struct test_case){
            .name = arena_printf(&suite->arena, RANDOM_NAME "%llu", (unsigned long long)number),
            .group = group,
            .is_hidden = group && suite->groups[group - 1].is_hidden,
            .is_random = true,
            .seed = random_up_to(&seeds, INT32_MAX), /* a generator may read it as an int */
            .place = node[-1].place,
        };
    return true;
}
