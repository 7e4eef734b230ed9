/* Marks that were given by hand outlast a regrade, until a sheet is given again. */
#pragma once

#include "judge/class/roll.h"

/* These two give the students in `all` the marks that are stored in `earlier`, if it has any. */
void kept_marks_resume(struct suite_result *all, const struct results *earlier, const char *path);
bool kept_marks_inherit(struct suite_result *all, const struct results *earlier, const char *path);

/* Fails if `earlier` is a regrade that left out a student who is now to be graded, as it cannot say
 * what their marks were. */
bool kept_marks_cover(const struct roll *roll, const struct suite_result *earlier, const char *path,
                      struct error *error);
