/* The recipe for C and for C++: compile each file once, and link what the objects say is needed. */
#pragma once

#include "harness/language/c/compiler.h"

enum attempt c_recipe_build(struct compilation *compilation, const struct source *entry,
                            size_t only, struct artifact *artifact);
