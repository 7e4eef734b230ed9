/* A validator that is a folder with a "build" script, a "run" script, or both. */
#pragma once

#include "harness/compile/builder.h"

/* Lets C's sandboxes use the other languages too, as such scripts may. Before any is started. */
void scripted_prepare(struct builder *builder);

/* The product is every file of the folder once "build" has run. */
bool scripted_build(struct kit *kit, struct sandbox *tools, struct named_files files,
                    struct artifact *artifact, struct error *error);
bool scripted_stage(struct sandbox *sandbox, const struct artifact *artifact, struct error *error);
void scripted_add_command(struct arena *arena, struct words *command);
