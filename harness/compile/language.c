#include "harness/compile/language.h"

#include "harness/base/path.h"
#include "harness/base/text.h"

bool language_takes(const struct language *language, const char *path)
{
    return text_has_word(bytes_of(language->extensions), path_extension(path));
}
