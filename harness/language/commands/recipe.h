/* The recipe for a language that is described by the commands in its struct language. */
#pragma once

#include "harness/compile/recipe.h"

/* The artifact is every file of the submission at its own path, so that the runtime finds them as
 * it does in a plain run. Whatever `compile` leaves in the folder "overlay" is laid over them. */
extern const struct recipe recipe_by_commands;

/* The recipe's steps, for a language that adds steps of its own. */
bool commands_prepare(struct kit *kit, const struct build_spec *spec, struct sandbox_set *sandboxes,
                      struct error *error);
enum attempt commands_build(struct compilation *compilation, const struct source *entry,
                            size_t only, struct artifact *artifact);

/* Adds the files that a tool left below `folder` to the artifact, below `staged_folder`. */
void recipe_collect(struct arena *arena, const char *folder, const char *staged_folder,
                    struct artifact *artifact);
