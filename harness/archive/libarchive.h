/* libarchive, loaded on first use. For one thread only. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "harness/base/error.h"

#define LIBARCHIVE_FUNCTIONS(X)         \
    X(entry_filetype)                   \
    X(entry_free)                       \
    X(entry_hardlink)                   \
    X(entry_is_encrypted)               \
    X(entry_new)                        \
    X(entry_pathname)                   \
    X(entry_set_mode)                   \
    X(entry_set_pathname)               \
    X(entry_set_size)                   \
    X(entry_size)                       \
    X(entry_symlink)                    \
    X(error_string)                     \
    X(filter_bytes)                     \
    X(format)                           \
    X(read_append_filter)               \
    X(read_data)                        \
    X(read_free)                        \
    X(read_header_position)             \
    X(read_new)                         \
    X(read_next_header)                 \
    X(read_open_fd)                     \
    X(read_open_memory)                 \
    X(read_support_format_7zip)         \
    X(read_support_format_raw)          \
    X(read_support_format_tar)          \
    X(read_support_format_zip_seekable) \
    X(write_close)                      \
    X(write_data)                       \
    X(write_free)                       \
    X(write_header)                     \
    X(write_new)                        \
    X(write_open)                       \
    X(write_set_bytes_in_last_block)    \
    X(write_set_format_zip)

struct libarchive {
    /* libarchive converts names to the thread's locale, so such calls run under this one. */
    locale_t utf8;
#define LIBARCHIVE_POINTER(name) __typeof__(archive_##name) *(name);
    LIBARCHIVE_FUNCTIONS(LIBARCHIVE_POINTER)
};

const struct libarchive *libarchive_load(struct error *error);
