/* Hiding from libyaml what it would refuse or change, though JSON or YAML 1.2 has it as text: DEL,
 * U+0085, U+2028, a pair such as \ud83d\ude00, and for older versions a "?" between brackets.
 * Each such character is swapped for one of private use, so every place stays the same. */
#pragma once

#include "harness/base/buffer.h"

/* A zeroed one hides nothing. */
struct mask {
    uint32_t first; /* of the stand-ins, none of which the text has itself */
    struct buffer text;
};

/* Returns the text for libyaml, which lasts as long as `mask->text` and `text` do. */
struct bytes mask_apply(struct mask *mask, struct bytes text);

/* Adds a scalar with what was hidden put back. `has_escapes` is for one in double quotes. False if
 * it has half of a surrogate pair. */
bool mask_remove(const struct mask *mask, struct buffer *out, struct bytes scalar,
                 bool has_escapes);
