/* Writes a zip file in memory. The same files always give the same bytes. */
#pragma once

#include "harness/archive/libarchive.h"

struct zip {
    const struct libarchive *library;
    struct archive *archive;
    struct buffer file; /* whole once it is closed */
};

/* Takes a zeroed zip, which may not move afterwards. Free it even after a failure. */
bool zip_open(struct zip *zip, struct error *error);
/* A name that ends in a slash is a folder's. */
bool zip_add(struct zip *zip, const char *name, struct bytes content, bool is_executable,
             struct error *error);
bool zip_close(struct zip *zip, struct error *error);
void zip_free(struct zip *zip);
