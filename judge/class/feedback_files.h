/* Where feedback goes: a folder, or a zip that Moodle or Canvas takes back. */
#pragma once

#include "judge/class/roll.h"

bool feedback_is_zip(const char *path);

/* Before the work: makes a folder, or sees that a zip can be written. */
bool feedback_prepare(const char *path, struct error *error);

/* In a folder, it goes on after a file that fails. A zip is written whole or not at all. `roll` may
 * be empty, and so may `book`. */
bool feedback_write(const char *path, const struct results *results, const struct roll *roll,
                    const struct gradebook *book, gradebook_warn *warn, struct error *error);
