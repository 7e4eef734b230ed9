/* Names for what is written for each student. */
#pragma once

#include "harness/base/map.h"
#include "judge/results/results.h"

/* A name is the student's to choose, so only letters, digits and a few signs of it are kept.
 * `taken` has those that were given out before. */
const char *student_file_name(struct arena *arena, const char *name, struct map *taken);
