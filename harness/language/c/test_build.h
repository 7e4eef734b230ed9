/* The two steps of C's and C++'s recipe for tests that are code. */
#pragma once

#include "harness/compile/recipe.h"

bool c_test_list(struct compilation *compilation, struct test_code *code, struct test_file *file,
                 struct arena *arena);
enum attempt c_test_build(struct compilation *compilation, const struct source *entry, size_t part,
                          struct artifact *artifact);
