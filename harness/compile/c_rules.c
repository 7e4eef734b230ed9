#include "harness/compile/c_rules.h"

#include "harness/compile/language.h"

void c_rules_hash(struct hasher *hasher, const struct c_rules *rules)
{
    if (!c_rules_watch_heap(rules) && !c_rules_name_functions(rules))
        return;
    hasher_add_text(hasher, "rules for C");
    HASHER_ADD_NUMBERS(hasher, rules->checks_leaks, rules->fails_allocations, rules->allows_only);
    hasher_add_words(hasher, &rules->allowed);
    hasher_add_words(hasher, &rules->forbidden);
}

void c_rules_note_gaps(struct buffer *notes, const struct c_rules *rules,
                       const struct language *language)
{
    SCOPED_ARENA(arena);
    struct words keys = {0};
    if (rules->checks_leaks)
        words_add(&arena, &keys, "leaks");
    if (rules->fails_allocations)
        words_add(&arena, &keys, "failing_malloc");
    if (rules->forbidden.count)
        words_add(&arena, &keys, "forbid");
    if (rules->allows_only)
        words_add(&arena, &keys, "allow");
    if (keys.count && !language->keeps_c_rules)
        buffer_printf(notes, "This is %s, so the rules for C were not checked: %s.\n",
                      language->name, words_join(&arena, &keys, ", "));
    else if (rules->allows_only && same_text(language->key, "cpp"))
        buffer_add_text(notes, "The rule allow covers C's functions, and not C++'s library.\n");
}
