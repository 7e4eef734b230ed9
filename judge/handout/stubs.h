/* Functions with empty bodies, in each language that has function suites. */
#pragma once

#include "harness/compile/language.h"
#include "harness/value/signature.h"

/* They compile without a warning, and return zero or nothing. */
void stubs_write(struct buffer *out, const struct language *language,
                 const struct interface *interface);

/* `signature` may be NULL. */
void stub_write_in_c(struct buffer *out, const struct prototype *prototype,
                     const struct signature *signature);
