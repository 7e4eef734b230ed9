/* Unpacks an archive into a folder. Nothing is written outside that folder. */
#pragma once

#include "harness/base/error.h"

bool extract_archive(const char *path, const char *folder, struct error *error);
