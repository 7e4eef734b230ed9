#pragma once

#include "judge/suite/suite.h"

/* Adds a compiler's messages as a student may see them. Where some test is hidden, all about it
 * goes, and so does any quoted line of a test file that is not within a visible test. */
void conceal_hidden_tests(struct buffer *out, const struct suite *suite, struct bytes messages);
