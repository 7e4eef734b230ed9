/* The expression after #if, as far as a file's own macros settle it. */
#pragma once

#include "harness/base/map.h"
#include "harness/value/c_tokens.h"

struct c_definitions {
    const struct map *index; /* from a name to its position in `macros` */
    const struct c_macro *macros;
};

bool c_is_defined(struct c_definitions definitions, const struct c_token *name);

/* `tokens` end in a C_END. It knows !, &&, ||, comparisons and `defined`; anything else holds. */
bool c_condition_holds(struct c_definitions definitions, const struct c_token *tokens);
