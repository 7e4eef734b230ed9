/* From C sources to a library that the driver can load. */
#pragma once

#include "harness/compile/recipe.h"

extern const struct recipe recipe_for_c;
