/* What a project's own build, and the suite's, expect of the names in a submission. */
#pragma once

#include "judge/class/upload.h"

/* A makefile, a script or the like, by its name, even with Canvas's suffix. */
bool project_is_build_file(const char *path);

/* One of those that marks the top of a project. */
bool project_is_top_file(const char *path);

/* Whether the suite's commands, or any build file, has this file's name in it. */
bool project_names(const struct upload *upload, const char *path);

/* The folders around the whole work, each with its slash. A report beside them does not count. */
const char *project_wrapping(const struct upload *upload);

/* The one source with this ending that the suite's build asks a student for; or NULL. */
const char *project_lone_source(struct arena *arena, const struct suite *suite, const char *ending);
