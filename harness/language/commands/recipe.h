/* The recipe of a language that its row's commands describe. */
#pragma once

#include "harness/compile/recipe.h"

extern const struct recipe recipe_by_commands;
