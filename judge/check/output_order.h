/* Telling that a wrong output is right but for its order. */
#pragma once

#include "harness/base/content.h"
#include "judge/suite/suite.h"

/* "lines" or "words", whichever are only in another order; or NULL. It compares hashes, which is
 * enough for a message and takes no memory. */
const char *output_reordered_parts(const struct text_rules *rules, struct content expected,
                                   struct content got);
