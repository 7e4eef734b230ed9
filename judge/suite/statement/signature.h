/* The signature for a statement's suite, from a template, a whole solution or one line. */
#pragma once

#include "harness/value/declared/declaration.h"
#include "harness/value/signature.h"
#include "judge/suite/statement/statement.h"

struct stated_signature {
    const char *name;
    const char *yaml;             /* the key `function` or `functions`, with its value */
    struct declarations declared; /* unless it is in C */
    struct words keys;            /* of a case's input */
};

/* The examples tell a design problem from another, and the solution from its helpers. */
bool statement_find_signature(struct arena *arena, const struct statement *statement,
                              struct bytes source, struct stated_signature *signature,
                              struct error *error);

/* Writes in the types that it lacked, as the suite's reader has found them. */
void statement_complete_signature(struct arena *arena, struct stated_signature *signature,
                                  const struct interface *interface);
