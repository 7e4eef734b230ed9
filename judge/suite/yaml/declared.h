/* A suite's signatures that are not in C. Where a type is open, the cases show it. */
#pragma once

#include "judge/suite/yaml/functions.h"

/* Writes the same as C prototypes. `text` is that of `node`, or of its items. */
bool yaml_translate_signatures(struct function_reader *functions, const struct node *node,
                               struct bytes text, struct buffer *out);
