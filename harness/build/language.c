#include "harness/build/language.h"

#include "harness/base/path.h"
#include "harness/base/text.h"

const struct language language_c = {"C", ".c", "CC", "cc gcc clang", "gcc and libc6-dev"};

static const struct language *const languages[] = {&language_c};

const struct language *language_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        struct bytes rest = bytes_of(languages[i]->extensions), extension;
        while (text_next_word(&rest, &extension))
            if (bytes_are(extension, path_extension(path)))
                return languages[i];
    }
    return NULL;
}
