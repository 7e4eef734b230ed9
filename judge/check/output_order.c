#include "judge/check/output_order.h"

#include <ctype.h>

#include "harness/base/text.h"

/* A sum of hashes is the same in any order. */
struct hashes {
    uint64_t words;
    uint64_t lines;
    uint64_t sequence; /* of the words in their order */
    uint64_t end;      /* of the last word */
};

static uint64_t mixed(uint64_t hash, uint64_t more)
{
    hash = (hash + more + 1) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

static struct hashes hashes_of(struct content content, bool ignores_case)
{
    SCOPED(cursor_free) struct cursor cursor = {.content = content};
    struct hashes hashes = {0};
    uint64_t word = 0, line = 0;
    for (;; cursor.at++) {
        int byte = cursor_peek(&cursor);
        if (byte != CURSOR_END && !text_is_space(byte)) {
            word = mixed(word, (uint64_t)(ignores_case ? tolower(byte) : byte));
            continue;
        }
        if (word) {
            hashes.words += mixed(word, 0);
            hashes.sequence = mixed(hashes.sequence, word);
            hashes.end = cursor_offset(&cursor);
            line = mixed(line, word);
            word = 0;
        }
        if (line && (byte == '\n' || byte == CURSOR_END)) {
            hashes.lines += mixed(line, 0);
            line = 0;
        }
        if (byte == CURSOR_END)
            return hashes;
    }
}

const char *output_reordered_parts(const struct text_rules *rules, struct content expected,
                                   struct content got)
{
    /* Sizes this far apart are not worth reading a huge output again for. */
    if (larger(expected.size, got.size) > 4 * smaller(expected.size, got.size))
        return NULL;
    struct hashes due = hashes_of(expected, rules->ignores_case),
                  given = hashes_of(got, rules->ignores_case);
    if (due.words != given.words || due.sequence == given.sequence ||
        (rules->check != CHECK_TOKENS && due.end != given.end))
        return NULL;
    return due.lines == given.lines ? "lines" : "words";
}
