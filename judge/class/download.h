/* A class's work, as Moodle or Canvas hands it over: a folder or an archive. */
#pragma once

#include "judge/grading/candidate.h"

/* One candidate for each student, in order of name, with the submission held in `arena`. What is
 * wrong with one student's work is that student's refusal; only a fault of the whole is an error.
 * `suite` may be NULL. */
bool download_read(struct arena *arena, const struct suite *suite, const char *path,
                   struct candidates *students, struct words *warnings, struct error *error);

/* Reads a folder or an archive as one student's would be read. A project may be a lone file too.
 * The candidate is no student. */
bool download_read_submission(struct arena *arena, const struct suite *suite, const char *path,
                              struct candidate *candidate, struct error *error);

/* Going by its name. */
bool download_is_archive(const char *path);
