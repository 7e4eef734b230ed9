/* For readers that take a path. */
#pragma once

#include <assert.h>
#include <stdio.h>
#include <sys/mman.h>

#include "harness/base/files.h"

/* The path of a file in memory, which holds `content` until the next call. */
static inline const char *input_file(struct bytes content)
{
    static int fd = -1;
    static char path[32];
    if (fd < 0) {
        fd = memfd_create("input", MFD_CLOEXEC);
        snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    }
    bool is_written =
        ftruncate(fd, 0) == 0 && lseek(fd, 0, SEEK_SET) == 0 && file_write_fd(fd, content);
    assert(is_written);
    return path;
}
