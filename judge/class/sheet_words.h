/* Names and headers, compared as a person would: whatever the case, accents and punctuation. */
#pragma once

#include "harness/base/arena.h"

enum { MOST_NAME_WORDS = 12 }; /* that are tried as the first of a name */

enum sheet_accents { WITH_ACCENTS, WITHOUT_ACCENTS };

/* The runs of letters and digits, in lower case. */
struct words sheet_words(struct arena *arena, const char *text, enum sheet_accents accents);

/* The words run together, from word `first` round to the one before it. */
const char *sheet_words_joined(struct arena *arena, const struct words *words, size_t first);

/* The words run together in their order, without accents: "byronada" for "Byron, Ada". */
const char *sheet_key(struct arena *arena, const char *text);

/* The same with its accents; or NULL if it has none. */
const char *sheet_accented_key(struct arena *arena, const char *text);

/* Whether both have words, and those of one are all among the other's. */
bool sheet_words_agree(const char *text, const char *other_text);
