#include "judge/analysis/sizes.h"

#include "harness/base/text.h"
#include "judge/suite/yaml/read.h"

/* Returns the new count, or 0 if the series does not meet `last`. */
static size_t continue_series(uint64_t *sizes, size_t count, uint64_t last, bool multiplies)
{
    uint64_t before = sizes[count - 2], latest = sizes[count - 1];
    if (multiplies && latest % before)
        return 0;
    for (; count < GROWTH_MOST_SIZES && sizes[count - 1] < last; count++)
        sizes[count] = multiplies ? sizes[count - 1] * (latest / before)
                                  : sizes[count - 1] + (latest - before);
    return sizes[count - 1] == last ? count : 0;
}

size_t sizes_parse(const char *text, uint64_t sizes[GROWTH_MOST_SIZES])
{
    SCOPED_BUFFER(spaced);
    buffer_add_replacing(&spaced, bytes_of(text), ",", " ");
    struct bytes rest = buffer_bytes(&spaced), word;
    size_t count = 0;
    bool continues = false;
    while (text_next_word(&rest, &word)) {
        long double size = 0;
        if (count >= 2 &&
            (bytes_are(word, "...") || bytes_are(word, "..") || bytes_are(word, "…"))) {
            continues = true;
            continue;
        }
        if (!text_as_number(word, &size) || size < 1 || size > GROWTH_LARGEST_SIZE ||
            size != (long double)(uint64_t)size || count == GROWTH_MOST_SIZES ||
            (count && (uint64_t)size <= sizes[count - 1]))
            return 0;
        if (continues) {
            size_t by_factor = continue_series(sizes, count, (uint64_t)size, true);
            count = by_factor ? by_factor : continue_series(sizes, count, (uint64_t)size, false);
        } else {
            sizes[count++] = (uint64_t)size;
        }
        if (count == 0)
            return 0;
        continues = false;
    }
    return continues ? 0 : count;
}
