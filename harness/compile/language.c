#include "harness/compile/language.h"

#include "harness/base/path.h"
#include "harness/base/text.h"

bool language_takes(const struct language *language, const char *path)
{
    return text_has_word(bytes_of(language->extensions), path_extension(path));
}

void language_hash(struct hasher *hasher, const struct language *language)
{
    const char *const texts[] = {language->key, language->extensions, language->compile,
                                 language->run};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        hasher_add_text(hasher, texts[i]);
}
