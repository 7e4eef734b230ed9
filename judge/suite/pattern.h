/* Regular expressions, by PCRE2. The text is a candidate's, so a search has a bound. */
#pragma once

#include "harness/base/buffer.h"

/* If not, `why` says what is wrong, and where. */
bool pattern_is_sound(struct bytes pattern, struct buffer *why);

enum pattern_result { PATTERN_FOUND, PATTERN_ABSENT, PATTERN_TOO_COSTLY, PATTERN_FAULT };

/* Anywhere in the text. The bound counts steps and not time, so load cannot change the result. */
enum pattern_result pattern_find(struct bytes pattern, bool ignores_case, struct bytes text);

/* Adds the text with each match replaced; $0 is the match. The pattern is one of our own. */
void pattern_replace(struct buffer *out, struct bytes text, const char *pattern,
                     const char *replacement);
