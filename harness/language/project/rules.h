/* The rules for C in a project, whose own build calls the compiler. compiler.sh stands in for each
 * compiler on its path. */
#pragma once

#include "harness/compile/recipe.h"

/* Hidden, so that no Makefile's wildcard finds it. */
#define RULES_FOLDER "." GENERATED_PREFIX "rules/"

/* Adds to the files of a build, and returns what has to come before its command. */
const char *project_rules_stage(const struct compilation *compilation, struct named_files *files);

/* Removes the staged files from the built folder, and applies the rules to what was compiled. */
void project_rules_finish(struct compilation *compilation, struct artifact *artifact);
