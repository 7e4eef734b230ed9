/* The signature for a statement's suite, from a template, a whole solution or one line. */
#pragma once

#include "judge/suite/statement/statement.h"

struct stated_signature {
    const char *name;
    const char *yaml;  /* the key `function` or `functions`, with its value */
    struct words keys; /* of a case's input */
};

/* The examples tell a design problem from another, and the solution from its helpers. */
bool statement_find_signature(struct arena *arena, const struct statement *statement,
                              struct bytes source, struct stated_signature *signature,
                              struct error *error);
