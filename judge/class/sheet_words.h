/* Names and headers, compared as a person would: whatever the case, accents and punctuation. */
#pragma once

#include "harness/base/arena.h"

/* The runs of letters and digits, in lower case, and the Latin ones without accents. */
struct words sheet_words(struct arena *arena, const char *text);

/* The words run together, from word `first` round to the one before it. */
const char *sheet_words_joined(struct arena *arena, const struct words *words, size_t first);

/* The words run together in their order: "byronada" for "Byron, Ada". */
const char *sheet_key(struct arena *arena, const char *text);
