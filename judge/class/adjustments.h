/* The teacher's own sheet, of --adjust: days late, points, scores and comments. */
#pragma once

#include "judge/class/gradebook.h"

/* Gives each student the row that names them, or none. Of `roll` it needs only the rule on
 * lateness, and the students' names and ids. An id that is not the download's needs a gradebook. */
bool adjustments_read(struct arena *arena, const char *path, struct suite_result *roll,
                      bool has_gradebook, gradebook_warn *warn, struct error *error);
