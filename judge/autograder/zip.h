/* Writes a zip file. Nothing is compressed, and the same files always give the same bytes. */
#pragma once

#include "harness/base/buffer.h"

/* A zeroed one is empty. */
struct zip {
    struct buffer file;
    struct buffer directory;
    size_t count;
};

/* False if the plain format has no room for it: it ends at 65,535 files and 4 GiB. */
bool zip_add(struct zip *zip, const char *name, struct bytes content, bool is_executable);

/* The whole file, which lasts until zip_free. */
struct bytes zip_finish(struct zip *zip);
void zip_free(struct zip *zip);
