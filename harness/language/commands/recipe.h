/* The recipe of a language that its row's commands describe. */
#pragma once

#include "harness/compile/recipe.h"

/* The artifact is every file of the submission at its own path, so that the runtime finds them as
 * it does in a plain run. Whatever `compile` leaves in the folder "overlay" is laid over them. */
extern const struct recipe recipe_by_commands;

/* Adds the files that a tool left below `folder` to the artifact, below `staged_folder`. */
void recipe_collect(struct arena *arena, const char *folder, const char *staged_folder,
                    struct artifact *artifact);
