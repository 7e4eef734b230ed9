/* Unpacks an archive into a folder. Nothing is written outside that folder. */
#pragma once

#include "harness/base/error.h"

bool extract_archive(const char *path, const char *folder, struct error *error);

/* Whether a file with one of these names, separated by spaces, is at its top or one folder down. */
bool archive_has_near_top(const char *path, const char *names);
