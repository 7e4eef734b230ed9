/* The two changes that are made to the text of a teacher's test file. Each line stays where it is.
 */
#pragma once

#include "harness/compile/test_code.h"

/* Makes each plain test return at once unless it is the one that is wanted, so that the file's own
 * main can run. Returns no data if a test's body is not there as it is written. */
struct bytes c_test_text_with_gates(struct arena *arena, const struct test_file *file);

/* Replaces the body of each function that the compiler's messages point into, by a report that it
 * does not compile. Returns no data if there is none. */
struct bytes c_test_text_without_errors(struct arena *arena, const char *name, struct bytes text,
                                        struct bytes messages);
