#include "harness/language/table.h"

extern const struct language language_c, language_cpp, language_java, language_javascript,
    language_python, language_rust, language_go;

const struct language *const languages[] = {
    &language_c,      &language_cpp,  &language_java, &language_javascript,
    &language_python, &language_rust, &language_go,   NULL};
const size_t language_count = COUNT_OF(languages) - 1;

const struct language *language_of(const char *path)
{
    const struct language *const *language = languages;
    while (*language && !language_takes(*language, path))
        language++;
    return *language;
}

struct words language_keys(struct arena *arena)
{
    struct words keys = {0};
    for (size_t i = 0; i < language_count; i++)
        words_add(arena, &keys, languages[i]->key);
    return keys;
}
