/* File names as text. */
#pragma once

#include "harness/base/arena.h"

/* `name` itself if it is absolute or `folder` is empty or ".". */
const char *path_join(struct arena *arena, const char *folder, const char *name);
const char *path_folder(struct arena *arena, const char *path);
const char *path_name(const char *path);

/* With its dot; empty if there is none. */
const char *path_extension(const char *path);
struct bytes path_without_extension(const char *path);

/* `name` as seen from the folder of `file`, without "x/.." where that names the same thing. */
const char *path_beside(struct arena *arena, const char *file, const char *name);

/* Absolute and without links; NULL if it does not exist. */
const char *path_resolve(struct arena *arena, const char *path);

/* Whether the ending is that of a C or C++ header. */
bool path_is_header(const char *path);

/* Both are resolved paths. A folder is within itself. */
bool path_is_within(const char *path, const char *folder);

/* In a pattern, * stays within one name and {a,b} is either. With `or_folder`, it is enough to
 * match a folder above the path. A sound pattern is one that cannot take long. */
bool path_matches(const char *pattern, const char *path, bool or_folder);
bool path_pattern_is_sound(const char *pattern);

/* As a shell finds a command; NULL if it would not. */
const char *path_find_program(struct arena *arena, const char *name);

/* As one word of sh, whatever it holds. */
const char *path_quoted(struct arena *arena, const char *path);
