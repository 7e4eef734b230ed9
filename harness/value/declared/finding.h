/* What the readers of each syntax share. */
#pragma once

#include "harness/value/declared/declaration.h"

struct declaration *declarations_add(struct arena *arena, struct declarations *all,
                                     struct declaration declaration);

/* Reads a type in any of the languages. If it cannot, the declaration gets a problem. */
void declaration_read_type(struct arena *arena, struct declaration *declaration,
                           struct declared *declared, struct bytes written);

struct declared *declaration_add_parameter(struct arena *arena, struct declaration *declaration,
                                           struct bytes name, bool has_default);

/* Takes what comes before the first `separator` that is in no brackets. False at the end. */
bool declared_next_part(struct bytes *rest, char separator, struct bytes *part);

void declarations_find_in_python(struct arena *arena, struct declarations *all);
void declarations_find_in_braces(struct arena *arena, struct declarations *all);
